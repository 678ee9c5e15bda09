// Devices and their remembered facts.
#include <oclpp/device.hpp>

#include <algorithm>
#include <ostream>

#include <oclpp/device_specifier.hpp>

#include "device/quirks.hpp"
#include "registry.hpp"

namespace oclpp {

struct internal::DeviceState {
    explicit DeviceState(core::Device device) : handle(std::move(device)) {}
    DeviceState(const DeviceState&) = delete;
    DeviceState& operator=(const DeviceState&) = delete;
    ~DeviceState() { Registry<DeviceState>::forget(handle.raw()); }

    const core::Device handle;
    const Platform platform{core::get_device_info(handle, device_info::platform)};
    const std::string name = core::get_device_info(handle, device_info::name);
    const std::string vendor = core::get_device_info(handle, device_info::vendor);
    const std::string driver_version = core::get_device_info(handle, device_info::driver_version);
    const DeviceType type = core::get_device_info(handle, device_info::type) & ~DeviceType::default_device;
    const Version version = core::device_version(handle);
    const std::vector<std::string> extensions = core::get_device_info(handle, device_info::extensions);
    const unsigned compute_units = core::get_device_info(handle, device_info::max_compute_units);
    const std::size_t max_work_group_size = core::get_device_info(handle, device_info::max_work_group_size);
    const std::uint64_t global_memory_bytes = core::get_device_info(handle, device_info::global_mem_size);
    const std::uint64_t local_memory_bytes = core::get_device_info(handle, device_info::local_mem_size);
    const std::uint64_t max_allocation_bytes = core::get_device_info(handle, device_info::max_mem_alloc_size);
    const bool shares_host_memory = core::get_device_info(handle, device_info::host_unified_memory);
};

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
