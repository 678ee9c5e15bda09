// Device discovery, features, partitions and clocks.
#include <oclpp/core/device.hpp>

#include <algorithm>

#include <oclpp/core/info.hpp>
#include <oclpp/core/platform.hpp>

#include "arguments.hpp"
#include "capabilities.hpp"
#include "check.hpp"

namespace oclpp {

Partition Partition::equally(cl_uint compute_units) {
    if (compute_units == 0) throw Error(CL_INVALID_VALUE, "a sub-device needs at least one compute unit");
    Partition partition;
    partition.properties_ = {CL_DEVICE_PARTITION_EQUALLY, static_cast<std::intptr_t>(compute_units), 0};
    return partition;
}

Partition Partition::by_counts(const std::vector<cl_uint>& compute_units) {
    // A 0 would end the C list early, and lose the counts behind it.
    if (compute_units.empty() || std::ranges::count(compute_units, 0U) != 0) {
        throw Error(CL_INVALID_DEVICE_PARTITION_COUNT,
                    fmt::format("a partition needs counts of at least one compute unit, but has {{{}}}",
                                fmt::join(compute_units, ", ")));
    }
    Partition partition;
    auto& list = partition.properties_;
    list.assign(compute_units.size() + 3, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END);
    list.front() = CL_DEVICE_PARTITION_BY_COUNTS;
    std::ranges::copy(compute_units, list.begin() + 1);
    return partition;
}

Partition Partition::by_affinity_domain(AffinityDomain domain) {
    Partition partition;
    partition.properties_ = {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, static_cast<std::intptr_t>(domain), 0};
    return partition;
}

}  // namespace oclpp

namespace oclpp::core {
namespace {

bool claims_feature(const Device& device, Feature feature) {
    const auto ask = [&](auto key) { return get_device_info(device, key); };
    const Platform platform = ask(device_info::platform);
    const Version version = std::min(platform_version(platform), device_version(device));
    // OpenCL 3.0 made optional what 2.x had demanded.
    const bool is_2x = version.major == 2;
    const bool is_3x = version.major >= 3;

    switch (feature) {
        case Feature::images: return ask(device_info::image_support);
        case Feature::sub_devices:
            return version >= Version{1, 2} && ask(device_info::partition_max_sub_devices) != 0 &&
                   !ask(device_info::partition_properties).empty();
        case Feature::svm:
            return version.major >= 2 && ask(device_info::svm_capabilities) != SvmCapabilities::none;
        case Feature::pipes: return is_2x || (is_3x && ask(device_info::pipe_support));
        case Feature::il: return version >= Version{2, 1} && !ask(device_info::il_version).empty();
        case Feature::sub_groups:
            return version >= Version{2, 1} && ask(device_info::max_num_sub_groups) != 0;
        case Feature::device_queues:
            return is_2x || (is_3x && ask(device_info::device_enqueue_capabilities) !=
                                          DeviceEnqueueCapabilities::none);
        case Feature::native_kernels:
            return has(ask(device_info::execution_capabilities), ExecCapabilities::native_kernel);
        case Feature::host_timer:
            return version >= Version{2, 1} &&
                   get_platform_info(platform, platform_info::host_timer_resolution) != 0;
        case Feature::gl_sharing: return has_extension(device, "cl_khr_gl_sharing");
    }
    return false;
}

}  // namespace

std::vector<Device> get_device_ids(const Platform& platform, DeviceType type) {
    auto* const raw = internal::live(__func__, platform);
    return internal::adopt_all(internal::list<cl_device_id>(__func__, [&](auto... answer) {
        const cl_int status = clGetDeviceIDs(raw, internal::bits(type), answer...);
        return status == CL_DEVICE_NOT_FOUND ? CL_SUCCESS : status;
    }));
}

Version device_version(const Device& device) {
    return Version::parse(get_device_info(device, device_info::version));
}

bool has_extension(const Device& device, std::string_view name) {
    return std::ranges::count(get_device_info(device, device_info::extensions), name) != 0;
}

bool supports(const Device& device, Feature feature) {
    try {
        return claims_feature(device, feature);
    } catch (const Error& error) {
        // A driver that does not know a feature's key does not have the feature.
        if (error.status() == CL_INVALID_VALUE) return false;
        throw;
    }
}

std::vector<Device> create_sub_devices(const Device& device, const Partition& partition) {
    internal::Capabilities(__func__, device).require({1, 2}, Feature::sub_devices);
    const auto type = static_cast<PartitionType>(partition.raw().front());
    if (std::ranges::count(get_device_info(device, device_info::partition_properties), type) == 0) {
        internal::refuse(CL_INVALID_VALUE, __func__, "device '{}' cannot be divided {}",
                         get_device_info(device, device_info::name), to_string(type));
    }
    return internal::adopt_all(internal::list<cl_device_id>(
        __func__,
        [&](auto... answer) { return clCreateSubDevices(device.raw(), partition.raw().data(), answer...); },
        [&](cl_int) {
            return fmt::format("device '{}', of {} compute units, cannot be divided {} as asked",
                               get_device_info(device, device_info::name),
                               get_device_info(device, device_info::max_compute_units), to_string(type));
        }));
}

Timestamps get_device_and_host_timer(const Device& device) {
    internal::Capabilities(__func__, device).require({2, 1}, Feature::host_timer);
    Timestamps now;
    internal::check(clGetDeviceAndHostTimer(device.raw(), &now.device, &now.host), __func__);
    return now;
}

cl_ulong get_host_timer(const Device& device) {
    internal::Capabilities(__func__, device).require({2, 1}, Feature::host_timer);
    cl_ulong now = 0;
    internal::check(clGetHostTimer(device.raw(), &now), __func__);
    return now;
}

}  // namespace oclpp::core
