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
    bool holds(const KernelArg& arg) const noexcept {
        if (arg.kind() != kind_) return false;
        switch (kind_) {
            case ArgKind::value: return ArgAccess::same_value(arg, value_);
            case ArgKind::null: return true;
            case ArgKind::local: return ArgAccess::local_bytes(arg) == local_bytes_;
            default: return ArgAccess::resource(arg)->serial == resource_serial_;
        }
    }
    std::size_t local_bytes() const noexcept { return local_bytes_; }

private:
    ArgKind kind_ = ArgKind::unset;
    std::size_t local_bytes_ = 0;
    std::uint64_t resource_serial_ = 0;
    KernelArg value_;
};

}  // namespace oclpp::internal
