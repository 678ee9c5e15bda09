// The public face of an event.
#include <ostream>

#include <fmt/core.h>

#include "event/event_state.hpp"
#include "queue/queue_state.hpp"
#include "registry.hpp"

namespace oclpp {

using internal::EventState;

Event::Event(core::Event event) {
    if (!event) return;
    state_ = internal::Registry<EventState>::find_or_make(event.raw(), [&] {
        const Context context(core::get_event_info(event, event_info::context));
        return std::make_shared<EventState>(std::move(event), context);
    });
}

Event Event::user(const Context& context) {
    // The user's copies have a count of their own, apart from the commands that wait for the event.
    auto state = std::make_shared<EventState>(detail::Access::shared(context));
    EventState* const address = state.get();
    return detail::Access::make<Event>(EventState::Pointer(
        address,
        [state = std::move(state)](EventState*) mutable { std::exchange(state, nullptr)->abandon(); }));
}

void Event::set_complete() const { state().set_status(CL_COMPLETE); }

void Event::set_failed(cl_int status) const {
    if (status >= 0)
        throw Error(CL_INVALID_VALUE,
                    fmt::format("set_failed needs a negative status, but was given {}", status));
    state().set_status(status);
}

cl_int Event::status() const { return state().status(); }

bool Event::is_complete() const {
    if (!state().poll()) return false;
    state().rethrow_failure();
    return true;
}

void Event::wait_for() const {
    state().wait();
    state().synchronise();
    state().rethrow_failure();
}

bool Event::wait_for(std::chrono::duration<double> timeout) const {
    if (!state().wait_for(timeout)) return false;
    wait_for();
    return true;
}

void Event::set_callback(detail::Function<void(cl_int)> callback) const {
    EventState& event = state();
    if (!callback) throw Error(CL_INVALID_VALUE, "an event's callback must not be null");
    event.flush();  // All that can fail comes before finish() is told to expect the callback.
    auto queue = event.queue();
    const std::uint64_t ticket = queue ? queue->callbacks.expect(event.sequence()) : 0;
    event.subscribe([event = event.pointer(), queue = std::move(queue), ticket,
                     callback = std::move(callback)]() mutable {
        const cl_int status = std::exchange(event, nullptr)->status();
        if (queue) {
            queue->callbacks.run(ticket, std::move(callback), status);
        } else {
            internal::CallbackTally untracked;
            untracked.run(untracked.expect(0), std::move(callback), status);
        }
    });
}

EventTimes Event::times() const {
    wait_for();
    const core::Event& last = state().handle();
    const core::Event& first = state().first_handle ? state().first_handle : last;
    const auto stamp = [](const core::Event& event, auto key) {
        return std::chrono::nanoseconds(core::get_event_profiling_info(event, key));
    };
    try {
        // A trace turns the driver's profiling on, which must not change what the program does.
        if (const auto queue = state().queue(); queue && !has(queue->properties, QueueProperties::profiling))
            throw Error(CL_PROFILING_INFO_NOT_AVAILABLE, "profiling is off");
        // A read across a link ends in a marker, for which PoCL-Remote 6.0 gives no true time.
        const auto ended = std::max(stamp(first, profiling_info::end), stamp(last, profiling_info::end));
        return {stamp(first, profiling_info::queued), stamp(first, profiling_info::submit),
                stamp(first, profiling_info::start), ended};
    } catch (const Error& error) {
        if (error.status() != CL_PROFILING_INFO_NOT_AVAILABLE) throw;
        throw Error(error.status(),
                    state().is_user_event()
                        ? "a user event has no times"
                        : "the event has no times, because profiling is off: make its queue with "
                          "QueueProperties::profiling");
    }
}

std::chrono::nanoseconds Event::duration() const {
    const EventTimes stamps = times();
    return stamps.ended - stamps.started;
}

Context Event::context() const { return detail::Access::make<Context>(state().context()); }

cl_event Event::raw() const {
    if (!state_) return nullptr;
    // So that an Event made from the handle counts among the user's copies.
    if (state_->is_user_event()) internal::Registry<EventState>::add(state_->handle().raw(), state_);
    return state_->expose();
}

std::ostream& operator<<(std::ostream& out, const Event& event) {
    if (!event) return out << "empty Event";
    const cl_int status = event.status();
    out << "Event (" << detail::Access::state(event).operation() << ", ";
    if (status < CL_COMPLETE) return out << "failed: " << status_name(status) << ')';
    return out << static_cast<ExecutionStatus>(status) << ')';
}

}  // namespace oclpp
