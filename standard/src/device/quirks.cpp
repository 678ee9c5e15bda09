// Recognises drivers by their version strings.
#include "device/quirks.hpp"

#include <oclpp/core/info.hpp>

namespace oclpp::internal {

Quirks::Quirks(const core::Platform& platform) {
    const std::string version = core::get_platform_info(platform, platform_info::version);
    cannot_wait_for_failure = version.find("PoCL 3.") != std::string::npos;
    launch_reads_kernel_late = core::get_platform_info(platform, platform_info::name) == "Clover";
    blocking_write_completes =
        version.find("PoCL") != std::string::npos || version.find("CUDA") != std::string::npos;
}

}  // namespace oclpp::internal
