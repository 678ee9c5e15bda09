// Platforms, and the discovery of their devices.
#include <algorithm>
#include <mutex>
#include <ostream>

#include <oclpp/device.hpp>

#include "device/platform_state.hpp"
#include "registry.hpp"
#include "remote/link.hpp"

namespace oclpp {
namespace {

// Loaders and drivers set themselves up on first use without a lock: PoCL 3.1 then lists the wrong devices.
constinit std::mutex discovery_mutex;

}  // namespace

internal::PlatformState::PlatformState(const core::Platform& platform)
    : handle(platform),
      name(core::get_platform_info(platform, platform_info::name)),
      vendor(core::get_platform_info(platform, platform_info::vendor)),
      version(core::platform_version(platform)),
      extensions(core::get_platform_info(platform, platform_info::extensions)),
      quirks(platform) {}

internal::PlatformState::~PlatformState() { Registry<PlatformState>::forget(handle.raw()); }

Platform::Platform(core::Platform platform) {
    state_ = internal::shared_state<internal::PlatformState>(platform);
}

std::vector<Platform> Platform::list() {
    const std::scoped_lock lock(discovery_mutex);
    internal::connect_to_servers();
    const auto handles = core::get_platform_ids();
    return {handles.begin(), handles.end()};
}

Platform Platform::best() { return Device::best().platform(); }

std::vector<Device> Platform::devices(DeviceType type) const {
    const std::scoped_lock lock(discovery_mutex);
    const auto handles = core::get_device_ids(state().handle, type);
    return {handles.begin(), handles.end()};
}

const std::string& Platform::name() const& { return state().name; }
const std::string& Platform::vendor() const& { return state().vendor; }
Version Platform::version() const { return state().version; }
std::vector<std::string> Platform::extensions() const&& { return extensions(); }
const std::vector<std::string>& Platform::extensions() const& { return state().extensions; }

bool Platform::has_extension(std::string_view name) const {
    return std::ranges::find(extensions(), name) != extensions().end();
}

cl_platform_id Platform::raw() const noexcept { return state_ ? state_->handle.raw() : nullptr; }

std::ostream& operator<<(std::ostream& out, const Platform& platform) {
    if (!platform) return out << "empty Platform";
    return out << platform.name() << " (OpenCL " << platform.version() << ')';
}

}  // namespace oclpp
