// Sequence numbers, flushing and failure reports of a queue.
#include "queue/queue_state.hpp"

#include <fmt/core.h>

#include "device/quiet_exit.hpp"
#include "registry.hpp"
#include "remote/link.hpp"

namespace oclpp::internal {

QueueState::QueueState(core::Queue queue)
    : handle(std::move(queue)),
      context(core::get_command_queue_info(handle, queue_info::context)),
      device(core::get_command_queue_info(handle, queue_info::device)),
      properties(core::get_command_queue_info(handle, queue_info::properties)),
      in_order(!has(properties, QueueProperties::out_of_order)),
      takes_turns(DeviceQuirks(device).commands_must_take_turns),
      ledger(in_order),
      context_state_(&detail::Access::state(context)) {
    if (has(properties, QueueProperties::on_device))
        throw Error(CL_INVALID_COMMAND_QUEUE,
                    "a Queue cannot be made from a queue on the device; use DeviceQueue");
}

QueueState::~QueueState() {
    Registry<QueueState>::forget(handle.raw());
    // Its events count on this, and the driver's own flush comes only with the last of all references.
    if (flushed_through_ == last_sequence_ || driver_is_closing()) return;
    try {
        flush();
    } catch (const Error&) {
        detail::report_unreceived(std::current_exception());
    }
}

const std::shared_ptr<const EventHome>& QueueState::event_home() {
    if (!event_home_) [[unlikely]]
        event_home_ =
            std::make_shared<EventHome>(EventHome{detail::Access::shared(context), weak_from_this(), device});
    return event_home_;
}

void QueueState::record(EventState::Pointer event, bool is_barrier) {
    last_sequence_.store(event->sequence(), std::memory_order_release);
    ledger.add(std::move(event), is_barrier);
}

void QueueState::flush_through(std::uint64_t sequence) {
    if (flushed_through_ < sequence) flush();
}

void QueueState::flush() {
    const std::uint64_t covered = last_sequence_;
    flush_unless_cut_off(*context_state_, handle);
    flushed_through_ = covered;  // A racing flush may set it back, which costs only another flush.
}

void QueueState::report_recorded_failure() {
    std::unique_lock lock(mutex);
    const auto failure = ledger.take_failure();
    if (ledger.is_blank()) has_records_.store(false, std::memory_order_release);
    lock.unlock();
    if (failure)
        throw_failure(*failure,
                      fmt::format("a command on the queue for '{}' did not complete", device.name()));
}

}  // namespace oclpp::internal
