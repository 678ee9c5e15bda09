// Finding and dividing devices, and reading their clocks.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <oclpp/core/flags.hpp>
#include <oclpp/core/handle.hpp>
#include <oclpp/core/version.hpp>

namespace oclpp {

/// What a device may lack, whatever its version.
enum class Feature : std::uint8_t {
    images,          ///< Images and samplers.
    sub_devices,     ///< Division into sub-devices (OpenCL 1.2).
    svm,             ///< Shared virtual memory of any kind (OpenCL 2.0).
    pipes,           ///< Pipes (OpenCL 2.0).
    il,              ///< Programs from an intermediate language, such as SPIR-V.
    sub_groups,      ///< Queries about sub-groups.
    device_queues,   ///< Queues that kernels enqueue on (OpenCL 2.0).
    native_kernels,  ///< Host functions as commands.
    host_timer,      ///< Reading the host's and the device's clocks (OpenCL 2.1).
    gl_sharing,      ///< Sharing objects with OpenGL.
};

/// How to divide a device into sub-devices.
class Partition {
public:
    /// As many sub-devices as fit, of `compute_units` each.
    static Partition equally(cl_uint compute_units);
    /// One sub-device for each count of compute units.
    static Partition by_counts(const std::vector<cl_uint>& compute_units);
    /// One sub-device for each NUMA node or cache.
    static Partition by_affinity_domain(AffinityDomain domain);

    /// The C property list, with its closing 0.
    std::span<const std::intptr_t> raw() const noexcept { return {properties_.data(), properties_.size()}; }

private:
    Partition() = default;

    std::vector<std::intptr_t> properties_;
};

namespace core {

/// The platform's devices of `type`; none is an empty list.
std::vector<Device> get_device_ids(const Platform& platform, DeviceType type = DeviceType::all);

/// The OpenCL version of `device`, which may be older than its platform's.
Version device_version(const Device& device);

/// Whether `name` is one of the device's extensions.
bool has_extension(const Device& device, std::string_view name);

/// Whether the device has `feature`, and its platform the functions for it. Safe to ask on any version.
bool supports(const Device& device, Feature feature);

/// Divides `device` (OpenCL 1.2, `Feature::sub_devices`).
std::vector<Device> create_sub_devices(const Device& device, const Partition& partition);

/// One moment on two clocks, in nanoseconds. `device` is the clock of profiling.
struct Timestamps {
    cl_ulong device = 0;  ///< The device's clock.
    cl_ulong host = 0;    ///< The host's clock, as get_host_timer() reads it.
};

/// Reads both clocks together (OpenCL 2.1, `Feature::host_timer`).
Timestamps get_device_and_host_timer(const Device& device);

/// Reads the host's clock as `device` sees it, in nanoseconds (OpenCL 2.1, `Feature::host_timer`).
cl_ulong get_host_timer(const Device& device);

}  // namespace core
}  // namespace oclpp
