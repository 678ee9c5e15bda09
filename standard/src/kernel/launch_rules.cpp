// The limits on a launch's sizes, and the sentence for each.
#include "kernel/launch_rules.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace oclpp::internal {
namespace {

bool is_part_of(const Device& part, const Device& whole) {
    if (part.version() < Version{1, 2}) return false;
    for (core::Device parent = part.info(device_info::parent_device); parent;
         parent = core::get_device_info(parent, device_info::parent_device))
        if (parent.raw() == whole.raw()) return true;
    return false;
}

}  // namespace

LaunchRules::LaunchRules(const core::Kernel& kernel, const Program& program, std::string name,
                         bool has_arguments)
    : kernel_(kernel), context_(program.context()), name_(std::move(name)) {
    for (const Device& device : program.devices()) {
        const auto ask = [&](auto key) {
            return core::get_kernel_work_group_info(kernel, device.as_core(), key);
        };
        const cl_uint address_bits = device.info(device_info::address_bits);
        // The driver's figure includes local arguments, which we must not count twice.
        devices_.push_back({device, has_arguments ? 0 : ask(work_group_info::local_mem_size),
                            device.local_memory_bytes(),
                            address_bits < 64 ? (std::uint64_t{1} << address_bits) - 1 : SIZE_MAX});
        if (const Dims required = ask(work_group_info::compile_work_group_size); required.len() > 0)
            required_ = required;
    }
}

void LaunchRules::refuse(cl_int status, const std::string& cause) const {
    throw Error(status, fmt::format("kernel '{}': {}", name_, cause));
}

// PoCL checks neither of these.
const LaunchRules::DeviceLimits& LaunchRules::limits_for(const Queue& queue) const {
    const Device& device = queue.device();
    if (queue.context() != context_) [[unlikely]] {
        refuse(CL_INVALID_CONTEXT,
               fmt::format("it belongs to another context than the queue for '{}'", device.name()));
    }
    for (const DeviceLimits& limits : devices_)
        if (limits.device == device) return limits;
    std::string built;
    for (const DeviceLimits& limits : devices_) {
        if (is_part_of(device, limits.device)) return limits;
        built += fmt::format("{}'{}'", built.empty() ? "" : ", ", limits.device.name());
    }
    refuse(CL_INVALID_PROGRAM_EXECUTABLE,
           fmt::format("its program was not built for the queue's device '{}', but for {}", device.name(),
                       built));
}

Dims LaunchRules::required_local_size(const Dims& global) const noexcept {
    if (required_.is_unspecified() || required_[2] != 1 || global.rank() == 3) return required_;
    if (required_[1] != 1 || global.rank() == 2) return {required_[0], required_[1]};
    return required_[0];
}

void LaunchRules::refuse_local_memory(std::uint64_t arg_bytes, const DeviceLimits& limits) const {
    refuse(
        CL_OUT_OF_RESOURCES,
        fmt::format("it needs {} bytes of local memory for its arguments and {} for its own variables, but "
                    "'{}' has {}",
                    arg_bytes, limits.own_local_bytes, limits.device.name(), limits.max_local_bytes));
}

void LaunchRules::check_sizes(const Launch& launch, const DeviceLimits& limits) const {
    // Ids would wrap around.
    const auto offset = launch.offset.as_origin();
    for (std::size_t i = 0; i < launch.global.rank(); ++i) {
        const std::size_t size = launch.global[i];
        if (size <= limits.max_id && offset[i] <= limits.max_id - size) continue;
        refuse(size > limits.max_id ? CL_INVALID_GLOBAL_WORK_SIZE : CL_INVALID_GLOBAL_OFFSET,
               fmt::format(
                   "global size {} at offset {} in dimension {} is past {}, the most that the {} address "
                   "bits of '{}' hold",
                   size, offset[i], i, limits.max_id, limits.device.info(device_info::address_bits),
                   limits.device.name()));
    }
    // rusticl 22.3 checks each dimension, but not their product.
    if (launch.local.rank() > 1 && launch.local.len() > limits.device.max_work_group_size()) [[unlikely]]
        check_group_limits(launch.local, limits.device);
    if (required_.is_unspecified()) return;
    if (launch.local.as_region() != required_.as_region()) [[unlikely]] {
        refuse(CL_INVALID_WORK_GROUP_SIZE,
               fmt::format("local size {} differs from its reqd_work_group_size {}", to_string(launch.local),
                           to_string(required_)));
    }
}

void LaunchRules::check_ranks(const Launch& launch) const {
    const auto check = [&](const char* what, const Dims& dims) {
        if (dims.is_unspecified() || dims.rank() == launch.global.rank()) return;
        refuse(CL_INVALID_WORK_DIMENSION,
               fmt::format("{} {} is {}-dimensional, but global size {} is {}-dimensional", what,
                           to_string(dims), dims.rank(), to_string(launch.global), launch.global.rank()));
    };
    check(required_.is_unspecified() ? "local size" : "its required local size", launch.local);
    check("offset", launch.offset);
}

void LaunchRules::check_group_limits(const Dims& local, const Device& device) const {
    if (local.empty())
        refuse(CL_INVALID_WORK_GROUP_SIZE, fmt::format("local size {} has no work-items", to_string(local)));
    std::string too_long;
    const auto longest = device.info(device_info::max_work_item_sizes);
    for (std::size_t i = 0; i < local.rank() && too_long.empty(); ++i) {
        if (local[i] <= longest[i]) continue;
        too_long = fmt::format("local size {} in dimension {} is above {}, the limit of '{}'", local[i], i,
                               longest[i], device.name());
    }
    const std::size_t most =
        core::get_kernel_work_group_info(kernel_, device.as_core(), work_group_info::work_group_size);
    if (local.len() > most) {
        refuse(
            CL_INVALID_WORK_GROUP_SIZE,
            fmt::format(
                "local size {} makes work-groups of {} items, but the limit for this kernel on '{}' is "
                "{}{}{}",
                to_string(local), local.len(), device.name(), most, too_long.empty() ? "" : "; ", too_long));
    }
    if (!too_long.empty()) refuse(CL_INVALID_WORK_ITEM_SIZE, too_long);
}

void LaunchRules::check_division(const Launch& launch) const {
    for (std::size_t i = 0; i < launch.local.rank(); ++i) {
        const std::size_t global = launch.global[i], local = launch.local[i];
        if (global % local == 0) continue;
        refuse(CL_INVALID_WORK_GROUP_SIZE,
               fmt::format("local size {}{} does not divide global size {} in dimension {}; {} would", local,
                           required_.is_unspecified() ? "" : " (its reqd_work_group_size)", global, i,
                           (global / local + 1) * local));
    }
}

void LaunchRules::throw_if_sizes_explain(cl_int status, const Launch& launch,
                                         const DeviceLimits& limits) const {
    check_ranks(launch);
    if (launch.local.is_unspecified()) return;
    // Some devices take a ragged last group, so only the driver's word makes that the cause. It comes before
    // the kernel's own limit, which rusticl 22.3 reports but does not enforce.
    const bool suits_device =
        !launch.local.empty() && launch.local.len() <= limits.device.max_work_group_size();
    if (status == CL_INVALID_WORK_GROUP_SIZE && suits_device) check_division(launch);
    check_group_limits(launch.local, limits.device);
}

}  // namespace oclpp::internal
