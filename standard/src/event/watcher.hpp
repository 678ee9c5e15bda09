// Notices the end of events that somebody waits for, with or without the driver's help.
#pragma once
#include "event/event_state.hpp"

namespace oclpp::internal {

/// Keeps `event` alive until it ends, then calls its announce_end() on a worker.
void watch(const EventState::Pointer& event);

}  // namespace oclpp::internal
