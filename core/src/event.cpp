// Waits, user events and event callbacks.
#include <oclpp/core/event.hpp>

#include "arguments.hpp"
#include "callback.hpp"
#include "enqueue.hpp"

namespace oclpp::core {

void wait_for_events(const WaitList& events) {
    const internal::RawWaits waits(events);
    if (waits.count() != 0) internal::check(clWaitForEvents(waits.count(), waits.data()), __func__);
}

Event create_user_event(const Context& context) {
    auto* const raw = internal::live(__func__, context);
    return internal::create<Event>(__func__, [&](cl_int* status) { return clCreateUserEvent(raw, status); });
}

void set_user_event_status(const Event& event, cl_int status) {
    if (status > CL_COMPLETE) {
        internal::refuse(CL_INVALID_VALUE, __func__, "the status must be CL_COMPLETE or negative, but is {}",
                         status);
    }
    const cl_int result = clSetUserEventStatus(internal::live(__func__, event), status);
    // Clover (Mesa 22.3) fails the event as asked, and then reports the failure of its dependants.
    if (status < CL_COMPLETE && result == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) return;
    internal::check(result, __func__, [](cl_int failure) {
        if (failure == CL_INVALID_EVENT) return "it is not a user event";
        return failure == CL_INVALID_OPERATION ? "the status has been set before" : "";
    });
}

void set_event_callback(const Event& event, ExecutionStatus stage, detail::Function<void(cl_int)> callback) {
    auto* const raw = internal::live(__func__, event);
    const auto attach = [&](void* data) {
        const auto notify = [](cl_event, cl_int status, void* own) {
            internal::call_once<void(cl_int)>(own, status);
        };
        return clSetEventCallback(raw, internal::bits(stage), notify, data);
    };
    internal::check(internal::hand_over(__func__, callback, attach), __func__);
}

}  // namespace oclpp::core
