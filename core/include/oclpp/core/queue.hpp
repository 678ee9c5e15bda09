// Making command queues, and ordering the commands in them.
#pragma once

#include <oclpp/core/event_out.hpp>
#include <oclpp/core/flags.hpp>
#include <oclpp/core/handle.hpp>
#include <oclpp/core/property.hpp>
#include <oclpp/core/wait_list.hpp>

namespace oclpp::core {

/// A queue on the host for `device`. Works on every version.
Queue create_command_queue(const Context& context, const Device& device, QueueProperties properties = {});

/// A queue from a property list (OpenCL 2.0). One that is `on_device` needs `Feature::device_queues`.
Queue create_command_queue_with_properties(const Context& context, const Device& device,
                                           const Properties& properties = {});

/// Makes `queue` the one that kernels on `device` enqueue to by default (OpenCL 2.1,
/// `Feature::device_queues`).
void set_default_device_command_queue(const Context& context, const Device& device, const Queue& queue);

/// Turns properties on or off, and returns those before. OpenCL 1.1 dropped this, and few drivers still have
/// it.
QueueProperties set_command_queue_property(const Queue& queue, QueueProperties properties, bool enable);

/// Sends the queue's commands to the device.
void flush(const Queue& queue);

/// Waits for all of the queue's commands.
void finish(const Queue& queue);

/// A command that completes after `wait`, or after all earlier commands when that is empty (OpenCL 1.2).
void enqueue_marker_with_wait_list(const Queue& queue, const WaitList& wait = {}, EventOut out = {});

/// A marker that also holds back all later commands (OpenCL 1.2).
void enqueue_barrier_with_wait_list(const Queue& queue, const WaitList& wait = {}, EventOut out = {});

/// OpenCL 1.1's marker, which completes after all earlier commands.
void enqueue_marker(const Queue& queue, EventOut out);

/// OpenCL 1.1's barrier: later commands start after all earlier ones.
void enqueue_barrier(const Queue& queue);

/// OpenCL 1.1's wait: later commands start after `events`.
void enqueue_wait_for_events(const Queue& queue, const WaitList& events);

}  // namespace oclpp::core
