// Records every command in the file that OCLPP_TRACE names.
#pragma once

#include <memory>

#include <oclpp/device.hpp>

namespace oclpp::internal {

class Enqueue;
struct DriverCall;
struct Submission;
/// One queue's part of the trace.
struct TraceTrack;

/// Whether commands are traced. The first call reads the variable and opens the file.
bool tracing_is_on();

/// A track for a new queue, or null if tracing is off.
std::shared_ptr<TraceTrack> new_trace_track(const Device& device, bool in_order);

/// Makes the driver call, with an event whether or not the caller wants one, and records the command.
void enqueue_traced(const std::shared_ptr<TraceTrack>& track, const Submission& command,
                    const Enqueue& enqueue, const DriverCall& call);

}  // namespace oclpp::internal
