// Stores the values of arguments.
#include <algorithm>

#include <oclpp/kernel_arg.hpp>

namespace oclpp {

KernelArg::KernelArg(const detail::TypeInfo& type, std::span<const std::byte> value)
    : kind_(ArgKind::value), type_(&type) {
    value_.resize(value.size());
    std::ranges::copy(value, value_.begin());
}

KernelArg::KernelArg(const KernelArg& other) = default;
KernelArg::KernelArg(KernelArg&& other) noexcept = default;
KernelArg& KernelArg::operator=(const KernelArg& other) = default;
KernelArg& KernelArg::operator=(KernelArg&& other) noexcept = default;
KernelArg::~KernelArg() = default;

}  // namespace oclpp
