// One of a kernel's arguments as the driver has it.
#pragma once
#include "arg_access.hpp"

namespace oclpp::internal {

/// Remembers what was last handed over, without keeping it alive.
class DriverArg {
public:
    /// Hands `arg`, which is not unset, to the driver.
    void set(const core::Kernel& kernel, cl_uint index, const KernelArg& arg);
    /// Whether set() last succeeded with the same bytes, or the same object.
    bool holds(const KernelArg& arg) const noexcept;
    std::size_t local_bytes() const noexcept { return local_bytes_; }

private:
    ArgKind kind_ = ArgKind::unset;
    std::size_t local_bytes_ = 0;
    detail::SmallVector<std::byte, 32> value_;
    std::uint64_t resource_serial_ = 0;
};

}  // namespace oclpp::internal
