// Array: an executor's data, which is moved to whichever device needs it.
#pragma once
#include <vector>

#include <oclpp/executor/any_array.hpp>

namespace oclpp {

template <Element T>
class Array;

namespace detail {

/// Converts between typed and untyped arrays.
struct ArrayAccess {
    template <Element T>
    static Array<T> typed(AnyArray untyped) {
        Array<T> array;
        array.state_ = std::move(untyped);
        return array;
    }
    /// Throws if the array is empty.
    template <Element T>
    static const AnyArray& untyped(const Array<T>& array) {
        array.state_.state();
        return array.state_;
    }
};

/// Whether `f` only reads. A generic lambda cannot be asked, since its body might not compile.
template <class F, class T>
concept TakesConstSpan =
    (std::is_pointer_v<F> || requires { &F::operator(); }) && std::is_invocable_v<F&, std::span<const T>>;

/// Calls `f`, and waits for the future if it gives one.
template <class F, class... Args>
auto call_to_end(F& f, Args... args) {
    using Result = decltype(f(args...));
    if constexpr (std::is_same_v<Result, typename Unwrapped<Result>::type>) {
        return f(args...).get();
    } else {
        return f(args...);
    }
}

}  // namespace detail

/// An array of `T` from Executor::create_array(). It knows which of its parts are current on which device.
/// Copies share it, and many threads may use it. Each operation takes its turn among the tasks that use the
/// array, and fails if the array is failed: a task that wrote it failed, and it was not written whole since.
template <Element T>
class Array {
public:
    /// The type of its elements.
    using value_type = T;

    /// An empty object, which is not the same as an array of length 0. Using it is an Error.
    Array() = default;
    /// False for a default-constructed or moved-from array.
    explicit operator bool() const noexcept { return static_cast<bool>(state_); }
    /// Whether both are the same array.
    bool operator==(const Array&) const noexcept = default;

    /// The number of elements.
    std::size_t len() const { return state_.len(); }
    /// The number of elements.
    std::size_t size() const { return len(); }

    /// Waits for its turn, and gives the elements.
    [[nodiscard]] std::vector<T> to_vector() const {
        std::vector<T> values(len());
        state_.read(std::as_writable_bytes(std::span(values)));
        return values;
    }
    /// All the elements.
    [[nodiscard]] Future<std::vector<T>> read_async() const { return read_async(0, len()); }
    /// `len` elements from `offset` on. An Error if they run past the end.
    [[nodiscard]] Future<std::vector<T>> read_async(std::size_t offset, std::size_t len) const {
        state_.check_read(offset, len);
        auto values = detail::box_value(std::vector<T>(len));
        const auto bytes = std::as_writable_bytes(std::span(detail::unbox<std::vector<T>>(values.get())));
        return detail::FutureAccess::typed<std::vector<T>>(
            state_.read_async(offset, bytes, std::move(values)));
    }
    /// Replaces the elements with those of `host`, which must be as long. A temporary container is taken
    /// over; anything else is borrowed, so that dropping the future waits.
    template <HostRangeOf<T> R>
    Future<void> write_async(R&& host) const {
        return detail::FutureAccess::typed<void>(
            state_.write_async(detail::HostData::of(std::forward<R>(host))));
    }
    /// Sets every element to `value`, which moves no data.
    Future<void> fill_async(const T& value) const {
        return detail::FutureAccess::typed<void>(state_.fill_async(detail::bytes_of(value)));
    }
    /// Copies the elements, each where it lies, to an equally long array of the same executor.
    Future<void> copy_async(const Array& destination) const {
        return detail::FutureAccess::typed<void>(state_.copy_async(destination.state_));
    }

    /// Calls `f(std::span<T>)` on one of the library's threads, and gives what it returns or throws. An `f`
    /// that takes a `std::span<const T>` only reads, so the devices keep their copies. It must not wait for
    /// later work on this array.
    template <class F>
    auto on_host(F f) const {
        using Seen = std::conditional_t<detail::TakesConstSpan<F, T>, const T, T>;
        using Result = decltype(detail::call_to_end(f, std::span<Seen>()));
        auto visit = [f = std::move(f)](std::span<std::byte> bytes) mutable {
            const std::span elements(reinterpret_cast<Seen*>(bytes.data()), bytes.size() / sizeof(T));
            return detail::box_result([&] { return detail::call_to_end(f, elements); });
        };
        return detail::FutureAccess::typed<Result>(state_.on_host(std::move(visit), !std::is_const_v<Seen>));
    }

    /// Calls `f(Buffer<T>, Queue)` on one of the library's threads, with the whole array on one of the
    /// executor's devices, for other libraries to read and write. The turn ends when the commands that `f`
    /// put on that queue have. The buffer is valid only until then.
    template <class F>
    auto on_device(const Device& device, F f) const {
        using Result = decltype(detail::call_to_end(f, Buffer<T>(), Queue()));
        auto visit = [f = std::move(f)](const Buffer<std::byte>& bytes, const Queue& queue) mutable {
            return detail::box_result([&] { return detail::call_to_end(f, bytes.reinterpret<T>(), queue); });
        };
        return detail::FutureAccess::typed<Result>(state_.on_device(device, std::move(visit)));
    }

private:
    friend detail::ArrayAccess;
    detail::AnyArray state_;
};

}  // namespace oclpp
