// After a failure no chunk is dealt, and the stream ends when those that are out have come back.
#include "executor/stream_job.hpp"

#include <bit>

#include <fmt/core.h>

namespace oclpp::internal::exec {
namespace {

/// Dealing pauses while partial results of this size wait for a chunk before them.
constexpr std::size_t most_early_bytes = std::size_t{64} << 20U;

ChunkResult run_chunk(const StreamPlan& plan, StreamLane& lane, Interval chunk) {
    try {
        return lane.run(chunk);
    } catch (const Error& error) {
        throw Error(error.status(),
                    fmt::format("stream of {}: items {} to {} on '{}': {}", plan.kernel().label, chunk.begin,
                                chunk.end, plan.engine().devices[lane.device()].name(), error.message()));
    }
}

}  // namespace

bool StreamJob::start(const Turn& turn) {
    if (turn.lanes_ahead() != 0) return false;
    turn_ = turn.kept();
    coordinate([this] { begin(); });
    return true;
}

/// Runs `step` on the coordinator, and ends the stream if that leaves no chunk out.
template <class Step>
void StreamJob::coordinate(Step step) {
    plan_.engine().post(coordinator_,
                        [this, keep_alive = shared_from_this(), step = std::move(step)]() mutable {
                            try {
                                step();
                                if (chunks_out_ == 0 && !failure_) conclude();
                            } catch (...) {
                                if (!failure_) failure_ = std::current_exception();
                            }
                            if (chunks_out_ == 0) end();
                        });
}

void StreamJob::begin() {
    const std::vector<StreamDevice> devices = plan_.devices();
    dealer_.emplace(plan_.chunking(), devices);
    kernel_times_.resize(devices.size());
    for (std::size_t device = 0; device < devices.size(); ++device)
        for (std::size_t lane = 0; lane < devices[device].lanes; ++lane)
            idle_.push_back(&lanes_.emplace_back(plan_, device));
    workers_ = Strand(plan_.engine().limits.one_thread ? 1 : lanes_.size());
    deal();
}

/// The lane that came back last goes first, so a lane that is never needed never allocates.
void StreamJob::deal() {
    if (failure_ || early_.size() * plan_.partial_bytes() > most_early_bytes) return;
    const double now = seconds_now();
    for (std::size_t index = idle_.size(); index-- > 0;) {
        StreamLane& lane = *idle_[index];
        const auto chunk = dealer_->take(lane.device(), now);
        if (!chunk) continue;
        idle_.erase(idle_.begin() + static_cast<std::ptrdiff_t>(index));
        send(lane, *chunk);
    }
}

void StreamJob::send(StreamLane& lane, Interval chunk) {
    if (devices_used_ == 0 || last_device_ != lane.device())
        report_->shares.push_back({plan_.engine().devices[lane.device()], chunk.begin, chunk.end});
    report_->shares.back().end = chunk.end;
    last_device_ = lane.device();
    devices_used_ |= on_device(lane.device());

    plan_.engine().post(workers_, [this, keep_alive = shared_from_this(), &lane, chunk] {
        ChunkResult result;
        std::exception_ptr failure;
        try {
            result = run_chunk(plan_, lane, chunk);
        } catch (...) {
            failure = std::current_exception();
        }
        coordinate([this, &lane, result = std::move(result), failure, ended_at = seconds_now()]() mutable {
            --chunks_out_;
            if (failure) std::rethrow_exception(failure);
            receive(lane, std::move(result), ended_at);
        });
    });
    ++chunks_out_;
}

void StreamJob::receive(StreamLane& lane, ChunkResult result, double ended_at) {
    idle_.push_back(&lane);
    if (failure_) return;
    dealer_->finish(lane.device(), result.chunk, ended_at);
    items_done_ += result.chunk.len();
    kernel_times_[lane.device()] += result.kernel_time;
    report_->read_time += result.read_time;
    report_->bytes_moved += result.bytes_moved;
    if (!result.partials.empty()) combine_in_order(std::move(result));
    deal();
    if (plan_.spec.progress) (*plan_.spec.progress)(items_done_, plan_.chunking().len);
}

void StreamJob::combine_in_order(ChunkResult result) {
    const std::size_t first = result.chunk.begin;
    early_.emplace(first, std::move(result));
    while (const auto next = early_.extract(items_combined_)) {
        const HostBlock* partial = next.mapped().partials.data();
        for (const auto& [array, reducer] : plan_.reductions()) {
            const std::span<std::byte> total = array->host();
            if (items_combined_ == 0) {
                std::copy_n(partial->data(), total.size(), total.data());
            } else {
                reducer->combine(total.data(), partial->data(), array->len);
            }
            ++partial;
        }
        items_combined_ = next.mapped().chunk.end;
    }
}

void StreamJob::conclude() {
    const bool is_empty = plan_.chunking().len == 0;
    for (const auto& [array, reducer] : plan_.reductions()) {
        if (is_empty) {
            array->make_uniform(reducer->identity);
        } else {
            array->wrote(array->whole(), on_host);
        }
    }
    const Engine& engine = plan_.engine();
    report_->has_times = engine.profiling;
    report_->kernel_time = std::ranges::max(kernel_times_);
    if (std::popcount(devices_used_) > 1) return;
    report_->why_not_split = engine.slots.size() == 1 ? "the executor has one device"
                             : is_empty               ? "the ranges are empty"
                                                      : "no other device would have helped";
}

/// Device memory is freed before the next stream can start. A lane whose chunk failed is not idle.
void StreamJob::end() {
    for (StreamLane* const lane : std::exchange(idle_, {})) lane->retire();
    {
        const auto turn = take_driver_turn();
        lanes_.clear();
    }
    early_.clear();
    turn_.finish(failure_);
}

}  // namespace oclpp::internal::exec
