// Waiting for events, and keeping failures away from drivers.
//
// Drivers hang, abort, lose callbacks or report success when a user event fails. So a command never waits for
// a user event itself, but for its gate: a second user event that always completes. The dependants then run
// their course like any others, and the dependency graph gives them their true status.
#include "event/event_state.hpp"

#include <fmt/core.h>

#include "deadline.hpp"
#include "event/watcher.hpp"
#include "queue/queue_state.hpp"
#include "registry.hpp"
#include "remote/link.hpp"
#include "workers.hpp"

namespace oclpp::internal {
namespace {

constexpr cl_int dropped_status = CL_INVALID_EVENT;

cl_int wait_for_handle(const ContextState& context, const core::Event& event) noexcept {
    try {
        across_link(context, core::wait_for_events, event);
        return CL_COMPLETE;
    } catch (const Error& error) {
        return error.status();
    }
}

}  // namespace

void throw_failure(Failure& failure, std::string_view consequence) {
    failure.seen = true;
    throw Error(failure.status, fmt::format("{}: {}", consequence, failure.origin));
}

EventState::EventState(QueueState& queue, core::Event handle, const char* operation)
    : Node(queue.context_state().event_graph_mutex),
      home_(queue.event_home()),
      handle_(std::move(handle)),
      sequence_(queue.last_sequence() + 1),
      operation_(operation) {}

EventState::EventState(std::shared_ptr<ContextState> context)
    : Node(context->event_graph_mutex),
      home_(std::make_shared<EventHome>(EventHome{std::move(context)})),
      handle_(core::create_user_event(home_->context->handle)),
      operation_("user event"),
      is_user_(true) {}

EventState::EventState(core::Event adopted, const Context& context)
    : Node(detail::Access::state(context).event_graph_mutex),
      home_(std::make_shared<EventHome>(EventHome{detail::Access::shared(context)})),
      handle_(std::move(adopted)),
      operation_("adopted event"),
      is_adopted_(true),
      is_user_(core::get_event_info(handle_, event_info::command_type) == CommandType::user),
      is_exposed_(true) {}

EventState::~EventState() {
    if (is_exposed_) Registry<EventState>::forget(handle_.raw());
    delete waiters_.load();
}

EventState::Waiters& EventState::waiters() {
    Waiters* found = waiters_;
    if (found) return *found;
    auto made = std::make_unique<Waiters>();
    return waiters_.compare_exchange_strong(found, made.get()) ? *made.release() : *found;
}

std::string EventState::origin() const {
    if (is_abandoned_) return "a user event was dropped before it was set";
    if (is_user_) return "a user event was set to fail";
    if (is_cut_off()) return fmt::format("the {} was cut off, because {}", operation_, lost_link());
    if (is_adopted_) return "the command of an adopted event failed";
    return fmt::format("the {} failed on '{}'", operation_, home_->device.name());
}

bool EventState::is_cut_off() const noexcept { return context()->is_remote && !is_user_ && link_is_lost(); }

cl_int EventState::own_status() noexcept { return is_cut_off() ? CL_DEVICE_NOT_AVAILABLE : driver_status(); }

cl_int EventState::driver_status() noexcept {
    if (!handle_) return CL_COMPLETE;
    if (is_user_ && !is_exposed_) return CL_SUBMITTED;
    const cl_int waited = outcome_of_wait_;
    try {
        const cl_int status = core::get_event_info(handle_, event_info::command_execution_status);
        return status < CL_COMPLETE || waited > CL_COMPLETE ? status : waited;
    } catch (const Error&) {
        return waited;  // Not knowing is no reason to call it ended: it may still use host memory.
    }
}

bool EventState::poll() {
    if (has_ended()) return true;
    flush();
    return advance() == nullptr;
}

void EventState::wait() {
    if (has_ended()) return;
    const BlockingScope blocking;
    // Asking first would only cost a call: a command that has ended is not waited for long.
    if (handle_) wait_in_driver();
    while (const auto running = advance()) of(*running).wait_in_driver();
}

void EventState::synchronise() {
    if (outcome_of_wait_ > CL_COMPLETE && handle_ && !is_user_ && has_succeeded() && !context()->is_remote)
        wait_in_driver();
}

void EventState::wait_in_driver() {
    if (is_user_) {
        watch_if_needed();
        Waiters& own = waiters();
        std::unique_lock lock(own.mutex);
        own.announced.wait(lock, [this] { return has_ended(); });
        return;
    }
    // Across a link a wait takes a thread, which costs more than asking.
    if (context()->is_remote && own_status() <= CL_COMPLETE) return;
    cl_int outcome = wait_for_handle(*context(), handle_);
    // Any other error is the wait's own, and the command may be running still.
    if (outcome != CL_COMPLETE && outcome != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        outcome = wait_for_handle(*context(), handle_);
    outcome_of_wait_ = outcome;
}

bool EventState::wait_for(std::chrono::duration<double> timeout) {
    if (poll()) return true;
    if (timeout <= timeout.zero()) return false;
    const BlockingScope blocking;
    watch_if_needed();
    Waiters& own = waiters();
    std::unique_lock lock(own.mutex);
    return own.announced.wait_until(lock, deadline_after(timeout), [this] { return has_ended(); });
}

void EventState::rethrow_failure() {
    if (const auto failure = known_failures().first) throw_failure(*failure, "the event did not complete");
}

cl_int EventState::status() {
    if (!poll()) return std::max<cl_int>(own_status(), CL_RUNNING);
    const auto failure = known_failures().first;
    if (!failure) return CL_COMPLETE;
    failure->seen = true;
    return failure->status;
}

void EventState::subscribe(detail::Function<void()> job) {
    if (!has_ended()) flush();
    {
        Waiters& own = waiters();
        const std::scoped_lock lock(own.mutex);
        if (!has_ended()) own.subscribers.push_back(std::exchange(job, nullptr));
    }
    if (job) {
        post(std::move(job));
    } else {
        watch_if_needed();
    }
}

void EventState::watch_if_needed() {
    {
        Waiters& own = waiters();
        const std::scoped_lock lock(own.mutex);
        own.is_awaited = true;
        // Only set_status() can end a user event whose handle never left us.
        if ((is_user_ && !is_exposed_) || std::exchange(own.is_watched, true)) return;
    }
    watch(pointer());
}

void EventState::announce_end() {
    Waiters& own = waiters();
    std::unique_lock lock(own.mutex);
    auto subscribers = std::exchange(own.subscribers, {});
    const bool opens_gate = std::exchange(own.gate_is_closed, false);
    lock.unlock();
    own.announced.notify_all();
    for (auto& job : subscribers) post(std::move(job));
    if (!opens_gate) return;

    // It counts as closed until the driver returns: Clover runs the commands behind it inside that call, and
    // those that other threads enqueue meanwhile still have to wait.
    const auto uncount = [](ContextState* context) { --context->closed_gates; };
    const std::unique_ptr<ContextState, decltype(uncount)> opening(context().get());
    if (opening->is_remote && link_is_lost()) return;
    try {
        core::set_user_event_status(own.gate, CL_COMPLETE);
    } catch (const Error&) {
        // Left closed, it would hold its queue for ever.
        core::set_user_event_status(own.gate, CL_COMPLETE);
    }
}

bool EventState::end_user_event(cl_int status) {
    if (is_exposed_) advance();  // It may have been set through its handle.
    if (!end_with(status)) return false;
    // The true status is ours already, so a driver that refuses it for the handle must not keep the gate
    // shut.
    std::exception_ptr refusal;
    try {
        core::set_user_event_status(handle_, status);
    } catch (const Error&) {
        refusal = std::current_exception();
    }
    announce_end();
    if (refusal) std::rethrow_exception(refusal);
    return true;
}

void EventState::set_status(cl_int status) {
    if (!is_user_) throw Error(CL_INVALID_EVENT, "only a user event can be set; make one with Event::user");
    if (!end_user_event(status)) throw Error(CL_INVALID_OPERATION, "the user event has been set already");
    this->status();  // Whoever fails an event knows of it.
}

void EventState::abandon() noexcept {
    if (has_ended()) return;
    try {
        is_abandoned_ = true;
        end_user_event(dropped_status);
    } catch (...) {
        detail::report_unreceived(std::current_exception());
    }
}

void EventState::flush() {
    if (is_user_ || is_flushed_ || is_cut_off()) return;
    if (is_adopted_) {
        // An event does not keep its queue, which may be gone once its commands have ended.
        if (own_status() <= CL_COMPLETE) return;
        if (const auto queue = core::get_event_info(handle_, event_info::command_queue))
            flush_unless_cut_off(*context(), queue);
    } else if (const auto queue = home_->queue.lock()) {  // Releasing a queue flushes it.
        queue->flush_through(sequence_);
    }
    is_flushed_ = true;
}

cl_event EventState::handle_to_wait_for() {
    if (!is_user_ && !(is_adopted_ && context()->platform.quirks.cannot_wait_for_failure))
        return handle_.raw();
    Waiters& own = waiters();
    {
        const std::scoped_lock lock(own.mutex);
        if (own.gate || has_ended()) return own.gate.raw();
        own.gate = core::create_user_event(home_->context->handle);
        own.gate_is_closed = true;
        ++home_->context->closed_gates;
    }
    watch_if_needed();
    return own.gate.raw();
}

cl_event EventState::expose() {
    if (!is_exposed_.exchange(true)) {
        Registry<EventState>::add(handle_.raw(), pointer());
        Waiters& own = waiters();
        std::unique_lock lock(own.mutex);
        const bool is_awaited = own.is_awaited;
        lock.unlock();
        if (is_awaited) watch_if_needed();
    }
    return handle_.raw();
}

}  // namespace oclpp::internal
