// The driver's callback is the quick way to hear of an event's end. A sweep stands behind it, because
// after a failure PoCL 3.1, rusticl and Clover never call back, and NVIDIA calls back late.
#include "event/watcher.hpp"

#include <algorithm>
#include <condition_variable>
#include <unordered_set>
#include <utility>

#include "remote/link.hpp"
#include "workers.hpp"

namespace oclpp::internal {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Clock::duration shortest_pause = std::chrono::microseconds(100),
                          longest_pause = std::chrono::milliseconds(20);
// Where callbacks come late, an event's end is noticed within this fraction of the time that it was watched.
constexpr int watched_time_per_pause = 16;
// The pause grows with the work, so that sweeping many events takes little of a core.
constexpr int pause_per_sweep_time = 50;

class Watcher {
public:
    // Never destroyed: a driver may call back while the process exits.
    static Watcher& instance() {
        static auto* const watcher = new Watcher;
        return *watcher;
    }

    void add(const EventState::Pointer& event) {
        const std::scoped_lock lock(mutex_);
        watched_.insert(event);
        if (event->context()->platform.quirks.calls_back_late) urgent_since_ = Clock::now();
        schedule_sweep();
    }

    void release(const EventState::Pointer& event) {
        {
            const std::scoped_lock lock(mutex_);
            if (watched_.erase(event) == 0) return;
        }
        event->announce_end();
    }

private:
    /// Needs the lock. A sweep that is due sooner stands; one that is due later is brought forward.
    void schedule_sweep() {
        const auto now = Clock::now();
        const auto pause = std::max(
            std::clamp((now - urgent_since_) / watched_time_per_pause, shortest_pause, longest_pause),
            sweep_time_ * pause_per_sweep_time);
        if (due_ <= now + pause) return;
        due_ = now + pause;
        if (std::exchange(has_sweeper_, true)) return brought_forward_.notify_one();
        post([this] { sweep_until_none_is_left(); });
    }

    /// One worker sleeps between the sweeps. A delayed job for each would wake three threads, which on a
    /// virtual machine costs far more than the sweep.
    void sweep_until_none_is_left() {
        std::unique_lock lock(mutex_);
        while (!watched_.empty()) {
            if (const auto due = due_; Clock::now() < due) {
                const BlockingScope blocking;
                brought_forward_.wait_until(lock, due);
            } else {
                sweep(lock);
            }
        }
        due_ = Clock::time_point::max();
        has_sweeper_ = false;
    }

    void sweep(std::unique_lock<std::mutex>& lock) {
        const auto start = Clock::now();
        std::vector<EventState::Pointer> events(watched_.begin(), watched_.end());
        lock.unlock();

        std::erase_if(events, [](const EventState::Pointer& event) { return event->advance() != nullptr; });
        const auto sweep_time = Clock::now() - start;
        for (auto& event : events) post([this, ended = std::move(event)] { release(ended); });

        lock.lock();
        // A sweep that was preempted must not put the next one off for long.
        sweep_time_ = std::min<Clock::duration>(sweep_time, watched_.size() * std::chrono::microseconds(2));
        due_ = Clock::time_point::max();
        schedule_sweep();
    }

    std::mutex mutex_;
    std::condition_variable brought_forward_;
    bool has_sweeper_ = false;
    std::unordered_set<EventState::Pointer> watched_;
    Clock::time_point due_ = Clock::time_point::max();
    Clock::time_point urgent_since_ = Clock::now() - longest_pause * watched_time_per_pause;
    Clock::duration sweep_time_{};
};

}  // namespace

void watch(const EventState::Pointer& event) {
    Watcher::instance().add(event);
    if (event->context()->is_remote && link_is_lost()) return;
    // A callback's status is not to be trusted (PoCL 7.1, NVIDIA), so it only tells us when to look.
    const auto look = [weak = std::weak_ptr(event)](cl_int) {
        post([weak] {
            const auto ended = weak.lock();
            if (!ended) return;
            if (!ended->is_user_event()) ended->wait();
            if (!ended->advance()) Watcher::instance().release(ended);
        });
    };
    try {
        core::set_event_callback(event->handle(), ExecutionStatus::complete, look);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the sweep will find it.
    }
}

}  // namespace oclpp::internal
