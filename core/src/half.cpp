// Conversions between binary16 and the wider formats.
#include <oclpp/core/half.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace oclpp {

std::uint16_t Half::nearest_bits(double value) noexcept {
    const std::uint16_t sign = std::signbit(value) ? 0x8000 : 0;
    const double magnitude = std::abs(value);
    if (std::isnan(value)) return sign | 0x7E00U;
    if (magnitude >= 65520) return sign | 0x7C00U;
    if (magnitude <= 0x1p-25) return sign;

    const auto wide = std::bit_cast<std::uint64_t>(magnitude);
    constexpr std::uint64_t leading_one = std::uint64_t{1} << 52;
    const std::uint64_t significand = (wide & (leading_one - 1)) | leading_one;
    const int exponent = static_cast<int>(wide >> 52) - 1023;
    // A subnormal has the least exponent, and gives up further bits instead.
    const int half_exponent = std::max(exponent, -14);
    const int dropped = 42 + half_exponent - exponent;
    const std::uint64_t just_under_half = (std::uint64_t{1} << (dropped - 1)) - 1;
    const std::uint64_t rounded = (significand + just_under_half + ((significand >> dropped) & 1)) >> dropped;
    // The leading one, and any carry from rounding, add into the exponent.
    return static_cast<std::uint16_t>(sign |
                                      ((static_cast<std::uint64_t>(half_exponent + 14) << 10) + rounded));
}

Half::operator float() const noexcept {
    const std::uint32_t exponent = (bits_ >> 10U) & 0x1FU;
    const std::uint32_t fraction = bits_ & 0x3FFU;
    const std::uint32_t float_exponent = exponent == 0x1F ? 0xFF : exponent + 127 - 15;
    const float magnitude = exponent == 0 ? static_cast<float>(fraction) * 0x1p-24F
                                          : std::bit_cast<float>((float_exponent << 23U) | (fraction << 13U));
    return (bits_ & 0x8000U) != 0 ? -magnitude : magnitude;
}

}  // namespace oclpp
