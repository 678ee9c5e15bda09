// Chooses between OpenCL 1.2's markers and their older forms.
#include "queue/marker.hpp"

namespace oclpp::internal {

void enqueue_marker(const QueueState& queue, const WaitList& waits, EventOut out, bool is_barrier) {
    if (queue.context_state().platform.version >= Version{1, 2}) {
        (is_barrier ? core::enqueue_barrier_with_wait_list : core::enqueue_marker_with_wait_list)(
            queue.handle, waits, out);
        return;
    }
    core::enqueue_wait_for_events(queue.handle, waits);
    if (is_barrier) core::enqueue_barrier(queue.handle);
    if (out) core::enqueue_marker(queue.handle, out);
}

namespace {

void enqueue_marker_behind(const QueueState& queue, std::span<const cl_event> waits, EventOut out,
                           bool is_barrier) {
    if (!waits.empty() || queue.in_order) return enqueue_marker(queue, waits, out, is_barrier);
    // With no list, a marker would wait for all of an out-of-order queue.
    const core::Event done = core::create_user_event(queue.context_state().handle);
    core::set_user_event_status(done, CL_COMPLETE);
    enqueue_marker(queue, done, out, is_barrier);
}

}  // namespace

void enqueue_nothing(const QueueState& queue, std::span<const cl_event> waits, EventOut out) {
    if (out || (queue.in_order && !waits.empty())) enqueue_marker_behind(queue, waits, out, false);
}

Event submit_marker(QueueState& queue, const detail::Waits* waits, bool is_barrier) {
    detail::CommandOptions options;
    options.needs_event = true;
    if (waits) options.waits = *waits;
    const Submission command{.operation = is_barrier ? "barrier" : "marker",
                             .follows_all = waits == nullptr,
                             .is_barrier = is_barrier};
    return submit(queue, options, command, [&](const DriverCall& call) {
        if (waits) return enqueue_marker_behind(queue, call.waits, call.out, is_barrier);
        enqueue_marker(queue, {}, call.out, is_barrier);
    });
}

}  // namespace oclpp::internal
