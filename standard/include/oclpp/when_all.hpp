// `when_all`: one future for several.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <oclpp/future.hpp>

namespace oclpp {
namespace detail {

/// The value as a tuple of one, or of none for `void`.
template <class T>
auto take_as_tuple([[maybe_unused]] AnyValue* value) {
    if constexpr (std::is_void_v<T>) {
        return std::tuple<>();
    } else {
        return std::tuple<T>(std::move(unbox<T>(value)));
    }
}

template <class... T, std::size_t... index>
auto take_all([[maybe_unused]] const std::vector<AnyValue*>& values, std::index_sequence<index...>) {
    if constexpr (!(std::is_void_v<T> && ...)) {
        return std::tuple_cat(take_as_tuple<T>(values[index])...);
    }
}

/// Depends on `T`, so that only programs that call when_all compile this vector.
template <class... T>
struct Parts {
    using type = std::vector<AnyFuture>;
};

template <class F>
auto join_futures(typename Parts<F>::type parts, F collect) {
    return FutureAccess::typed<decltype(collect(std::vector<AnyValue*>()))>(
        AnyFuture::all(std::move(parts), [collect](const std::vector<AnyValue*>& values) {
            return box_result([&] { return collect(values); });
        }));
}

}  // namespace detail

/// A `Future<std::vector<T>>` of the values in order, or a `Future<void>` for futures of `void`. It ends when
/// all have, also if some fail; the first failure in the list then stands for all. It borrows host memory if
/// any of them does.
template <class T>
auto when_all(std::vector<Future<T>> futures) {
    typename detail::Parts<T>::type parts;
    parts.reserve(futures.size());
    for (Future<T>& future : futures) {
        parts.push_back(std::move(detail::FutureAccess::untyped(future)));
    }
    const auto collect = []([[maybe_unused]] const std::vector<detail::AnyValue*>& values) {
        if constexpr (!std::is_void_v<T>) {
            std::vector<T> all;
            all.reserve(values.size());
            for (detail::AnyValue* value : values) {
                all.push_back(std::move(detail::unbox<T>(value)));
            }
            return all;
        }
    };
    return detail::join_futures(std::move(parts), collect);
}

/// The same for futures of any types: a future of the `std::tuple` of their values. Futures of `void` add
/// nothing to the tuple, and if there are no others the result is a `Future<void>`.
template <class... T>
auto when_all(Future<T>... futures) {
    typename detail::Parts<T...>::type parts;
    (parts.push_back(std::move(detail::FutureAccess::untyped(futures))), ...);
    return detail::join_futures(std::move(parts), [](const std::vector<detail::AnyValue*>& values) {
        return detail::take_all<T...>(values, std::index_sequence_for<T...>());
    });
}

}  // namespace oclpp
