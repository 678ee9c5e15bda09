// Markers and barriers, on every version of OpenCL.
#pragma once
#include "submit.hpp"

namespace oclpp::internal {

/// The driver call for a marker or barrier behind `waits`, or behind the whole queue if there are none.
void enqueue_marker(const QueueState& queue, const WaitList& waits, EventOut out, bool is_barrier);

/// The driver call for a command that does nothing but keep its place: after `waits`, and in order.
void enqueue_nothing(const QueueState& queue, std::span<const cl_event> waits, EventOut out);

/// A marker or barrier behind `waits`, or behind the whole queue if that is null.
Event submit_marker(QueueState& queue, const detail::Waits* waits, bool is_barrier);

}  // namespace oclpp::internal
