// One to three sizes: a work size, the shape of an image, a region or an origin.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <type_traits>

namespace oclpp {
namespace detail {

template <class T>
concept Integer = std::is_integral_v<T> && !std::is_same_v<T, bool>;

[[noreturn]] void throw_negative_size(std::intmax_t size);
[[noreturn]] void throw_size_overflow(std::uintmax_t a, std::uintmax_t b);
[[noreturn]] void throw_no_such_dimension(std::size_t dimension);

/// `size` as a `std::size_t`; an `Error` if it is negative or too large.
template <Integer Number>
constexpr std::size_t to_size(Number size) {
    if constexpr (std::is_signed_v<Number>) {
        if (size < 0) throw_negative_size(size);
    }
    if constexpr (sizeof(Number) > sizeof(std::size_t)) {
        if (size > Number{SIZE_MAX}) throw_size_overflow(size, 1);
    }
    return static_cast<std::size_t>(size);
}

/// `a * b`; an `Error` if that overflows.
constexpr std::size_t checked_product(std::size_t a, std::size_t b) {
    std::size_t product = 0;
    if (__builtin_mul_overflow(a, b, &product)) throw_size_overflow(a, b);
    return product;
}

}  // namespace detail

/// `n`, `{w, h}` or `{w, h, d}`, from any integer types; `{}` is unspecified. A trailing 1 keeps its
/// dimension. A negative size, or sizes whose product overflows, are an `Error`.
class Dims {
public:
    /// Unspecified.
    constexpr Dims() noexcept = default;

    /// One dimension. A negative size is an Error.
    template <detail::Integer W>
    constexpr Dims(W width) : sizes_{detail::to_size(width), 1, 1}, rank_(1) {}

    /// Two dimensions. A negative size, or a product that overflows, is an Error.
    template <detail::Integer W, detail::Integer H>
    constexpr Dims(W width, H height) : Dims(width, height, 1) {
        rank_ = 2;
    }

    /// Three dimensions, checked likewise.
    template <detail::Integer W, detail::Integer H, detail::Integer D>
    constexpr Dims(W width, H height, D depth)
        : sizes_{detail::to_size(width), detail::to_size(height), detail::to_size(depth)}, rank_(3) {
        if (!empty()) detail::checked_product(detail::checked_product(sizes_[0], sizes_[1]), sizes_[2]);
    }

    /// How many sizes were given: 0 to 3.
    constexpr std::size_t rank() const noexcept { return rank_; }
    /// Whether no size was given.
    constexpr bool is_unspecified() const noexcept { return rank_ == 0; }
    /// Whether a size was given as 0. Unspecified dims are not empty.
    constexpr bool empty() const noexcept { return sizes_[0] == 0 || sizes_[1] == 0 || sizes_[2] == 0; }

    /// The product of the sizes; 0 when unspecified.
    constexpr std::size_t len() const noexcept { return rank_ == 0 ? 0 : sizes_[0] * sizes_[1] * sizes_[2]; }
    /// The same as `len()`.
    constexpr std::size_t size() const noexcept { return len(); }

    /// The size in dimension 0, 1 or 2. Past the rank it is 1, as it is in a kernel.
    constexpr std::size_t operator[](std::size_t dimension) const {
        if (dimension >= sizes_.size()) detail::throw_no_such_dimension(dimension);
        return sizes_[dimension];
    }

    /// Three sizes, with 1 for those not given.
    constexpr std::array<std::size_t, 3> as_region() const noexcept { return sizes_; }
    /// Three coordinates, with 0 for those not given.
    constexpr std::array<std::size_t, 3> as_origin() const noexcept {
        return {rank_ > 0 ? sizes_[0] : 0, rank_ > 1 ? sizes_[1] : 0, rank_ > 2 ? sizes_[2] : 0};
    }

    /// The same dims, with `size` in one of their dimensions.
    [[nodiscard]] Dims with(std::size_t dimension, std::size_t size) const;
    /// Each size rounded up to a multiple of `step`'s: `Dims(1000).padded_to(64)` is 1024. A step of 0 is an
    /// `Error`.
    [[nodiscard]] Dims padded_to(const Dims& step) const;

    /// Whether the ranks and the sizes are equal: `{4}` is not `{4, 1}`.
    friend constexpr bool operator==(const Dims&, const Dims&) = default;

private:
    std::array<std::size_t, 3> sizes_{1, 1, 1};
    std::size_t rank_ = 0;
};

/// Dims as they are written in code: "8", "{8, 4}" or "{}".
///@{
std::string to_string(const Dims& dims);
std::ostream& operator<<(std::ostream& stream, const Dims& dims);
///@}

}  // namespace oclpp
