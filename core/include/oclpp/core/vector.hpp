// OpenCL C's vector types on the host, with the device's size and alignment.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <type_traits>

#include <oclpp/core/element.hpp>
#include <oclpp/core/half.hpp>

namespace oclpp {

/// `Lanes` numbers of type `T`, zero unless given. Three lanes take the room of four. Arithmetic and bit
/// operators work lane by lane, also with a scalar on either side; comparisons order whole vectors as
/// `std::array` does.
template <class T, std::size_t Lanes>
class alignas(sizeof(T) * (Lanes == 3 ? 4 : Lanes)) Vector {
    static_assert(Lanes == 2 || Lanes == 3 || Lanes == 4 || Lanes == 8 || Lanes == 16);
    static_assert(detail::scalar_kind<T>() != detail::ScalarKind::none && Element<T>);

public:
    /// The type of a lane.
    using value_type = T;

    /// Zero in every lane.
    constexpr Vector() noexcept = default;

    /// `value` in every lane.
    constexpr explicit Vector(T value) noexcept {
        for (T& lane : *this) lane = value;
    }

    /// One value for each lane.
    template <class... Values>
        requires(sizeof...(Values) == Lanes && (std::is_convertible_v<Values, T> && ...))
    constexpr Vector(Values... values) noexcept : lanes_{static_cast<T>(values)...} {}

    /// The number of lanes.
    ///@{
    static constexpr std::size_t len() noexcept { return Lanes; }
    static constexpr std::size_t size() noexcept { return Lanes; }
    ///@}

    /// A lane, which must exist.
    ///@{
    constexpr T& operator[](std::size_t lane) noexcept { return lanes_[lane]; }
    constexpr const T& operator[](std::size_t lane) const noexcept { return lanes_[lane]; }
    ///@}

    /// The lanes as a range.
    ///@{
    constexpr T* begin() noexcept { return lanes_; }
    constexpr T* end() noexcept { return lanes_ + Lanes; }
    constexpr const T* begin() const noexcept { return lanes_; }
    constexpr const T* end() const noexcept { return lanes_ + Lanes; }
    ///@}

    /// Whether all lanes are equal. The fourth of three is left out: a device may write anything there.
    friend constexpr bool operator==(const Vector& a, const Vector& b) noexcept { return (a <=> b) == 0; }
    /// Orders by the first lane that differs.
    friend constexpr auto operator<=>(const Vector& a, const Vector& b) noexcept {
        std::size_t lane = 0;
        while (lane + 1 < Lanes && a[lane] == b[lane]) ++lane;
        return a[lane] <=> b[lane];
    }

    // Operands are references, because g++ prints a note on its ABI for a value that is aligned to 32 bytes.
    /// Negates each lane.
    friend constexpr Vector operator-(const Vector& a) noexcept {
        Vector v = a;
        for (T& lane : v) lane = static_cast<T>(-lane);
        return v;
    }
    /// Inverts the bits of each lane.
    friend constexpr Vector operator~(const Vector& a) noexcept
        requires std::is_integral_v<T>
    {
        Vector v = a;
        for (T& lane : v) lane = static_cast<T>(~lane);
        return v;
    }

    // clang-format off
#define OCLPP_LANE_WISE(op, condition)                                                              \
    constexpr Vector& operator op##=(const Vector& b) requires(condition) {                         \
        for (std::size_t i = 0; i < Lanes; ++i) lanes_[i] = static_cast<T>(lanes_[i] op b[i]);      \
        return *this;                                                                               \
    }                                                                                               \
    constexpr Vector& operator op##=(T b) requires(condition) { return *this op##= Vector(b); }     \
    friend constexpr Vector operator op(const Vector& a, const Vector& b) requires(condition) { return Vector(a) op##= b; } \
    friend constexpr Vector operator op(const Vector& a, T b) requires(condition) { return Vector(a) op##= b; } \
    friend constexpr Vector operator op(T a, const Vector& b) requires(condition) { return Vector(a) op##= b; }
    // clang-format on

    /// Lane by lane, with a vector or a scalar on either side. `%` and the bit operators need integers.
    ///@{
    OCLPP_LANE_WISE(+, true)
    OCLPP_LANE_WISE(-, true)
    OCLPP_LANE_WISE(*, true)
    OCLPP_LANE_WISE(/, true)
    OCLPP_LANE_WISE(%, std::is_integral_v<T>)
    OCLPP_LANE_WISE(&, std::is_integral_v<T>)
    OCLPP_LANE_WISE(|, std::is_integral_v<T>)
    OCLPP_LANE_WISE(^, std::is_integral_v<T>)
    OCLPP_LANE_WISE(<<, std::is_integral_v<T>)
    OCLPP_LANE_WISE(>>, std::is_integral_v<T>)
    ///@}
#undef OCLPP_LANE_WISE

private:
    T lanes_[Lanes == 3 ? 4 : Lanes]{};
};

/// Prints "(1, 2, 3, 4)". Lanes of 8 bits print as numbers.
template <class Traits, class T, std::size_t Lanes>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream,
                                             const Vector<T, Lanes>& v) {
    for (std::size_t lane = 0; lane < Lanes; ++lane) stream << (lane == 0 ? "(" : ", ") << +v[lane];
    return stream << ')';
}

#define OCLPP_VECTORS(Name, T)    \
    using Name##2 = Vector<T, 2>; \
    using Name##3 = Vector<T, 3>; \
    using Name##4 = Vector<T, 4>; \
    using Name##8 = Vector<T, 8>; \
    using Name##16 = Vector<T, 16>;

/// `Char2`, `Char3`, `Char4`, `Char8`, `Char16`, and likewise for each scalar type up to `Double16`.
///@{
OCLPP_VECTORS(Char, std::int8_t)
OCLPP_VECTORS(Uchar, std::uint8_t)
OCLPP_VECTORS(Short, std::int16_t)
OCLPP_VECTORS(Ushort, std::uint16_t)
OCLPP_VECTORS(Int, std::int32_t)
OCLPP_VECTORS(Uint, std::uint32_t)
OCLPP_VECTORS(Long, std::int64_t)
OCLPP_VECTORS(Ulong, std::uint64_t)
OCLPP_VECTORS(Half, Half)
OCLPP_VECTORS(Float, float)
OCLPP_VECTORS(Double, double)
///@}
#undef OCLPP_VECTORS

}  // namespace oclpp
