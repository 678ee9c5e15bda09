// Host data: any contiguous range of elements, and the one place where it becomes bytes.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include <oclpp/core/element.hpp>

namespace oclpp {
namespace detail {

/// What a range's `data()` points to, const included.
template <class R>
using Pointee = std::remove_pointer_t<decltype(std::data(std::declval<R&>()))>;

/// The element type of a host range.
template <class R>
using ElementOf = std::remove_cv_t<Pointee<R>>;

/// Whether a forwarded range, `R&&`, takes its elements with it at the end of the statement.
template <class R>
concept Temporary =
    !std::is_lvalue_reference_v<R> && !std::ranges::enable_borrowed_range<std::remove_cvref_t<R>>;

}  // namespace detail

/// A contiguous range of elements: a vector, an array, a span.
template <class R>
concept HostRange = requires(R& range) {
    std::size(range);
    requires std::is_pointer_v<decltype(std::data(range))>;
    requires Element<detail::ElementOf<R>>;
};

/// A host range of `T`.
template <class R, class T>
concept HostRangeOf = HostRange<R> && std::is_same_v<detail::ElementOf<R>, T>;

/// A host range whose elements may be written.
template <class R>
concept WritableHostRange = HostRange<R> && !std::is_const_v<detail::Pointee<R>>;

namespace detail {

/// Any host range, as bytes to be read.
struct HostSource {
    HostSource() = default;

    template <HostRange R>
    HostSource(R&& range) noexcept
        : bytes(reinterpret_cast<const std::byte*>(std::data(range)), std::size(range) * sizeof(Pointee<R>)),
          writable(WritableHostRange<R>),
          temporary(Temporary<R>) {}

    std::span<const std::byte> bytes;
    bool writable = false;
    bool temporary = false;
};

/// A host range that outlives the statement, as bytes to be written.
struct HostTarget {
    template <WritableHostRange R>
        requires(!Temporary<R>)
    HostTarget(R&& range) noexcept
        : bytes(reinterpret_cast<std::byte*>(std::data(range)), std::size(range) * sizeof(Pointee<R>)) {}

    std::span<std::byte> bytes;
};

/// A forwarded range of `T` that can be a `HostTarget`.
template <class R, class T>
concept HostTargetOf = HostRangeOf<R, T> && WritableHostRange<R> && !Temporary<R>;

}  // namespace detail
}  // namespace oclpp
