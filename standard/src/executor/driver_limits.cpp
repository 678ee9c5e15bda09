// Recognises those drivers by name.
#include "executor/driver_limits.hpp"

#include <algorithm>
#include <atomic>

namespace oclpp::internal::exec {
namespace {

std::atomic<bool> driver_calls_take_turns = false;

bool is_oclgrind(const Device& device) { return device.platform().name() == "Oclgrind"; }

}  // namespace

DriverLimits::DriverLimits(const std::vector<Device>& devices, const Device& best)
    : one_thread(std::ranges::any_of(devices, is_oclgrind)),
      cannot_hold_queue(is_oclgrind(best) || best.name().starts_with("basic-")) {
    if (one_thread) driver_calls_take_turns = true;
}

std::unique_lock<std::recursive_mutex> take_driver_turn() {
    static std::recursive_mutex mutex;
    return driver_calls_take_turns ? std::unique_lock(mutex) : std::unique_lock<std::recursive_mutex>();
}

}  // namespace oclpp::internal::exec
