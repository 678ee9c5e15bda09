// Futures of events, and `co_await` on events and lists of them.
#pragma once

#include <exception>
#include <type_traits>
#include <utility>

#include <oclpp/future.hpp>

namespace oclpp {

class Event;
class EventList;

namespace detail {

/// Makes a future's value once its event has ended. It is given the event's failure, or null.
using EventFinisher = Function<AnyValuePtr(std::exception_ptr)>;

/// Without a finisher, the future is of `void`.
AnyFuture follow_event(const Event& event, EventFinisher finish, HostMemory memory);

template <class F>
auto finish_event(F& finish, std::exception_ptr failure) {
    if constexpr (std::is_invocable_v<F&>) {
        if (failure) {
            std::rethrow_exception(std::move(failure));
        }
        return finish();
    } else {
        return finish(std::move(failure));
    }
}

}  // namespace detail

/// A future that ends when `event` does, with its failure if it fails. Flushes the event's queue. No driver
/// callback is set unless something has to wait for more than a moment. An empty event is an `Error`.
Future<void> as_future(const Event& event, HostMemory memory = HostMemory::owned);

/// The same, with what `finish()` returns or throws. It is called once, after the event has succeeded, by the
/// first thread to notice: one that asks, awaits or drops the future, or one of the library's. So it should
/// be short, and nothing but this future should depend on it. What it captures lives until the event has
/// ended. A `finish(std::exception_ptr)` is called after a failure too, with that failure in place of null.
template <class F>
auto as_future(const Event& event, F finish, HostMemory memory = HostMemory::owned) {
    using Result = decltype(detail::finish_event(finish, nullptr));
    auto untyped = [finish = std::move(finish)](std::exception_ptr failure) mutable {
        return detail::box_result([&] { return detail::finish_event(finish, std::move(failure)); });
    };
    return detail::FutureAccess::typed<Result>(detail::follow_event(event, std::move(untyped), memory));
}

/// A future that ends when all the events now in the list have, with a failure if any of them fails.
Future<void> as_future(const EventList& events);

/// Waits for the event without blocking a thread, and throws its failure.
detail::FutureAwaiter<Future<void>> operator co_await(const Event & event);

/// Waits for all the events without blocking a thread, and throws a failure if there is one.
detail::FutureAwaiter<Future<void>> operator co_await(const EventList & events);

}  // namespace oclpp
