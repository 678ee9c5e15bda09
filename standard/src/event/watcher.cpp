// The driver's callback is the quick way to hear of an event's end. A slow sweep stands behind it, because
// after a failure PoCL 3.1, rusticl and Clover never call back.
#include "event/watcher.hpp"

#include <unordered_set>

#include "workers.hpp"

namespace oclpp::internal {
namespace {

constexpr std::chrono::milliseconds shortest_pause(20);
// The pause grows with the work, so that sweeping never takes more than a hundredth of a core.
constexpr int pause_per_sweep_time = 100;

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
        if (!std::exchange(is_sweeping_, true)) post_after(shortest_pause, [this] { sweep(); });
    }

    void release(const EventState::Pointer& event) {
        {
            const std::scoped_lock lock(mutex_);
            if (watched_.erase(event) == 0) return;
        }
        event->announce_end();
    }

private:
    void sweep() {
        const auto start = std::chrono::steady_clock::now();
        std::unique_lock lock(mutex_);
        std::vector<EventState::Pointer> events(watched_.begin(), watched_.end());
        lock.unlock();

        for (auto& event : events)
            if (!event->advance()) post([this, ended = std::move(event)] { release(ended); });

        const auto pause = (std::chrono::steady_clock::now() - start) * pause_per_sweep_time;
        lock.lock();
        is_sweeping_ = !watched_.empty();
        if (is_sweeping_)
            post_after(std::max<std::chrono::nanoseconds>(pause, shortest_pause), [this] { sweep(); });
        lock.unlock();
    }

    std::mutex mutex_;
    std::unordered_set<EventState::Pointer> watched_;
    bool is_sweeping_ = false;
};

}  // namespace

void watch(const EventState::Pointer& event) {
    Watcher::instance().add(event);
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
