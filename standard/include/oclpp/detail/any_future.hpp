// The compiled, untyped future and promise that `Future<T>` and `Promise<T>` are thin shells over.
#pragma once

#include <coroutine>
#include <exception>
#include <type_traits>
#include <utility>
#include <vector>

#include <oclpp/core/function.hpp>
#include <oclpp/detail/light_std.hpp>
#include <oclpp/host_memory.hpp>

namespace oclpp {

namespace internal {
class FutureState;
}

namespace detail {

/// A future's value with its type hidden. A future of `void` has a null one.
class AnyValue {
public:
    AnyValue() = default;
    AnyValue(const AnyValue&) = delete;
    AnyValue& operator=(const AnyValue&) = delete;
    virtual ~AnyValue();
};
using AnyValuePtr = std::unique_ptr<AnyValue>;

template <class T>
struct TypedValue final : AnyValue {
    explicit TypedValue(T&& made) : value(std::move(made)) {}
    T value;
};

template <class T>
AnyValuePtr box_value(T value) {
    return AnyValuePtr(new TypedValue<T>(std::move(value)));
}

/// Calls `make` and boxes what it returns.
template <class F>
AnyValuePtr box_result(F&& make) {
    if constexpr (std::is_void_v<decltype(make())>) {
        make();
        return nullptr;
    } else {
        return box_value(make());
    }
}

template <class T>
std::add_lvalue_reference_t<T> unbox([[maybe_unused]] AnyValue* boxed) {
    if constexpr (!std::is_void_v<T>) {
        return static_cast<TypedValue<T>*>(boxed)->value;
    }
}

/// The receiving end. Every member but the test for emptiness throws an `Error` on an empty one.
class AnyFuture {
public:
    AnyFuture() noexcept = default;
    explicit AnyFuture(std::shared_ptr<internal::FutureState> state) noexcept;
    AnyFuture(AnyFuture&& other) noexcept;
    AnyFuture& operator=(AnyFuture&& other) noexcept;
    ~AnyFuture();

    static AnyFuture ready(AnyValuePtr value);
    static AnyFuture failed(std::exception_ptr error);
    /// Ends when all `parts` have, with the first one's failure or with what `collect` makes of their values.
    static AnyFuture all(std::vector<AnyFuture> parts,
                         Function<AnyValuePtr(const std::vector<AnyValue*>&)> collect);

    explicit operator bool() const noexcept { return state_ != nullptr; }
    bool is_ready() const;
    void wait() const;
    bool wait_for(std::chrono::duration<double> timeout) const;
    /// Waits, then gives the value, which this future keeps, or throws the failure.
    AnyValue* get() const;
    /// Like `is_ready`, but gives a device the moment that a short command takes.
    bool becomes_ready_soon() const;
    void resume_when_ready(std::coroutine_handle<> coroutine) const;
    /// Consumes this future. `step` and the value live until the future that `step` returns has ended.
    AnyFuture then(Function<AnyFuture(AnyValue*)> step);

    const std::shared_ptr<internal::FutureState>& state() const;

private:
    std::shared_ptr<internal::FutureState> state_;
};

/// The sending end.
class AnyPromise {
public:
    explicit AnyPromise(HostMemory memory);
    AnyPromise(AnyPromise&& other) noexcept;
    AnyPromise& operator=(AnyPromise&& other) noexcept;
    ~AnyPromise();

    AnyFuture future();
    void set_value(AnyValuePtr value);
    void set_failed(std::exception_ptr error);

private:
    std::shared_ptr<internal::FutureState> take_unset();

    std::shared_ptr<internal::FutureState> unset_;      // null once set
    std::shared_ptr<internal::FutureState> unclaimed_;  // null once the future was handed out
};

/// The part of a coroutine's promise that does not depend on its result's type.
class AnyCoroutine {
public:
    /// Destroys the frame before the future ends, so whoever waits finds the parameters gone too.
    struct Ending : std::suspend_always {
        template <class P>
        void await_suspend(std::coroutine_handle<P> frame) const noexcept {
            frame.promise().end(frame);
        }
    };

    std::suspend_never initial_suspend() const noexcept { return {}; }
    Ending final_suspend() const noexcept { return {}; }
    void unhandled_exception() noexcept { error_ = std::current_exception(); }

protected:
    AnyFuture future() { return promise_.future(); }
    void keep(AnyValuePtr value) noexcept { value_ = std::move(value); }

private:
    void end(std::coroutine_handle<> frame) noexcept;

    AnyPromise promise_{HostMemory::owned};
    AnyValuePtr value_;
    std::exception_ptr error_;
};

}  // namespace detail
}  // namespace oclpp
