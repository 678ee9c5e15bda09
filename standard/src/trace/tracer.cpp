// Holds each command's event until it has ended, then writes its times out and forgets it. It asks rather
// than sets callbacks, which would cost more than a launch and which some drivers lose.
#include "trace/tracer.hpp"

#include <unistd.h>

#include <cstdlib>
#include <deque>
#include <map>
#include <mutex>
#include <ranges>

#include <fmt/core.h>

#include "remote/link.hpp"
#include "submit.hpp"
#include "trace/trace_file.hpp"
#include "trace/trace_format.hpp"
#include "workers.hpp"

namespace oclpp::internal {

struct TracedCommand {
    core::Event event;
    TraceLabel label;
    TraceSpan enqueue_call;
    core::Event first;  ///< Of a command made of several, whose last is `event`; or else null.
    bool is_remote = false;
};

struct TracedDevice {
    int number = 0;
    DeviceClock clock;
    bool is_remote = false;
};

struct TraceTrack {
    TracedDevice& device;
    const int number;
    const bool in_order;
    TrackRows rows{in_order ? 1U : 64U};
    std::vector<int> row_ids{};
    std::deque<TracedCommand> pending{};
    std::size_t collect_at = 0;
};

namespace {

/// "%p" stands for the process's id, so that several processes can share one setting.
std::string trace_path(std::string setting) {
    if (const auto at = setting.find("%p"); at != std::string::npos) {
        setting.replace(at, 2, std::to_string(getpid()));
    }
    return setting;
}

TraceLabel trace_label(const Submission& command) {
    if (!command.kernel_name.empty()) {
        return {trace_format::kernel, std::string(command.kernel_name), std::nullopt};
    }
    if (command.bytes > 0) {
        return {trace_format::transfer, command.operation, command.bytes};
    }
    return {trace_format::other, command.operation, std::nullopt};
}

/// A command whose status cannot be had is as good as failed.
cl_int traced_status(const TracedCommand& command) {
    if (command.is_remote && link_is_lost()) return CL_DEVICE_NOT_AVAILABLE;
    try {
        return core::get_event_info(command.event, event_info::command_execution_status);
    } catch (const Error& error) {
        return error.status();
    }
}

/// Commands ahead of a complete one are over, but rusticl (Mesa 22.3) may not say so until they are waited
/// for.
void settle_overtaken(const std::deque<TracedCommand>& in_order) {
    bool overtaken = false;
    for (const TracedCommand& command : std::views::reverse(in_order)) {
        const cl_int status = traced_status(command);
        if (overtaken && status > CL_COMPLETE) core::wait_for_events(command.event);
        overtaken = overtaken || status == CL_COMPLETE;
    }
}

class Tracer {
public:
    /// Null if tracing is off. Never destroyed, since statics may enqueue as the process exits.
    static Tracer* instance() {
        static Tracer* const tracer = []() -> Tracer* {
            const char* const setting = std::getenv("OCLPP_TRACE");  // NOLINT(concurrency-mt-unsafe)
            return setting != nullptr && *setting != '\0' ? new Tracer(trace_path(setting)) : nullptr;
        }();
        return tracer;
    }

    TraceTime now() const { return std::chrono::steady_clock::now() - start_; }

    std::shared_ptr<TraceTrack> new_track(const Device& device, bool in_order) {
        const std::string& name = device.name();
        const bool is_remote = note_remote_devices({&device, 1});
        std::shared_ptr<TraceTrack> track;
        with_file([&] {
            const auto [entry, is_new] = devices_.try_emplace(device.raw());
            if (is_new) {
                entry->second.is_remote = is_remote;
                entry->second.number = static_cast<int>(devices_.size());
                file_->name_device(entry->second.number, name);
            }
            track = std::make_shared<TraceTrack>(TraceTrack{entry->second, ++track_count_, in_order});
        });
        return track;
    }

    void record(const std::shared_ptr<TraceTrack>& track, TracedCommand command) {
        with_file([&] {
            track->pending.push_back(std::move(command));
            busy_.try_emplace(track->number, track);
            // The enqueueing thread does its share, so that a backlog cannot outgrow the commands in flight.
            if (track->pending.size() >= std::max(track->collect_at, batch)) {
                collect(*track);
            }
            schedule_sweep();
        });
    }

private:
    static constexpr std::size_t batch = 256;
    static constexpr std::chrono::milliseconds sweep_interval{100};

    explicit Tracer(const std::string& path) {
        try {
            file_.emplace(path);
        } catch (const Error&) {
            report_on_worker();
        }
        // Registered once the driver is loaded, so it runs before the driver's own clean-up.
        std::atexit([] { instance()->close(); });
    }

    /// The caller may hold a queue's lock, under which the user's handler must not run.
    static void report_on_worker() {
        post([error = std::current_exception()] { detail::report_unreceived(error); });
    }

    /// Runs `action` under the lock if the file is open. The first error ends the trace.
    template <class Action>
    void with_file(Action action) {
        const std::lock_guard lock(mutex_);
        try {
            if (file_) {
                action();
            }
        } catch (const Error&) {
            stop();
            report_on_worker();
        }
    }

