// Futures that follow events, by polling until something has to wait in earnest.
#include <oclpp/event_future.hpp>

#include <oclpp/detail/waits.hpp>
#include <oclpp/when_all.hpp>

#include "event/event_state.hpp"
#include "future/future_state.hpp"

namespace oclpp {
namespace internal {
namespace {

class EventWork final : public PolledWork {
public:
    EventWork(EventState::Pointer event, detail::EventFinisher finish)
        : event_(std::move(event)), finish_(std::move(finish)) {}

    bool has_ended() override { return event_->poll(); }
    void wait() override { event_->wait(); }
    void subscribe(detail::Function<void()> job) override { event_->subscribe(std::move(job)); }

    FutureOutcome finish() override {
        const detail::EventFinisher finish = std::move(finish_);
        std::exception_ptr failure;
        try {
            event_->rethrow_failure();
        } catch (...) {
            failure = std::current_exception();
        }
        if (finish) {
            return FutureOutcome::of([&] { return finish(std::move(failure)); });
        }
        return failure ? FutureOutcome::failed(std::move(failure)) : FutureOutcome();
    }

private:
    const EventState::Pointer event_;
    detail::EventFinisher finish_;
};

detail::AnyFuture follow(EventState& event, detail::EventFinisher finish, HostMemory memory) {
    try {
        event.flush();  // the only step of polling and subscribing that can fail, and it is needed once
    } catch (const Error&) {
        event.wait();  // the command may be using memory that the caller is about to free
        throw;
    }
    // The state's own pointer: a copy of the user's would keep an unset user event from being dropped.
    auto work = std::make_shared<EventWork>(event.pointer(), std::move(finish));
    return detail::AnyFuture(std::make_shared<FutureState>(memory, std::move(work)));
}

Future<void> follow(EventState& event, HostMemory memory) {
    return detail::FutureAccess::typed<void>(follow(event, nullptr, memory));
}

}  // namespace
}  // namespace internal

detail::AnyFuture detail::follow_event(const Event& event, EventFinisher finish, HostMemory memory) {
    return internal::follow(Access::state(event), std::move(finish), memory);
}

Future<void> as_future(const Event& event, HostMemory memory) {
    return internal::follow(detail::Access::state(event), memory);
}

Future<void> as_future(const EventList& events) {
    // The few events that stand for the list, so that awaiting one that keeps growing stays cheap.
    detail::Frontier frontier = detail::Waits(events).frontier();
    frontier.compact();
    std::vector<Future<void>> parts;
    for (const auto& node : frontier.members()) {
        parts.push_back(internal::follow(internal::EventState::of(*node), HostMemory::owned));
    }
    return parts.size() == 1 ? std::move(parts.front()) : when_all(std::move(parts));
}

detail::FutureAwaiter<Future<void>> operator co_await(const Event & event) {
    return as_future(event).operator co_await();
}

detail::FutureAwaiter<Future<void>> operator co_await(const EventList & events) {
    return as_future(events).operator co_await();
}

}  // namespace oclpp
