// Drivers that cannot do what the executor usually asks of them, and what it does instead.
#pragma once

#include <mutex>
#include <span>
#include <vector>

#include <oclpp/device.hpp>
#include <oclpp/program_builder.hpp>

namespace oclpp::internal::exec {

struct DriverLimits {
    DriverLimits(const std::vector<Device>& devices, const Device& best);

    /// Our calls take turns, and whoever submits work that can start waits for it, so that the caller's own
    /// calls do not meet ours.
    bool one_thread = false;
    /// No user event may hold the user's queue, so a task keeps its place there by making run() wait.
    bool cannot_hold_queue = false;
};

/// The builder for the device of `context`, which follows `earlier` in an executor. Where a driver confuses
/// the copies of a kernel, each of several like devices gets a program that the driver takes for another.
ProgramBuilder builder_for(ProgramBuilder builder, const Context& context, std::span<const Device> earlier);

/// To be held around a driver call that enqueues or allocates. It locks nothing unless some executor's driver
/// has `one_thread`, whose state is the whole process's.
std::unique_lock<std::recursive_mutex> take_driver_turn();

}  // namespace oclpp::internal::exec
