// Which types may live on a device, and how each looks to an OpenCL compiler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace oclpp {

class Half;

template <class T, std::size_t Lanes>
class Vector;

namespace detail {

/// The base of a type that says something about an argument, and must not pass for a struct's value.
struct NotAValue {};

/// `bool` has no fixed size on a device, and a host address, be it inside a span, means nothing there.
template <class T>
concept HostOnly =
    std::is_same_v<T, bool> || std::is_pointer_v<T> || std::is_member_pointer_v<T> ||
    std::is_null_pointer_v<T> || std::ranges::enable_borrowed_range<T> || std::is_base_of_v<NotAValue, T>;

}  // namespace detail

/// A type whose bytes mean the same on a device: trivially copyable, and neither `bool` nor a pointer.
template <class T>
concept Element = std::is_object_v<T> && std::is_trivially_copyable_v<T> &&
                  !detail::HostOnly<std::remove_cv_t<std::remove_all_extents_t<T>>>;

namespace detail {

/// OpenCL C's scalar types; `none` stands for a struct.
enum class ScalarKind : std::uint8_t {
    none,
    int8,
    uint8,
    int16,
    uint16,
    int32,
    uint32,
    int64,
    uint64,
    float16,
    float32,
    float64
};

/// An element type as a kernel sees it. Size and alignment are in bytes.
struct TypeInfo {
    ScalarKind scalar = ScalarKind::none;
    std::size_t lanes = 1;
    std::size_t size = 0;
    std::size_t alignment = 0;
    /// Set for `cl_float4` and its kin, since `cl_float3` is the very same C++ type.
    bool also_three_lanes = false;

    friend bool operator==(const TypeInfo&, const TypeInfo&) = default;
};

template <class T>
constexpr ScalarKind scalar_kind() {
    using enum ScalarKind;
    if constexpr (std::is_enum_v<T>) {
        return scalar_kind<std::underlying_type_t<T>>();
    } else if constexpr (std::is_integral_v<T>) {
        // OpenCL's char is signed, whatever the host's is.
        const bool is_signed = std::is_signed_v<T> || std::is_same_v<T, char>;
        switch (sizeof(T)) {
            case 1: return is_signed ? int8 : uint8;
            case 2: return is_signed ? int16 : uint16;
            case 4: return is_signed ? int32 : uint32;
            case 8: return is_signed ? int64 : uint64;
            default: return none;
        }
    } else if constexpr (std::is_same_v<T, Half>) {
        return float16;
    } else if constexpr (std::is_same_v<T, float>) {
        return float32;
    } else {
        return std::is_same_v<T, double> ? float64 : none;
    }
}

template <class T>
inline constexpr std::size_t vector_lanes = 0;
template <class T, std::size_t Lanes>
inline constexpr std::size_t vector_lanes<Vector<T, Lanes>> = Lanes;

/// `cl_float4` and its kin: unions around an array `s`.
template <class T>
concept CVector = std::is_union_v<T> && std::is_array_v<decltype(T::s)> && sizeof(T::s) == sizeof(T);

/// `std::complex`, known by its shape so that <complex> need not be included.
template <class T>
concept ComplexNumber = requires(const T& number) {
    number.real();
    number.imag();
    requires sizeof(T) == 2 * sizeof(typename T::value_type);
};

template <class T>
constexpr TypeInfo describe_type() {
    if constexpr (vector_lanes<T> != 0) {
        return {scalar_kind<typename T::value_type>(), vector_lanes<T>, sizeof(T), alignof(T)};
    } else if constexpr (CVector<T>) {
        constexpr std::size_t lanes = std::extent_v<decltype(T::s)>;
        return {scalar_kind<std::remove_extent_t<decltype(T::s)>>(), lanes, sizeof(T), alignof(T),
                lanes == 4};
    } else if constexpr (ComplexNumber<T>) {
        return {scalar_kind<typename T::value_type>(), 2, sizeof(T), alignof(T)};
    } else {
        return {scalar_kind<T>(), 1, sizeof(T), alignof(T)};
    }
}

/// The description of `T`. An enum is its underlying integer.
template <Element T>
inline constexpr TypeInfo type_info = describe_type<std::remove_cv_t<T>>();

/// The bytes of one element.
template <Element T>
std::span<const std::byte> bytes_of(const T& value) noexcept {
    return {reinterpret_cast<const std::byte*>(&value), sizeof(T)};
}

}  // namespace detail
}  // namespace oclpp
