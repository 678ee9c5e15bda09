// A shared task first gathers its halos, then runs each share on its device's own strand, then combines.
#include "executor/task_job.hpp"

#include <bit>

#include <fmt/core.h>

#include <oclpp/event_future.hpp>

namespace oclpp::internal::exec {
namespace {

/// From this size on, a blocking read is faster than one that is enqueued: the standard tier stages it.
constexpr std::size_t large_read_bytes = std::size_t{16} << 20U;

}  // namespace

Tally::Tally(const Launch& launch)
    : Reply(launch.reads().empty() ? HostMemory::owned : HostMemory::borrowed),
      kernel(launch.shared_kernel()),
      obstacle(launch.obstacle_to_sharing()) {}

detail::AnyValuePtr Tally::value() {
    const Engine& engine = *kernel->engine;
    detail::ReportData data{engine.profiling, {}, read_time, bytes_moved, {}, obstacle.describe(*kernel)};
    for (const Event& event : kernels) data.kernel_time = std::max(data.kernel_time, event.duration());
    for (const Event& event : reads) data.read_time += event.duration();
    for (const auto& [device, steps] : placement.shares)
        data.shares.push_back({engine.devices[device], steps.begin, steps.end});
    return detail::box_value(std::move(data).report());
}

TaskJob::TaskJob(detail::TaskSpec&& spec, const detail::WorkSizes& sizes) : launch_(std::move(spec), sizes) {}

bool TaskJob::fits_user_queue(Places lanes_ahead) const {
    const Engine& engine = launch_.engine();
    const auto can_be_enqueued = [](const detail::TaskRead& read) {
        return read.enqueue && read.host.size() < large_read_bytes;
    };
    return (lanes_ahead & ~(on_device(engine.best) | on_device(engine.user_lane()))) == 0 &&
           std::ranges::all_of(launch_.reads(), can_be_enqueued) &&
           launch_.is_resident({engine.best, launch_.range().steps()});
}

bool TaskJob::start(const Turn& turn) {
    const Engine& engine = launch_.engine();
    if (in_user_queue_) {
        place(std::nullopt);
        enqueue_in_user_queue(turn);
        return true;
    }
    if (turn.lanes_ahead() != 0 && turn.behind().value_or(engine.user_lane()) == engine.user_lane())
        return false;
    if (!place(turn.behind())) return false;

    const DeviceShare& first = placement_.shares.front();
    if (placement_.shares.size() == 1 && !placement_.timed && launch_.reads().empty() &&
        launch_.is_resident(first)) {
        enqueue_whole(turn);
        return true;
    }
    turn_ = turn.kept();
    running_ = placement_.shares.size();
    partials_.resize(running_);
    post(engine.slots[first.device].feeder, 0, [this] { begin_shares(); });
    return true;
}

/// The device on which it stays with its data, if it is too small for anything else to be weighed.
std::optional<std::size_t> TaskJob::home_of_small_task(std::optional<std::size_t> behind) const {
    Engine& engine = launch_.engine();
    const std::size_t items = launch_.range().global.len();
    const std::scoped_lock lock(engine.planning);
    const auto home =
        engine.planner.home_of_small_task(launch_.kernel().record_for(items), behind, items, seconds_now());
    if (!home || (launch_.eligible_devices() & on_device(*home)) == 0) return std::nullopt;
    return behind || launch_.moving_time(*home, launch_.range().steps()) == 0 ? home : std::nullopt;
}

/// False if it would rather not run whole on the device that it is behind.
bool TaskJob::place(std::optional<std::size_t> behind) {
    Engine& engine = launch_.engine();
    const Range& range = launch_.range();
    Obstacle& obstacle = tally_->obstacle;
    const auto can_follow = [&] {
        return !behind || (placement_.shares.size() == 1 && placement_.shares[0].device == *behind);
    };

    if (engine.slots.size() == 1 || launch_.uses_objects() || range.global.empty()) {
        placement_.shares = {{engine.best, range.steps()}};
        if (!can_follow()) return false;
    } else if (const auto home = home_of_small_task(behind)) {
        placement_.shares = {{*home, range.steps()}};
        if (!obstacle) obstacle = {"sharing would not pay"};
    } else {
        const PlanRequest request = launch_.plan_request(!obstacle, behind);
        const double now = seconds_now();
        const std::scoped_lock lock(engine.planning);
        record_ = &launch_.kernel().record_for(range.global.len());
        placement_ = engine.planner.place(*record_, request, now);
        if (!can_follow()) return false;
        engine.planner.commit(*record_, placement_, now);

        const bool is_shared = placement_.shares.size() > 1;
        for (const auto& arg : launch_.arrays())
            if (arg.footprint.parts)
                arg.array->set_spread(is_shared ? placement_.weights : std::vector<double>());
        if (!is_shared && !obstacle) {
            obstacle.text = std::has_single_bit(request.eligible)        ? "only one device may run it"
                            : range.steps().len() == range.group_steps() ? "the range is too short to cut"
                                                                         : "sharing would not pay";
        }
    }
    return true;
}

Event TaskJob::enqueue_share(const DeviceShare& share, const Queue& queue, const Event& after) {
    Event event = launch_.enqueue(share, queue, after);
    launch_.note_writes(share, placement_.shares.size() == 1);
    if (launch_.engine().profiling) {
        const std::scoped_lock lock(mutex_);
        tally_->kernels.push_back(event);
    }
    return event;
}

void TaskJob::enqueue_whole(const Turn& turn) {
    const DeviceShare& share = placement_.shares.front();
    const Queue& queue = launch_.engine().slots[share.device].kernels;
    turn.enqueue(share.device, queue, [&] { return enqueue_share(share, queue); });
}

void TaskJob::enqueue_in_user_queue(const Turn& turn) {
    const Engine& engine = launch_.engine();
    const Event after = turn.event_ahead(engine.best);
    turn.enqueue(engine.user_lane(), engine.user_queue, [&] {
        Event last = enqueue_share(placement_.shares.front(), engine.user_queue, after);
        try {
            for (const detail::TaskRead& read : launch_.reads()) {
                (*read.enqueue)(engine.user_queue, &last);
                tally_->bytes_moved += read.host.size();
                if (engine.profiling) tally_->reads.push_back(last);
            }
        } catch (const Error&) {
            last.wait_for();  // An earlier read may be filling memory that the task's end will free.
            throw;
        }
        return last;
    });
}

/// Runs a step of a share, whose failure is that share's end.
template <class Step>
void TaskJob::post(const Strand& strand, std::size_t share, Step step) {
    launch_.engine().post(strand, [this, keep_alive = shared_from_this(), share, step = std::move(step)] {
        try {
            step();
        } catch (...) {
            end_share(share, std::nullopt, std::current_exception());
        }
    });
}

void TaskJob::begin_shares() {
    const Shares& shares = placement_.shares;
    try {
        // Once a device runs its share, a read of the same buffer would be undefined, and would wait besides.
        if (shares.size() > 1)
            for (const DeviceShare& share : shares) launch_.download_for(share);
    } catch (...) {
        for (std::size_t index = 1; index < shares.size(); ++index)
            end_share(index, std::nullopt, std::current_exception());
        throw;
    }
    for (std::size_t index = 1; index < shares.size(); ++index)
        post(launch_.engine().slots[shares[index].device].feeder, index, [this, index] { run_share(index); });
    run_share(0);
}

void TaskJob::run_share(std::size_t index) {
    const DeviceShare& share = placement_.shares[index];
    const DeviceSlot& slot = launch_.engine().slots[share.device];
    Scheduler& scheduler = *launch_.engine().scheduler;
    const std::size_t moved = launch_.upload(share);
    {
        const std::scoped_lock lock(mutex_);
        tally_->bytes_moved += moved;
    }
    const bool is_waited_for_here = placement_.timed || placement_.shares.size() > 1;
    if (!is_waited_for_here && launch_.reads().empty()) return enqueue_whole(turn_);

    if (placement_.timed) scheduler.drain(share.device);
    const double began = seconds_now();
    const Event event = scheduler.enqueue_aside(share.device, slot.kernels,
                                                [&] { return enqueue_share(share, slot.kernels); });
    if (is_waited_for_here) return collect_share(index, event, began);
    post(slot.collector, index, [this, index, event, began] { collect_share(index, event, began); });
}

void TaskJob::collect_share(std::size_t index, const Event& event, double began) {
    try {
        as_future(event).get();
    } catch (const Error& error) {
        throw Error(error.status(), fmt::format("{}: {}", launch_.kernel().label, error.message()));
    }
    const double time = seconds_now() - began;

    const std::size_t device = placement_.shares[index].device;
    for (const auto& arg : launch_.arrays()) {
        if (arg.reducer == nullptr || placement_.shares.size() == 1) continue;
        const std::size_t bytes = arg.array->bytes_of(arg.array->whole());
        const HostBlock& partial = partials_[index].emplace_back(bytes);
        transfer(arg.array->buffer(device)
                     .read(std::span(partial.data(), bytes))
                     .queue(launch_.engine().slots[device].transfers));
        const std::scoped_lock lock(mutex_);
        tally_->bytes_moved += bytes;
    }
    end_share(index, time, nullptr);
}

void TaskJob::end_share(std::size_t index, std::optional<double> time, std::exception_ptr failure) {
    if (placement_.timed) {
        const std::size_t items = placement_.shares[index].steps.len() * launch_.range().items_per_step();
        const std::scoped_lock lock(launch_.engine().planning);
        launch_.engine().planner.record(*record_, placement_, index, items, time);
    }
    {
        const std::scoped_lock lock(mutex_);
        if (!failure_) failure_ = std::move(failure);
        if (--running_ > 0) return;
    }
    try {
        if (!failure_ && placement_.shares.size() > 1) combine_partials();
        if (!failure_) read_back();
    } catch (...) {
        failure_ = std::current_exception();
    }
    turn_.finish(failure_);
}

void TaskJob::combine_partials() {
    std::size_t reduction = 0;
    for (const auto& arg : launch_.arrays()) {
        if (arg.reducer == nullptr) continue;
        const std::span<std::byte> total = arg.array->host();
        std::copy_n(partials_[0][reduction].data(), total.size(), total.data());
        for (std::size_t share = 1; share < partials_.size(); ++share)
            arg.reducer->combine(total.data(), partials_[share][reduction].data(), arg.array->len);
        arg.array->wrote(arg.array->whole(), on_host);
        ++reduction;
    }
}

void TaskJob::read_back() {
    const Engine& engine = launch_.engine();
    for (const detail::TaskRead& read : launch_.reads()) {
        const auto began = std::chrono::steady_clock::now();
        if (read.array) {
            ArrayState& array = *read.array.state();
            tally_->bytes_moved += array.read(array.whole(), read.host);
        } else {
            const auto turn = take_driver_turn();
            (*read.enqueue)(engine.slots[engine.best].transfers, nullptr);
            tally_->bytes_moved += read.host.size();
        }
        tally_->read_time += std::chrono::steady_clock::now() - began;
    }
}

}  // namespace oclpp::internal::exec
