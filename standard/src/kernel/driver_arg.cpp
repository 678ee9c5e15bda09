// Hands arguments to the driver.
#include "kernel/driver_arg.hpp"

#include <algorithm>

namespace oclpp::internal {

void DriverArg::set(const core::Kernel& kernel, cl_uint index, const KernelArg& arg) {
    kind_ = ArgKind::unset;
    switch (arg.kind()) {
        case ArgKind::value:
            core::set_kernel_arg_bytes(kernel, index, ArgAccess::value(arg));
            value_ = arg;
            break;
        case ArgKind::null: core::set_kernel_arg(kernel, index, nullptr); break;
        case ArgKind::local:
            // Drivers refuse a size of 0, which is valid here like every other empty thing.
            core::set_kernel_arg_local<std::byte>(kernel, index,
                                                  std::max<std::size_t>(ArgAccess::local_bytes(arg), 1));
            break;
        default:
            ArgAccess::resource(arg)->bind(kernel, index);
            resource_serial_ = ArgAccess::resource(arg)->serial;
    }
    local_bytes_ = ArgAccess::local_bytes(arg);
    kind_ = arg.kind();
}

}  // namespace oclpp::internal
