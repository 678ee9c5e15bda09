// Runs one task: enqueued at once where it can be, and otherwise share by share on the devices' strands.
#pragma once

#include "executor/launch.hpp"

namespace oclpp::internal::exec {

/// What a task's report is made from. It outlives the job, and keeps no array alive.
struct Tally final : Reply {
    explicit Tally(const Launch& launch);

    std::shared_ptr<const KernelSet> kernel;
    Placement placement;
    Obstacle obstacle;
    std::size_t bytes_moved = 0;
    std::chrono::nanoseconds read_time{};
    std::vector<Event> kernels;  ///< These two are kept only when profiling.
    std::vector<Event> reads;

private:
    detail::AnyValuePtr value() override;
};

class TaskJob final : public Job {
public:
    TaskJob(detail::TaskSpec&& spec, const detail::WorkSizes& sizes);

    const Launch& launch() const noexcept { return launch_; }
    const std::shared_ptr<Tally>& tally() const noexcept { return tally_; }

    /// Whether it could go straight into the user's queue, behind work in these lanes.
    bool fits_user_queue(Places lanes_ahead) const;
    /// Makes start() do so.
    void use_user_queue() noexcept { in_user_queue_ = true; }

    bool start(const Turn& turn) override;

private:
    std::optional<std::size_t> home_of_small_task(std::optional<std::size_t> behind) const;
    bool place(std::optional<std::size_t> behind);
    void enqueue_whole(const Turn& turn);
    void enqueue_in_user_queue(const Turn& turn);
    Event enqueue_share(const DeviceShare& share, const Queue& queue, const Event& after = {});

    template <class Step>
    void post(const Strand& strand, std::size_t share, Step step);
    void begin_shares();
    void run_share(std::size_t index);
    void collect_share(std::size_t index, const Event& event, double began);
    void end_share(std::size_t index, std::optional<double> time, std::exception_ptr failure);
    void combine_partials();
    void read_back();

    Launch launch_;
    std::shared_ptr<Tally> tally_ = std::make_shared<Tally>(launch_);
    bool in_user_queue_ = false;
    Placement& placement_ = tally_->placement;
    KernelRecord* record_ = nullptr;

    // For a task that is not simply enqueued.
    Turn turn_;
    std::mutex mutex_;  // Guards the tally and these three while shares run.
    std::size_t running_ = 0;
    std::exception_ptr failure_;
    std::vector<std::vector<HostBlock>> partials_;  // By share, then by reduced array.
};

}  // namespace oclpp::internal::exec
