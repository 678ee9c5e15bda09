// Turns the quirks of an executor's devices into its limits.
#include "executor/driver_limits.hpp"

#include <algorithm>
#include <atomic>

#include <oclpp/context.hpp>

#include "device/quirks.hpp"

namespace oclpp::internal::exec {
namespace {

std::atomic<bool> driver_calls_take_turns = false;

bool needs_one_thread(const Device& device) { return DeviceQuirks(device).needs_one_thread; }

}  // namespace

DriverLimits::DriverLimits(const std::vector<Device>& devices, const Device& best)
    : one_thread(std::ranges::any_of(devices, needs_one_thread)),
      cannot_hold_queue(DeviceQuirks(best).hangs_behind_user_event) {
    if (one_thread) driver_calls_take_turns = true;
}

ProgramBuilder builder_for(ProgramBuilder builder, const Context& context, std::span<const Device> earlier) {
    const Device& device = context.devices().front();
    if (!DeviceQuirks(device).needs_own_program) return builder;
    // Every program has this option already, so only the driver's hash of the options changes.
    for (const Device& other : earlier)
        if (other.name() == device.name()) builder.option("-cl-kernel-arg-info");
    return builder;
}

std::unique_lock<std::recursive_mutex> take_driver_turn() {
    static std::recursive_mutex mutex;
    return driver_calls_take_turns ? std::unique_lock(mutex) : std::unique_lock<std::recursive_mutex>();
}

}  // namespace oclpp::internal::exec
