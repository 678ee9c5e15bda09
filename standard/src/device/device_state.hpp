// What the library remembers of a device.
#pragma once
#include <mutex>

#include <oclpp/device.hpp>

#include "registry.hpp"

namespace oclpp::internal {

struct DeviceState {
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

    /// See DeviceQuirks::commands_must_take_turns.
    std::recursive_mutex turn;
};

}  // namespace oclpp::internal
