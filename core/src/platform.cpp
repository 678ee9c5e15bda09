// Platform discovery and extension functions.
#include <oclpp/core/platform.hpp>

#include <algorithm>

#include <oclpp/core/device.hpp>
#include <oclpp/core/info.hpp>

#include "capabilities.hpp"
#include "check.hpp"

namespace oclpp::core {

std::vector<Platform> get_platform_ids() {
    return internal::adopt_all(internal::list<cl_platform_id>(__func__, [](auto... answer) {
        const cl_int status = clGetPlatformIDs(answer...);
        return status == CL_PLATFORM_NOT_FOUND_KHR ? CL_SUCCESS : status;
    }));
}

Platform default_platform() {
    const auto platforms = get_platform_ids();
    if (platforms.empty()) {
        internal::fail(CL_PLATFORM_NOT_FOUND_KHR, __func__,
                       "no OpenCL driver was found; install your GPU's, or PoCL for the CPU (pocl-opencl-icd "
                       "on Debian and Ubuntu)");
    }
    std::vector<std::string> names;
    for (const Platform& platform : platforms) {
        if (!get_device_ids(platform).empty()) return platform;
        names.push_back(get_platform_info(platform, platform_info::name));
    }
    internal::refuse(CL_DEVICE_NOT_FOUND, __func__, "none of the platforms has a device: {}",
                     fmt::join(names, ", "));
}

Version platform_version(const Platform& platform) {
    return Version::parse(get_platform_info(platform, platform_info::version));
}

bool has_extension(const Platform& platform, std::string_view name) {
    return std::ranges::count(get_platform_info(platform, platform_info::extensions), name) != 0;
}

void unload_platform_compiler(const Platform& platform) {
    internal::Capabilities(__func__, platform).require({1, 2}, &cl_icd_dispatch::clUnloadPlatformCompiler);
    internal::check(clUnloadPlatformCompiler(platform.raw()), __func__);
}

void unload_compiler() { internal::check(clUnloadCompiler(), __func__); }

}  // namespace oclpp::core

namespace oclpp::detail {

AnyFunction extension_function(const core::Platform& platform, std::string_view name) {
    core::internal::Capabilities("get_extension_function_address_for_platform", platform)
        .require(Version{1, 2});
    return reinterpret_cast<AnyFunction>(
        clGetExtensionFunctionAddressForPlatform(platform.raw(), std::string(name).c_str()));
}

AnyFunction extension_function(std::string_view name) {
    return reinterpret_cast<AnyFunction>(clGetExtensionFunctionAddress(std::string(name).c_str()));
}

}  // namespace oclpp::detail
