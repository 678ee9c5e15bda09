// What a kernel's launches must respect on each device, and which rule a refused launch broke.
#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <oclpp/kernel.hpp>

namespace oclpp::internal {

/// A launch, with the kernel's defaults filled in.
struct Launch {
    const Dims& global;
    const Dims& local;
    const Dims& offset;
    std::uint64_t local_arg_bytes = 0;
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
    /// Refuses what some driver would take, to crash or to run the wrong items. A few comparisons.
    void check_before(const Launch& launch, const DeviceLimits& limits) const;
    /// After the driver's refusal: throws an Error with the cause, if the sizes are at fault.
    void throw_if_sizes_explain(cl_int status, const Launch& launch, const DeviceLimits& limits) const;

private:
    [[noreturn]] void refuse(cl_int status, const std::string& cause) const;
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
