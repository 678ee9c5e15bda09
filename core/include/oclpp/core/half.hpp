// The 16-bit floating-point number that kernels call `half`.
#pragma once

#include <cstdint>
#include <type_traits>

namespace oclpp {

/// An IEEE 754 binary16 number, for storage. It converts to and from other numbers by value, and arithmetic
/// on it is done in `float`. Kernels read it with `vload_half` even on a device without `cl_khr_fp16`.
class Half {
public:
    /// Zero.
    constexpr Half() noexcept = default;

    /// The nearest half, ties to even; infinity from 65520 on.
    template <class T>
        requires std::is_arithmetic_v<T>
    Half(T value) noexcept : bits_(nearest_bits(static_cast<double>(value))) {}

    /// The value, which a `float` holds exactly.
    operator float() const noexcept;

    /// The half with this bit pattern, such as a `cl_half`.
    static constexpr Half from_bits(std::uint16_t bits) noexcept {
        Half half;
        half.bits_ = bits;
        return half;
    }
    /// The bit pattern.
    constexpr std::uint16_t bits() const noexcept { return bits_; }

    /// Computes as `float`, then rounds.
    ///@{
    Half& operator+=(float other) noexcept { return *this = *this + other; }
    Half& operator-=(float other) noexcept { return *this = *this - other; }
    Half& operator*=(float other) noexcept { return *this = *this * other; }
    Half& operator/=(float other) noexcept { return *this = *this / other; }
    ///@}

private:
    static std::uint16_t nearest_bits(double value) noexcept;

    std::uint16_t bits_ = 0;
};

}  // namespace oclpp
