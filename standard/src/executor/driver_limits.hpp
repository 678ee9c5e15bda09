// Drivers that cannot do what the executor usually asks of them, and what it does instead.
#pragma once

#include <mutex>
#include <vector>

#include <oclpp/device.hpp>

namespace oclpp::internal::exec {

struct DriverLimits {
    DriverLimits(const std::vector<Device>& devices, const Device& best);

    /// Oclgrind 21.10 is not thread-safe. Our calls take turns, and whoever submits work that can start waits
    /// for it, so that the caller's own calls do not meet ours.
    bool one_thread = false;
    /// Behind an unset user event, Oclgrind 21.10 never returns from a flush, and PoCL 3.1's `basic` device
    /// never from setting the event. A task keeps its place in the user's queue by making run() wait.
    bool cannot_hold_queue = false;
};

/// To be held around a driver call that enqueues or allocates. It locks nothing unless some executor's driver
/// has `one_thread`, whose state is the whole process's.
std::unique_lock<std::recursive_mutex> take_driver_turn();

}  // namespace oclpp::internal::exec
