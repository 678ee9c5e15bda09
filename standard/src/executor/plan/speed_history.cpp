// Turns noisy times into steady estimates.
#include "executor/plan/speed_history.hpp"

#include <algorithm>
#include <utility>

namespace oclpp::internal::exec {

double SpeedHistory::Times::best() const noexcept {
    return *std::min_element(latest.begin(), latest.begin() + static_cast<std::ptrdiff_t>(count));
}

bool SpeedHistory::record(std::size_t device, double time_per_item) {
    Times& times = devices_[device];
    if (!std::exchange(times.compiled, true)) return false;
    const bool surprising =
        times.count > 0 && (time_per_item > 2 * times.best() || 2 * time_per_item < times.best());
    std::shift_right(times.latest.begin(), times.latest.end(), 1);
    times.latest.front() = time_per_item;
    times.count = std::min(times.count + 1, window);
    return surprising;
}

bool SpeedHistory::knows_any() const noexcept {
    return std::ranges::any_of(devices_, [](const Times& times) { return times.count > 0; });
}

double SpeedHistory::time_per_item(std::size_t device, std::span<const DeviceSpeed> speeds) const {
    if (devices_[device].count > 0) return devices_[device].best();
    constexpr double light_kernel_on_one_core = 4e-9;
    double work = 0;
    for (std::size_t other = 0; other < devices_.size(); ++other) {
        if (devices_[other].count == 0) continue;
        const double seen = devices_[other].best() * speeds[other].nominal;
        work = work == 0 ? seen : std::min(work, seen);
    }
    return (work == 0 ? light_kernel_on_one_core : work) / speeds[device].nominal;
}

void SpeedHistory::age(double time, std::span<const double> used) {
    constexpr double forgotten_after = 60;
    for (std::size_t device = 0; device < devices_.size(); ++device) {
        Times& times = devices_[device];
        times.unused_for = used[device] > 0 ? 0 : times.unused_for + time;
        if (times.unused_for > forgotten_after) times = {};
    }
}

}  // namespace oclpp::internal::exec
