// Stores argument values and hands arguments to the driver.
#include <algorithm>

#include "kernel/arg_access.hpp"

namespace oclpp {

KernelArg::KernelArg(const detail::TypeInfo& type, std::span<const std::byte> value)
    : kind_(ArgKind::value), type_(&type) {
    value_.resize(value.size());
    std::ranges::copy(value, value_.begin());
}

void internal::set_in_driver(const core::Kernel& kernel, cl_uint index, const KernelArg& arg) {
    switch (arg.kind()) {
        case ArgKind::value: return core::set_kernel_arg_bytes(kernel, index, ArgAccess::value(arg));
        case ArgKind::null: return core::set_kernel_arg(kernel, index, nullptr);
        case ArgKind::local:
            // Drivers refuse a size of 0, which is valid here like every other empty thing.
            return core::set_kernel_arg_local<std::byte>(
                kernel, index, std::max<std::size_t>(ArgAccess::local_bytes(arg), 1));
        default: return ArgAccess::resource(arg)->bind(kernel, index);
    }
}

}  // namespace oclpp
