// Chooses the devices for a task and their shares, by the time at which it would end. Times are in seconds.
#pragma once

#include <optional>

#include <oclpp/core/function.hpp>

#include "executor/plan/range.hpp"
#include "executor/plan/speed_history.hpp"

namespace oclpp::internal::exec {

/// What the planner remembers of one kernel at one order of size.
struct KernelRecord {
    explicit KernelRecord(std::size_t devices) : speeds(devices) {}

    SpeedHistory speeds;
    std::vector<double> weights;  ///< Of its latest placement.
    double regret = 0;            ///< Time lost by leaving data where it was.
    double patience = 1;          ///< How many times the cost of moving must be lost before it moves.
    double untimed_work = 0;
    double timed_at = 0;
    bool surprised = false;
};

struct PlanRequest {
    Range range;
    Places eligible = 0;  ///< At least one device.
    bool divisible = false;
    /// The device that all the unfinished tasks before this one are queued on.
    std::optional<std::size_t> behind;
    /// The weights by which its arrays are spread now, if they are.
    std::vector<double> data_weights;
    /// The time for the transfers that these steps would cause on a device.
    detail::Function<double(std::size_t, Interval)> moving_time;
    /// What a share reads beyond a border with another, which passes through the host at every launch.
    std::size_t halo_bytes = 0;
};

struct Placement {
    Shares shares;
    bool timed = false;            ///< Whether each share is to be timed, and given to Planner::record().
    std::vector<double> expected;  ///< Each share's time.
    std::vector<double> weights;   ///< Each device's steps.
    double regret = 0;
    bool invests = false;  ///< Whether it moves data for the sake of later tasks.
};

/// Knows no driver and no clock. The caller locks.
class Planner {
public:
    /// With `fixed_weights`, tasks that can be shared are, in those proportions.
    Planner(std::vector<DeviceSpeed> devices, std::size_t best, std::vector<double> fixed_weights);

    /// Where place() would leave a task that is too small to weigh and not due to be timed, if its data is
    /// there. This needs no place() or commit(), whose cost would show beside such a task's own.
    std::optional<std::size_t> home_of_small_task(const KernelRecord& kernel,
                                                  std::optional<std::size_t> behind, std::size_t items,
                                                  double now) const;
    /// Changes nothing: a placement counts once it is committed.
    Placement place(const KernelRecord& kernel, const PlanRequest& request, double now) const;
    void commit(KernelRecord& kernel, const Placement& placement, double now);
    /// Share `index` of a timed placement is over. It has no time if it failed.
    void record(KernelRecord& kernel, const Placement& placement, std::size_t index, std::size_t items,
                std::optional<double> time);

    const DeviceSpeed& speed(std::size_t device) const noexcept { return speeds_[device]; }

private:
    class Search;

    /// The device that had most of the kernel's latest launch.
    std::size_t usual_device(const KernelRecord& kernel) const;

    /// Untimed work is taken to end when expected. Timed work counts until it is seen to end.
    struct Load {
        double busy_until = 0;
        double timed = 0;
    };

    std::vector<DeviceSpeed> speeds_;
    std::size_t best_;
    std::vector<double> fixed_weights_;
    std::vector<Load> loads_;
};

}  // namespace oclpp::internal::exec
