// `Future<T>`, the one asynchronous type, and the ways to make one without a device.
#pragma once

#include <coroutine>
#include <exception>
#include <type_traits>
#include <utility>

#include <oclpp/detail/any_future.hpp>
#include <oclpp/detail/light_std.hpp>

namespace oclpp {

template <class T>
class Future;

namespace detail {

template <class T>
struct Coroutine;
template <class Held>
class FutureAwaiter;

/// Converts between typed and untyped futures.
struct FutureAccess {
    template <class T>
    static Future<T> typed(AnyFuture future) noexcept {
        return Future<T>(std::move(future));
    }
    template <class F>
    static auto& untyped(F& future) noexcept {
        return future.future_;
    }
};

/// `Future<R>`, or `R` itself if that is a future already.
template <class R>
struct Unwrapped {
    using type = Future<R>;
};
template <class T>
struct Unwrapped<Future<T>> {
    using type = Future<T>;
};

/// Calls a continuation with the value, which it may take by value or by any kind of reference.
template <class T, class F>
auto continue_with(F& f, [[maybe_unused]] AnyValue* value) {
    if constexpr (std::is_void_v<T>) {
        return f();
    } else if constexpr (std::is_invocable_v<F&, T>) {
        return f(std::move(unbox<T>(value)));
    } else {
        return f(unbox<T>(value));
    }
}

}  // namespace detail

/// The value or failure of work that is under way, and the return type of a coroutine, which starts at once.
///
/// Dropping a future never cancels the work, and waits only if the work borrows host memory. A failure that
/// nobody saw goes to the error handler. Several threads may wait on one future. Using an empty one (made by
/// default, moved from or consumed) is an `Error`.
template <class T>
class Future {
    static_assert(!std::is_reference_v<T>, "a Future holds a value: use a pointer in place of a reference");

public:
    /// What `get()` gives.
    using value_type = T;
    /// Lets a coroutine return a `Future`.
    using promise_type = detail::Coroutine<T>;

    /// An empty future.
    Future() noexcept = default;

    /// Whether this future is not empty.
    explicit operator bool() const noexcept { return static_cast<bool>(future_); }

    /// Whether the work has ended, well or not.
    bool is_ready() const { return future_.is_ready(); }

    /// Blocks until the work has ended. Only `get()` and `co_await` throw its failure.
    void wait() const { future_.wait(); }

    /// Blocks for at most `timeout`, and tells whether the work has ended.
    bool wait_for(std::chrono::duration<double> timeout) const { return future_.wait_for(timeout); }

    /// Blocks until `deadline` at the latest, and tells whether the work has ended.
    template <class Clock, class Duration>
    bool wait_until(std::chrono::time_point<Clock, Duration> deadline) const {
        using Seconds = std::chrono::duration<double>;
        return wait_for(Seconds(deadline.time_since_epoch()) - Seconds(Clock::now().time_since_epoch()));
    }

    /// Waits, then gives the value, which stays in the future, or throws the failure. May be repeated.
    std::add_lvalue_reference_t<T> get() & { return detail::unbox<T>(future_.get()); }
    /// The same for a constant future.
    decltype(auto) get() const& {
        using Constant = std::conditional_t<std::is_void_v<T>, void, std::add_lvalue_reference_t<const T>>;
        return static_cast<Constant>(detail::unbox<T>(future_.get()));
    }

    /// Waits, then moves the value out or throws the failure. Consumes the future.
    T get() && {
        const detail::AnyFuture consumed = std::move(future_);
        return static_cast<std::add_rvalue_reference_t<T>>(detail::unbox<T>(consumed.get()));
    }

