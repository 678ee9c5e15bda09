// Runs one stream: keeps its lanes supplied with chunks, and gathers what they leave.
#pragma once

#include <deque>
#include <map>

#include "executor/stream_lane.hpp"

namespace oclpp::internal::exec {

/// All but the lanes' own work happens on one strand, so it needs no lock, and user code runs under none.
class StreamJob final : public Job {
public:
    /// Throws if a declaration cannot hold.
    explicit StreamJob(detail::StreamSpec spec) : plan_(std::move(spec)) {}

    const StreamPlan& plan() const noexcept { return plan_; }
    /// Complete once the job has succeeded. It keeps nothing else alive.
    const std::shared_ptr<detail::ReportData>& report() const noexcept { return report_; }

    bool start(const Turn& turn) override;

private:
    template <class Step>
    void coordinate(Step step);
    void begin();
    void deal();
    void send(StreamLane& lane, Interval chunk);
    void receive(StreamLane& lane, ChunkResult result, double ended_at);
    void combine_in_order(ChunkResult result);
    void conclude();
    void end();

    const StreamPlan plan_;
    const std::shared_ptr<detail::ReportData> report_ = std::make_shared<detail::ReportData>();
    Turn turn_;
    const Strand coordinator_;
    Strand workers_;
    std::optional<Dealer> dealer_;

    std::deque<StreamLane> lanes_;
    std::vector<StreamLane*> idle_;
    std::size_t chunks_out_ = 0;
    std::size_t items_done_ = 0;
    std::exception_ptr failure_;

    std::map<std::size_t, ChunkResult> early_;  // By first item: partials that wait for an earlier chunk's.
    std::size_t items_combined_ = 0;
    std::vector<std::chrono::nanoseconds> kernel_times_;  // By device.
    Places devices_used_ = 0;
    std::size_t last_device_ = 0;
};

}  // namespace oclpp::internal::exec
