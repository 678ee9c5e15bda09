// The candidates for a placement, and the margins that keep shares from jittering.
#include "executor/plan/planner.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

namespace oclpp::internal::exec {
namespace {

/// What shares cost beyond their commands: they start and end on the host, on threads of their own.
constexpr double sharing_overhead = 150e-6;
/// Below this, a task stays with its data, and nothing is weighed.
constexpr double small_task = 100e-6;
/// Any change moves data or makes a driver compile, so it must promise this much.
constexpr double change_margin = 1.05;
constexpr double sharing_margin = 1.05;
/// Taken for a kernel that was never timed, so that independent tasks spread from the start.
constexpr double unknown_task = 2e-3;
/// Timing drains a device's queue, so a whole task is timed only after this much work, or this much time.
constexpr double work_between_timings = 0.05;
constexpr double time_between_timings = 0.25;
constexpr double most_patience = 64;

/// With no local size, drivers pick one that divides the share, so a share must be a round number.
std::size_t round_granule(const Range& range) {
    if (!range.local.is_unspecified()) return range.group_steps();
    const std::size_t most = range.global.rank() == 1 ? 1024 : 16;
    return std::clamp<std::size_t>(std::bit_floor(range.steps().len() / 64), 1, most);
}

}  // namespace

/// Weighs the placements of one task.
class Planner::Search {
public:
    Search(const Planner& planner, const KernelRecord& kernel, const PlanRequest& request, double now)
        : planner_(planner), kernel_(kernel), request_(request), steps_(request.range.steps()), now_(now) {}

    Placement run() {
        if (request_.divisible && !planner_.fixed_weights_.empty()) {
            if (const auto weights = eligible_only(planner_.fixed_weights_); !weights.empty())
                return describe(cut(steps_, request_.range.group_steps(), weights), false);
        }
        const std::size_t home = request_.behind.value_or(usual_device());
        is_small_ = kernel_.speeds.knows_any() && is_eligible(home) && work_time(home, steps_) < small_task;
        if (is_small_ && (request_.behind || request_.moving_time(home, steps_) == 0))
            return describe({{home, steps_}}, true);
        if (is_being_measured()) return describe(cut_by(kernel_.weights), true);

        for (std::size_t device = 0; device < devices(); ++device)
            if (is_eligible(device)) consider({{device, steps_}});
        if (request_.divisible) {
            for (const auto& weights :
                 {kernel_.weights, request_.data_weights, balanced(true), balanced(false)})
                if (const auto allowed = eligible_only(weights); !allowed.empty()) consider(cut_by(allowed));
        }
        return choose();
    }

private:
    struct Candidate {
        Shares shares;
        double in_place = std::numeric_limits<double>::infinity();  ///< If its data were there already.
        double with_moves = std::numeric_limits<double>::infinity();
    };

    std::size_t devices() const { return planner_.speeds_.size(); }
    bool is_eligible(std::size_t device) const { return (request_.eligible & on_device(device)) != 0; }
    Shares cut_by(std::span<const double> weights) const {
        return cut(steps_, round_granule(request_.range), weights);
    }

    std::size_t usual_device() const { return planner_.usual_device(kernel_); }

    /// Empty if no weight is left.
    std::vector<double> eligible_only(std::vector<double> weights) const {
        for (std::size_t device = 0; device < weights.size(); ++device)
            if (!is_eligible(device)) weights[device] = 0;
        if (std::ranges::none_of(weights, [](double weight) { return weight > 0; })) weights.clear();
        return weights;
    }

    /// Shares stay as they are until each device has a time for its own: another size may compile anew.
    bool is_being_measured() const {
        const auto& weights = kernel_.weights;
        if (!request_.divisible || std::ranges::count(weights, 0.0) + 2 > std::ssize(weights)) return false;
        for (std::size_t device = 0; device < weights.size(); ++device)
            if (weights[device] > 0 && kernel_.speeds.samples(device) == 0)
                return eligible_only(weights) == weights;
        return false;
    }

    double work_time(std::size_t device, Interval steps) const {
        return kernel_.speeds.time_per_item(device, planner_.speeds_) *
               static_cast<double>(steps.len() * request_.range.items_per_step());
    }

