// Devices and their remembered facts.
#include <oclpp/device.hpp>

#include <algorithm>
#include <ostream>

#include <oclpp/device_specifier.hpp>

#include "device/device_state.hpp"
#include "device/quirks.hpp"

namespace oclpp {

Device::Device(core::Device device) { state_ = internal::shared_state<internal::DeviceState>(device); }

std::vector<Device> Device::list(DeviceType type) {
    std::vector<Device> all;
    for (const Platform& platform : Platform::list()) {
        const auto devices = platform.devices(type);
        all.insert(all.end(), devices.begin(), devices.end());
    }
    return all;
}

Device Device::best() { return DeviceSpecifier().resolve(); }

const Platform& Device::platform() const& { return state().platform; }
const std::string& Device::name() const& { return state().name; }
const std::string& Device::vendor() const& { return state().vendor; }
const std::string& Device::driver_version() const& { return state().driver_version; }
DeviceType Device::type() const { return state().type; }
Version Device::version() const { return state().version; }
std::vector<std::string> Device::extensions() const&& { return extensions(); }
const std::vector<std::string>& Device::extensions() const& { return state().extensions; }
unsigned Device::compute_units() const { return state().compute_units; }
std::size_t Device::max_work_group_size() const { return state().max_work_group_size; }
std::uint64_t Device::global_memory_bytes() const { return state().global_memory_bytes; }
std::uint64_t Device::local_memory_bytes() const { return state().local_memory_bytes; }
std::uint64_t Device::max_allocation_bytes() const { return state().max_allocation_bytes; }
bool Device::shares_host_memory() const { return state().shares_host_memory; }

bool Device::supports(Feature feature) const {
    if (feature == Feature::images && internal::DeviceQuirks(*this).images_abort) return false;
    return core::supports(state().handle, feature);
}

SvmCapabilities Device::svm_capabilities() const {
    return supports_svm() ? info(device_info::svm_capabilities) : SvmCapabilities::none;
}

bool Device::has_extension(std::string_view name) const {
    return std::ranges::find(extensions(), name) != extensions().end();
}

std::vector<Device> Device::partition(const Partition& partition) const {
    const auto parts = core::create_sub_devices(state().handle, partition);
    return {parts.begin(), parts.end()};
}

core::Device Device::as_core() const { return state_ ? state_->handle : core::Device(); }
cl_device_id Device::raw() const noexcept { return state_ ? state_->handle.raw() : nullptr; }

std::ostream& operator<<(std::ostream& out, const Device& device) {
    if (!device) return out << "empty Device";
    return out << device.name() << " (" << device.type() << ", " << device.platform().name() << ')';
}

}  // namespace oclpp