    /// Consumes this future, and gives that of `f(value)`, which runs on one of the library's threads. A
    /// failure skips `f` and is passed on. If `f` returns a future, the result is that future's, and `f` and
    /// the value stay alive until it has ended.
    template <class F>
    auto then(F f) {
        using Result = decltype(detail::continue_with<T>(f, nullptr));
        using Next = typename detail::Unwrapped<Result>::type;
        auto step = [f = std::move(f)](detail::AnyValue* value) mutable {
            const auto call = [&] { return detail::continue_with<T>(f, value); };
            if constexpr (std::is_same_v<Result, Next>) {
                Next inner = call();
                return std::move(detail::FutureAccess::untyped(inner));
            } else {
                return detail::AnyFuture::ready(detail::box_result(call));
            }
        };
        return detail::FutureAccess::typed<typename Next::value_type>(future_.then(std::move(step)));
    }

    /// As `get()`. A coroutine that has to wait goes on on one of the library's threads.
    auto operator co_await() & { return detail::FutureAwaiter<Future&>(*this); }
    /// The same for a constant future.
    auto operator co_await() const& { return detail::FutureAwaiter<const Future&>(*this); }
    /// The same, consuming the future.
    auto operator co_await() && { return detail::FutureAwaiter<Future>(std::move(*this)); }

private:
    friend detail::FutureAccess;
    explicit Future(detail::AnyFuture future) noexcept : future_(std::move(future)) {}

    detail::AnyFuture future_;
};

/// The sending end of a `Future<T>`, for work of your own. Dropped unset, it fails its future. Setting it
/// never runs a continuation on the calling thread; setting it twice is an `Error`.
template <class T>
class Promise {
public:
    /// A promise of work that borrows no host memory.
    Promise() : Promise(HostMemory::owned) {}
    /// With `HostMemory::borrowed`, dropping the future waits until the promise is set or dropped.
    explicit Promise(HostMemory memory) : promise_(memory) {}

    /// The future, once: a second call is an `Error`.
    Future<T> future() { return detail::FutureAccess::typed<T>(promise_.future()); }

    /// Ends the future with `value`.
    template <class U = T>
        requires std::is_convertible_v<U, T>
    void set_value(U&& value) {
        promise_.set_value(detail::box_value<T>(std::forward<U>(value)));
    }

    /// Ends a future of `void`.
    void set_value()
        requires std::is_void_v<T>
    {
        promise_.set_value(nullptr);
    }

    /// Ends the future with `error`, which must not be null.
    void set_failed(std::exception_ptr error) { promise_.set_failed(std::move(error)); }

private:
    detail::AnyPromise promise_;
};

/// A future that already holds `value`.
template <class T>
Future<T> ready_future(T value) {
    return detail::FutureAccess::typed<T>(detail::AnyFuture::ready(detail::box_value(std::move(value))));
}

/// A future of `void` that has already ended.
Future<void> ready_future();

/// A future that has already failed with `error`, which must not be null.
template <class T = void>
Future<T> failed_future(std::exception_ptr error) {
    return detail::FutureAccess::typed<T>(detail::AnyFuture::failed(std::move(error)));
}

/// Runs `f()` on one of the library's threads, where it may block. A future that it returns is unwrapped.
template <class F>
auto run_async(F f) {
    return ready_future().then(std::move(f));
}

namespace detail {

/// Awaits a future that it refers to or, if `Held` is no reference, owns.
template <class Held>
class FutureAwaiter {
public:
    explicit FutureAwaiter(Held&& future) noexcept : future_(std::forward<Held>(future)) {}

    bool await_ready() const { return FutureAccess::untyped(future_).becomes_ready_soon(); }
    void await_suspend(std::coroutine_handle<> coroutine) const {
        FutureAccess::untyped(future_).resume_when_ready(coroutine);
    }
    decltype(auto) await_resume() { return std::forward<Held>(future_).get(); }

private:
    Held future_;
};

template <class T>
struct Coroutine : AnyCoroutine {
    Future<T> get_return_object() { return FutureAccess::typed<T>(future()); }
    void return_value(T value) { keep(box_value(std::move(value))); }
};

template <>
struct Coroutine<void> : AnyCoroutine {
    Future<void> get_return_object() { return FutureAccess::typed<void>(future()); }
    void return_void() const noexcept {}
};

}  // namespace detail
}  // namespace oclpp
