// The two ends of a future, and the end of a coroutine.
#include <oclpp/detail/any_future.hpp>

#include <algorithm>

#include <oclpp/core/error.hpp>
#include <oclpp/future.hpp>

#include "deadline.hpp"
#include "future/future_state.hpp"

namespace oclpp {

Future<void> ready_future() { return detail::FutureAccess::typed<void>(detail::AnyFuture::ready(nullptr)); }

namespace detail {

AnyValue::~AnyValue() = default;

AnyFuture::AnyFuture(std::shared_ptr<internal::FutureState> state) noexcept : state_(std::move(state)) {}

AnyFuture::AnyFuture(AnyFuture&& other) noexcept = default;

AnyFuture& AnyFuture::operator=(AnyFuture&& other) noexcept {
    AnyFuture dropped(std::move(other));
    state_.swap(dropped.state_);
    return *this;
}

AnyFuture::~AnyFuture() {
    if (state_) {
        state_->abandon();
    }
}

AnyFuture AnyFuture::ready(AnyValuePtr value) {
    AnyPromise promise(HostMemory::owned);
    promise.set_value(std::move(value));
    return promise.future();
}

AnyFuture AnyFuture::failed(std::exception_ptr error) {
    AnyPromise promise(HostMemory::owned);
    promise.set_failed(std::move(error));
    return promise.future();
}

const std::shared_ptr<internal::FutureState>& AnyFuture::state() const {
    if (!state_) {
        throw Error(CL_INVALID_OPERATION,
                    "this Future is empty: it was never assigned, was moved from, or was consumed by then(), "
                    "when_all() or get() on an rvalue");
    }
    return state_;
}

bool AnyFuture::is_ready() const { return state()->is_ready(); }

bool AnyFuture::becomes_ready_soon() const { return state()->becomes_ready_soon(); }

void AnyFuture::wait() const { state()->wait(); }

bool AnyFuture::wait_for(std::chrono::duration<double> timeout) const {
    return state()->wait_until(internal::deadline_after(timeout));
}

AnyValue* AnyFuture::get() const {
    state()->expect_failure_seen();
    state_->wait();
    const internal::FutureOutcome& outcome = state_->outcome();
    if (outcome.failure) {
        outcome.failure->rethrow();
    }
    return outcome.value.get();
}

void AnyFuture::resume_when_ready(std::coroutine_handle<> coroutine) const {
    state()->expect_failure_seen();
    state_->on_ready([coroutine] { coroutine.resume(); });
}

AnyPromise::AnyPromise(HostMemory memory)
    : unset_(std::make_shared<internal::FutureState>(memory)), unclaimed_(unset_) {}

AnyPromise::AnyPromise(AnyPromise&& other) noexcept = default;

AnyPromise& AnyPromise::operator=(AnyPromise&& other) noexcept {
    AnyPromise dropped(std::move(other));
    unset_.swap(dropped.unset_);
    unclaimed_.swap(dropped.unclaimed_);
    return *this;
}

AnyPromise::~AnyPromise() {
    if (unset_ && !unclaimed_) {
        unset_->settle(internal::FutureOutcome::failed(std::make_exception_ptr(
            Error(CL_INVALID_OPERATION, "a Promise was dropped before set_value() or set_failed()"))));
    }
}

AnyFuture AnyPromise::future() {
    if (!unclaimed_) {
        throw Error(CL_INVALID_OPERATION, "this Promise has already given its future, or was moved from");
    }
    return AnyFuture(std::move(unclaimed_));
}

std::shared_ptr<internal::FutureState> AnyPromise::take_unset() {
    if (!unset_) {
        throw Error(CL_INVALID_OPERATION, "this Promise has already been set, or was moved from");
    }
    return std::move(unset_);
}

void AnyPromise::set_value(AnyValuePtr value) { take_unset()->settle({.value = std::move(value)}); }

void AnyPromise::set_failed(std::exception_ptr error) {
    if (!error) {
        throw Error(CL_INVALID_VALUE, "a future cannot fail with a null exception_ptr");
    }
    take_unset()->settle(internal::FutureOutcome::failed(std::move(error)));
}

void AnyCoroutine::end(std::coroutine_handle<> frame) noexcept {
    AnyPromise promise = std::move(promise_);
    AnyValuePtr value = std::move(value_);
    std::exception_ptr error = std::move(error_);
    frame.destroy();
    if (error) {
        promise.set_failed(std::move(error));
    } else {
        promise.set_value(std::move(value));
    }
}

}  // namespace detail
}  // namespace oclpp