    void stop() {
        file_.reset();
        for (const auto& [number, track] : std::exchange(busy_, {})) {
            track->pending.clear();
        }
    }

    void schedule_sweep() {
        if (!busy_.empty() && !std::exchange(sweep_is_due_, true)) {
            post_after(sweep_interval, [this] { with_file([this] { sweep(); }); });
        }
    }

    /// Keeps the file current, so that a crash loses little.
    void sweep() {
        sweep_is_due_ = false;
        std::erase_if(busy_, [this](const auto& entry) {
            collect(*entry.second);
            return entry.second->pending.empty();
        });
        file_->flush();
        schedule_sweep();
    }

    void close() {
        if (getpid() != process_) {
            return;  // a forked child must leave its parent's file alone
        }
        std::unique_lock lock(mutex_);
        try {
            if (file_) {
                write_the_rest();
            }
            stop();
        } catch (const Error&) {
            stop();
            lock.unlock();
            detail::report_unreceived(std::current_exception());
        }
    }

    void write_the_rest() {
        for (const auto& [number, track] : busy_) {
            if (track->in_order) settle_overtaken(track->pending);
            collect(*track);
            for (const TracedCommand& command : track->pending) {
                mark(*track, command, trace_format::unfinished);
            }
        }
        file_->close();
    }

    /// Writes out the commands that have ended.
    void collect(TraceTrack& track) {
        const auto written = [&](const TracedCommand& command) { return write_if_ended(track, command); };
        if (track.in_order) {
            track.pending.erase(track.pending.begin(), std::ranges::find_if_not(track.pending, written));
        } else {
            std::erase_if(track.pending, written);
        }
        track.collect_at = 2 * track.pending.size();
    }

    bool write_if_ended(TraceTrack& track, const TracedCommand& command) {
        const cl_int status = traced_status(command);
        if (status > CL_COMPLETE) {
            return false;
        }
        if (status < CL_COMPLETE) {
            mark(track, command, trace_format::failed);
        } else if (auto span = span_of(command, track.device.clock)) {
            const std::size_t row = track.rows.place(*span);
            file_->add_command(row_of(track, row), command.label, *span);
        } else {
            mark(track, command, trace_format::untimed);
        }
        return true;
    }

    /// Nothing for a queue that was made elsewhere without profiling.
    static std::optional<TraceSpan> span_of(const TracedCommand& command, DeviceClock& clock) {
        const core::Event& first = command.first ? command.first : command.event;
        const auto stamp = [](const core::Event& event, auto key) {
            return std::chrono::nanoseconds(core::get_event_profiling_info(event, key));
        };
        try {
            const auto queued = stamp(first, profiling_info::queued);
            const auto start = stamp(first, profiling_info::start);
            const auto end = stamp(command.event, profiling_info::end);
            clock.observe(queued, command.enqueue_call);
            const TraceTime begin = std::max(clock.to_host(start), command.enqueue_call.begin);
            return TraceSpan{begin, begin + std::max(end - start, TraceTime::zero())};
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    void mark(TraceTrack& track, const TracedCommand& command, const char* outcome) {
        file_->add_mark(row_of(track, 0), command.label, command.enqueue_call.begin, outcome);
    }

    TraceRow row_of(TraceTrack& track, std::size_t row) {
        if (row == track.row_ids.size()) {
            track.row_ids.push_back(++row_count_);
            file_->name_row({track.device.number, track.row_ids.back()},
                            row == 0 ? fmt::format("queue {}", track.number)
                                     : fmt::format("queue {}, row {}", track.number, row + 1));
        }
        return {track.device.number, track.row_ids[row]};
    }

    const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    const pid_t process_ = getpid();
    std::mutex mutex_;  // guards the rest, and every track
    std::optional<TraceFile> file_;
    std::map<cl_device_id, TracedDevice> devices_;
    std::map<int, std::shared_ptr<TraceTrack>> busy_;  // the tracks with pending commands, by number
    int track_count_ = 0;
    int row_count_ = 1000;  // clear of the devices' numbers: viewers take equal ids for a main thread
    bool sweep_is_due_ = false;
};

}  // namespace

bool tracing_is_on() { return Tracer::instance() != nullptr; }

std::shared_ptr<TraceTrack> new_trace_track(const Device& device, bool in_order) {
    return tracing_is_on() ? Tracer::instance()->new_track(device, in_order) : nullptr;
}

void enqueue_traced(const std::shared_ptr<TraceTrack>& track, const Submission& command,
                    const Enqueue& enqueue, const DriverCall& call) {
    Tracer& tracer = *Tracer::instance();
    core::Event event, first;
    const TraceTime begin = tracer.now();
    enqueue({call.queue, call.block, call.waits, event, &first});
    const TraceTime end = tracer.now();
    if (track->device.is_remote) refuse_if_link_is_lost();
    if (call.first_out) *call.first_out = first;
    if (event) {
        if (call.out) {
            call.out.store(core::Event(event).detach());
        }
        tracer.record(track, {std::move(event),
                              trace_label(command),
                              {begin, end},
                              std::move(first),
                              track->device.is_remote});
    }
}

}  // namespace oclpp::internal
