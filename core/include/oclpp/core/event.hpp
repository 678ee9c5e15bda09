// Waiting for events, user events and event callbacks.
#pragma once

#include <oclpp/core/flags.hpp>
#include <oclpp/core/function.hpp>
#include <oclpp/core/handle.hpp>
#include <oclpp/core/wait_list.hpp>

namespace oclpp::core {

/// Waits for `events`, which share a context. With none it returns at once.
void wait_for_events(const WaitList& events);

/// An event that completes when `set_user_event_status` says so.
Event create_user_event(const Context& context);

/// Ends a user event, once: with `CL_COMPLETE`, or with a negative status to fail it.
void set_user_event_status(const Event& event, cl_int status);

/// Calls `callback` with the event's status once it reaches `stage` or fails. It runs on a thread of the
/// driver's, or inside this call, and must not wait for OpenCL. Some drivers never call it after a failure.
void set_event_callback(const Event& event, ExecutionStatus stage,
                        detail::Function<void(cl_int status)> callback);

}  // namespace oclpp::core
