// Stores the values of arguments.
#include <memory>
#include <vector>

#include <oclpp/kernel_arg.hpp>

namespace oclpp {

void KernelArg::keep_large_value(std::span<const std::byte> value) {
    const auto copy = std::make_shared<std::vector<std::byte>>(value.begin(), value.end());
    kept_ = {copy, copy->data()};
}

KernelArg& KernelArg::operator=(KernelArg&& other) noexcept {
    kind_ = std::exchange(other.kind_, ArgKind::unset);
    type_ = other.type_;
    bytes_ = other.bytes_;
    small_value_ = other.small_value_;
    kept_ = std::move(other.kept_);
    return *this;
}

}  // namespace oclpp
