// What a task declares about an argument: `split`, `reduce`, `in` and `out`.
#pragma once
#include <optional>

#include <oclpp/executor/array.hpp>

namespace oclpp {
namespace detail {

struct TaskArg;

/// How an array is to be divided, as it was declared.
struct SplitSpec {
    std::optional<std::size_t> part_len;
    std::size_t halo_before = 0;
    std::size_t halo_after = 0;
};

struct Reducer {
    std::vector<std::byte> identity;
    /// Sets `total[i] = op(total[i], next[i])` for so many elements.
    Function<void(std::byte* total, const std::byte* next, std::size_t len)> combine;
};

}  // namespace detail

/// An array of which each step touches one part; made by split().
class [[nodiscard]] Split {
public:
    /// Gives a part's length in elements outright; parts past the array's end are empty. For padded ranges.
    template <detail::Integer Len>
    Split part_len(Len len) const {
        Split changed = *this;
        changed.spec_.part_len = detail::to_size(len);
        return changed;
    }
    /// A step also reads so many parts on each side of its own. An Error for an array that is written.
    template <detail::Integer Parts>
    Split halo(Parts parts) const {
        return halo(parts, parts);
    }
    /// A step also reads so many parts before its own, and so many after.
    template <detail::Integer Before, detail::Integer After>
    Split halo(Before before, After after) const {
        Split changed = *this;
        changed.spec_.halo_before = detail::to_size(before);
        changed.spec_.halo_after = detail::to_size(after);
        return changed;
    }

private:
    explicit Split(detail::AnyArray array) : array_(std::move(array)) {}
    template <Element T>
    friend Split split(const Array<T>& array);
    friend detail::TaskArg;

    detail::AnyArray array_;
    detail::SplitSpec spec_;
};

/// Declares that the work-items whose global id in the range's last dimension is `i` touch only the `i`-th
/// equal part of `array`. Reaching outside what was declared is your error.
template <Element T>
Split split(const Array<T>& array) {
    return Split(detail::ArrayAccess::untyped(array));
}

/// An array that is combined from a copy for each share; made by reduce().
class [[nodiscard]] Reduction {
private:
    Reduction(detail::AnyArray array, detail::Reducer reducer)
        : array_(std::move(array)), reducer_(std::make_shared<detail::Reducer>(std::move(reducer))) {}
    template <Element T, class Op>
    friend Reduction reduce(const Array<T>& array, const std::type_identity_t<T>& identity, Op op);
    friend detail::TaskArg;

    detail::AnyArray array_;
    std::shared_ptr<const detail::Reducer> reducer_;
};

/// Gives each share a copy of `array` that is filled with `identity`. The copies are combined on the host by
/// `op(T, T)`, element by element and in the order of the shares, and replace what the array held. The
/// kernel may index it by `get_group_id`, which counts within the share.
template <Element T, class Op>
Reduction reduce(const Array<T>& array, const std::type_identity_t<T>& identity, Op op) {
    const auto combine = [op = std::move(op)](std::byte* total_bytes, const std::byte* next_bytes,
                                              std::size_t len) {
        T* const total = reinterpret_cast<T*>(total_bytes);
        const T* const next = reinterpret_cast<const T*>(next_bytes);
        for (std::size_t i = 0; i < len; ++i) total[i] = static_cast<T>(op(total[i], next[i]));
    };
    const auto bytes = detail::bytes_of(identity);
    return {detail::ArrayAccess::untyped(array), {{bytes.begin(), bytes.end()}, combine}};
}

namespace detail {

/// Refers to a named object, and holds a temporary one.
template <class X>
class Wrapped : NotAValue {
public:
    explicit Wrapped(X&& value) : value_(std::forward<X>(value)) {}

    /// What it wraps.
    const X& get() const& noexcept { return value_; }
    /// What it wraps: to be moved from, if that was a temporary.
    X&& get() && noexcept { return std::forward<X>(value_); }

private:
    X value_;
};

}  // namespace detail

/// An argument that is only read; made by in().
template <class X>
class [[nodiscard]] In : public detail::Wrapped<X> {
    using detail::Wrapped<X>::Wrapped;
};

/// An argument that is written whole; made by out().
template <class X>
class [[nodiscard]] Out : public detail::Wrapped<X> {
    using detail::Wrapped<X>::Wrapped;
};

/// Declares that the kernel only reads `x`, even though its parameter is not `const`.
template <class X>
In<X> in(X&& x) {
    return In<X>(std::forward<X>(x));
}

/// Declares that the kernel writes all of `x`, or of its part of a split(), and reads none of it first. So it
/// is never uploaded.
template <class X>
Out<X> out(X&& x) {
    return Out<X>(std::forward<X>(x));
}

namespace detail {

enum class Direction : std::uint8_t { from_signature, in, out };

/// What `in` and `out` can wrap in a task: an array, a split one, or a memory object of the standard tier.
template <class X>
concept TaskData = std::is_same_v<X, Split> || std::is_same_v<X, Array<typename X::value_type>> ||
                   (std::is_convertible_v<X, KernelArg> && !Element<X>);

/// Anything that a task can be given. It has either an array or a value.
struct TaskArg {
    template <std::convertible_to<KernelArg> X>
    TaskArg(const X& x) : value(x) {}
    template <Element T>
    TaskArg(const Array<T>& whole) : array(ArrayAccess::untyped(whole)) {}
    TaskArg(const Split& divided) : array(divided.array_), split(divided.spec_) {}
    TaskArg(const Reduction& reduced) : array(reduced.array_), reducer(reduced.reducer_) {}
    template <class X>
        requires TaskData<std::remove_cvref_t<X>>
    TaskArg(const In<X>& wrapped) : TaskArg(wrapped.get()) {
        direction = Direction::in;
    }
    template <class X>
        requires TaskData<std::remove_cvref_t<X>>
    TaskArg(const Out<X>& wrapped) : TaskArg(wrapped.get()) {
        direction = Direction::out;
    }

    KernelArg value;
    AnyArray array;
    Direction direction = Direction::from_signature;
    std::optional<SplitSpec> split;
    std::shared_ptr<const Reducer> reducer;
};

}  // namespace detail
}  // namespace oclpp
