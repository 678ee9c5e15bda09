// What the library remembers of a platform.
#pragma once
#include <oclpp/platform.hpp>

#include "device/quirks.hpp"

namespace oclpp::internal {

struct PlatformState {
    explicit PlatformState(const core::Platform& platform);
    PlatformState(const PlatformState&) = delete;
    PlatformState& operator=(const PlatformState&) = delete;
    ~PlatformState();

    const core::Platform handle;
    const std::string name;
    const std::string vendor;
    const Version version;
    const std::vector<std::string> extensions;
    const Quirks quirks;
};

}  // namespace oclpp::internal
