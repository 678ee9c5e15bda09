// Lets one setter take `n`, `{w, h}` or a Dims, and also `(w, h)` and `(w, h, d)`.
#pragma once
#include <oclpp/core/dims.hpp>

namespace oclpp::detail {

[[noreturn]] void throw_dims_with_more(const Dims& first);

template <Integer... Sizes>
    requires(sizeof...(Sizes) <= 2)
Dims join(const Dims& first, Sizes... more) {
    if constexpr (sizeof...(Sizes) == 0) {
        return first;
    } else {
        if (first.rank() != 1) throw_dims_with_more(first);
        return {first[0], more...};
    }
}

}  // namespace oclpp::detail
