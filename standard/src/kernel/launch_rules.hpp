// What a kernel's launches must respect on each device, and which rule a refused launch broke.
#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <oclpp/kernel.hpp>

namespace oclpp::internal {

/// A launch's sizes, with the kernel's defaults filled in.
struct Launch {
    Dims global, local, offset;
};

class LaunchRules {
public:
    struct DeviceLimits {
        Device device;
        std::uint64_t own_local_bytes;  ///< Declared in the kernel's body.
        std::uint64_t max_local_bytes;
        std::uint64_t max_id;
    };

    /// Asks the driver all that a successful launch needs. `kernel` must outlive it.
    LaunchRules(const core::Kernel& kernel, const Program& program, std::string name, bool has_arguments);

    /// An Error if `queue` is of another context, or of a device that the program was not built for.
    const DeviceLimits& limits_for(const Queue& queue) const;
    /// The kernel's `reqd_work_group_size`, cut to the rank of `global` if it can be; else unspecified.
    Dims required_local_size(const Dims& global) const noexcept;
    /// These two refuse what some driver would take, to crash or to run the wrong items.
    void check_sizes(const Launch& launch, const DeviceLimits& limits) const;
    void check_local_memory(std::uint64_t arg_bytes, const DeviceLimits& limits) const {
        // PoCL aborts or overruns its heap.
        if (arg_bytes > limits.max_local_bytes || arg_bytes + limits.own_local_bytes > limits.max_local_bytes)
            [[unlikely]]
            refuse_local_memory(arg_bytes, limits);
    }
    /// After the driver's refusal: throws an Error with the cause, if the sizes are at fault.
    void throw_if_sizes_explain(cl_int status, const Launch& launch, const DeviceLimits& limits) const;

private:
    [[noreturn]] void refuse(cl_int status, const std::string& cause) const;
    [[noreturn]] void refuse_local_memory(std::uint64_t arg_bytes, const DeviceLimits& limits) const;
    void check_ranks(const Launch& launch) const;
    void check_group_limits(const Dims& local, const Device& device) const;
    void check_division(const Launch& launch) const;

    const core::Kernel& kernel_;
    Context context_;
    std::string name_;
    Dims required_;
    std::vector<DeviceLimits> devices_;
};

}  // namespace oclpp::internal