    double backlog(std::size_t device) const {
        const Load& load = planner_.loads_[device];
        return std::max(load.busy_until - now_, 0.0) + std::max(load.timed, 0.0);
    }

    /// What a weaker device would lose on a kernel that was never timed.
    double risk(std::size_t device) const {
        if (kernel_.speeds.knows_any()) return 0;
        const double times_slower =
            planner_.speeds_[planner_.best_].nominal / planner_.speeds_[device].nominal;
        return unknown_task * std::max(times_slower - 1, 0.0);
    }

    /// When the device could begin, counted from when the tasks before this one end.
    double start_time(std::size_t device) const {
        const double latency = planner_.speeds_[device].latency + risk(device);
        if (is_small_ || request_.behind == device) return latency;
        if (!request_.behind) return latency + backlog(device);
        return latency + sharing_overhead + std::max(backlog(device) - backlog(*request_.behind), 0.0);
    }

    /// The weights with which all devices end together. Those that would only begin then get none.
    std::vector<double> balanced(bool with_moves) const {
        std::vector<double> start(devices());
        std::vector<double> rate(devices());
        for (std::size_t device = 0; device < devices(); ++device) {
            if (!is_eligible(device)) continue;
            const double fixed = with_moves ? request_.moving_time(device, {}) : 0;
            const double growing =
                with_moves ? std::max(request_.moving_time(device, steps_) - fixed, 0.0) : 0;
            start[device] = start_time(device) + fixed;
            rate[device] = 1 / (work_time(device, steps_) + growing);
        }
        std::vector<double> weights(devices());
        for (bool settled = false; !settled;) {
            const double end = std::inner_product(rate.begin(), rate.end(), start.begin(), 1.0) /
                               std::accumulate(rate.begin(), rate.end(), 0.0);
            settled = true;
            for (std::size_t device = 0; device < devices(); ++device) {
                weights[device] = std::max(end - start[device], 0.0) * rate[device];
                if (rate[device] > 0 && end < start[device]) rate[device] = 0, settled = false;
            }
        }
        return weights;
    }

    /// The halos are fetched one after another, and then each device is sent its own.
    double exchange_time(const Shares& shares) const {
        if (shares.size() < 2 || request_.halo_bytes == 0) return 0;
        double fetching = 0, sending = 0;
        for (std::size_t index = 0; index < shares.size(); ++index) {
            const double borders = index == 0 || index + 1 == shares.size() ? 1 : 2;
            const double time =
                borders * planner_.speeds_[shares[index].device].transfer_time(request_.halo_bytes);
            fetching += time;
            sending = std::max(sending, time);
        }
        return fetching + sending;
    }

    void consider(Shares shares) {
        Candidate candidate{std::move(shares), 0, 0};
        for (const auto& [device, steps] : candidate.shares) {
            const double end = start_time(device) + work_time(device, steps);
            candidate.in_place = std::max(candidate.in_place, end);
            candidate.with_moves = std::max(candidate.with_moves, end + request_.moving_time(device, steps));
        }
        // Halos never stay in place, so over a slow link they can cost more than sharing gains.
        candidate.in_place += exchange_time(candidate.shares);
        candidate.with_moves = std::max(candidate.with_moves, candidate.in_place);
        const bool shared = candidate.shares.size() > 1;
        const bool is_usual = shared ? !kernel_.weights.empty() && candidate.shares == cut_by(kernel_.weights)
                                     : candidate.shares.front().device == usual_device();
        for (double* const time : {&candidate.in_place, &candidate.with_moves}) {
            if (shared) *time = (*time + sharing_overhead) * sharing_margin;
            if (!is_usual) *time = *time * change_margin + (shared ? 0 : small_task / 2);
        }
        if (candidate.with_moves < soonest_.with_moves) soonest_ = candidate;
        if (candidate.in_place < ideal_.in_place) ideal_ = std::move(candidate);
    }

    /// Moving data may never pay for one task and yet pay for many. So it moves once staying has cost as much
    /// as moving would, and waits twice as long the next time, in case something keeps moving it back.
    Placement choose() const {
        const double regret = kernel_.regret + soonest_.in_place - ideal_.in_place;
        const bool differs = ideal_.shares != soonest_.shares && kernel_.speeds.knows_any() && !is_small_;
        const bool invests =
            differs && regret >= kernel_.patience * (ideal_.with_moves - soonest_.with_moves);
        Placement placement = describe(invests ? ideal_.shares : soonest_.shares, true);
        placement.invests = invests;
        placement.regret = differs && !invests ? regret : 0;
        return placement;
    }

    Placement describe(Shares shares, bool may_be_timed) const {
        Placement placement;
        placement.weights.resize(devices());
        for (const auto& [device, steps] : shares) {
            const double least = kernel_.speeds.knows_any() || !may_be_timed ? 0 : unknown_task;
            placement.expected.push_back(is_small_ ? 0 : std::max(work_time(device, steps), least));
            placement.weights[device] = static_cast<double>(steps.len());
        }
        const bool is_due = kernel_.untimed_work + placement.expected.front() >= work_between_timings ||
                            now_ - kernel_.timed_at >= time_between_timings;
        placement.timed =
            may_be_timed && (shares.size() > 1 || kernel_.speeds.samples(shares.front().device) < 2 ||
                             (kernel_.surprised && !is_small_) || is_due);
        placement.shares = std::move(shares);
        return placement;
    }

    const Planner& planner_;
    const KernelRecord& kernel_;
    const PlanRequest& request_;
    Interval steps_;
    double now_;
    bool is_small_ = false;
    Candidate soonest_;
    Candidate ideal_;
};

Planner::Planner(std::vector<DeviceSpeed> devices, std::size_t best, std::vector<double> fixed_weights)
    : speeds_(std::move(devices)),
      best_(best),
      fixed_weights_(std::move(fixed_weights)),
      loads_(speeds_.size()) {}

std::size_t Planner::usual_device(const KernelRecord& kernel) const {
    if (kernel.weights.empty()) return best_;
    return static_cast<std::size_t>(std::ranges::max_element(kernel.weights) - kernel.weights.begin());
}

std::optional<std::size_t> Planner::home_of_small_task(const KernelRecord& kernel,
                                                       std::optional<std::size_t> behind, std::size_t items,
                                                       double now) const {
    const std::size_t home = behind ? *behind : usual_device(kernel);
    const bool stays = fixed_weights_.empty() && kernel.speeds.samples(home) >= 2 &&
                       now - kernel.timed_at < time_between_timings &&
                       kernel.speeds.time_per_item(home, speeds_) * static_cast<double>(items) < small_task;
    return stays ? std::optional(home) : std::nullopt;
}

Placement Planner::place(const KernelRecord& kernel, const PlanRequest& request, double now) const {
    return Search(*this, kernel, request, now).run();
}

void Planner::commit(KernelRecord& kernel, const Placement& placement, double now) {
    for (std::size_t index = 0; index < placement.shares.size(); ++index) {
        Load& load = loads_[placement.shares[index].device];
        if (placement.timed) {
            load.timed += placement.expected[index];
        } else {
            load.busy_until = std::max(load.busy_until, now) + placement.expected[index];
        }
    }
    const double time = std::ranges::max(placement.expected);
    kernel.speeds.age(time, placement.weights);
    kernel.weights = placement.weights;
    kernel.regret = placement.regret;
    if (placement.invests) kernel.patience = std::min(2 * kernel.patience, most_patience);
    kernel.untimed_work = placement.timed ? 0 : kernel.untimed_work + time;
    if (placement.timed) kernel.timed_at = now;
}

void Planner::record(KernelRecord& kernel, const Placement& placement, std::size_t index, std::size_t items,
                     std::optional<double> time) {
    const std::size_t device = placement.shares[index].device;
    loads_[device].timed -= placement.expected[index];
    if (!time) return;
    const double work = std::max(*time - speeds_[device].latency, *time / 10);
    kernel.surprised = kernel.speeds.record(device, std::max(work, 1e-9) / static_cast<double>(items));
}

}  // namespace oclpp::internal::exec
