// Workers that start on demand and retire when idle, and a supervisor for delays and starved jobs.
#include "workers.hpp"

#ifdef __linux__
#include <pthread.h>
#endif

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <deque>
#include <exception>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include <oclpp/core/error.hpp>

namespace oclpp::internal {
namespace {

enum class ThreadRole { outsider, worker, blocked_worker };
thread_local ThreadRole thread_role = ThreadRole::outsider;

class WorkerPool {
public:
    using Job = detail::Function<void()>;
    using Clock = std::chrono::steady_clock;

    /// Never destroyed: destructors of statics and late driver callbacks may still post.
    static WorkerPool& instance() {
        static auto* const pool = new WorkerPool;
        return *pool;
    }

    void post(Job job) {
        std::unique_lock lock(mutex_);
        jobs_.push_back(std::move(job));
        staff();
        lock.unlock();
        job_ready_.notify_one();
    }

    void post_at(Clock::time_point when, Job job) {
        const std::lock_guard lock(mutex_);
        const auto added = delayed_.emplace(when, std::move(job));
        if (added == delayed_.begin() || !has_supervisor_) {
            alert_supervisor();
        }
    }

    void begin_blocking() {
        const std::lock_guard lock(mutex_);
        --running_;
        staff();
        quiet_.notify_all();
    }

    void end_blocking() {
        const std::lock_guard lock(mutex_);
        ++running_;
    }

private:
    static constexpr std::chrono::seconds retire_after{2};
    static constexpr std::chrono::milliseconds starvation_check{4};
    static constexpr std::chrono::milliseconds patience_while_computing{100};
    static constexpr std::chrono::milliseconds grace_at_exit{250};

    WorkerPool() {
        std::atexit([] { instance().let_jobs_end(); });
    }

    /// Sees to it that the queued jobs will be taken. Called with the lock held, as are the next four.
    void staff() {
        if (jobs_.size() > idle_ && running_ + idle_ < width_) {
            add_worker();
        }
        if (jobs_.size() > idle_ && !watching_) {
            alert_supervisor();
        }
    }

    void add_worker() {
        if (start_thread(&WorkerPool::work)) {
            ++idle_;
        }
    }

    void alert_supervisor() {
        has_supervisor_ = has_supervisor_ || start_thread(&WorkerPool::supervise);
        supervisor_needed_.notify_one();
    }

    /// When the system has no thread to give, the jobs stay queued for the next attempt.
    bool start_thread(void (WorkerPool::*body)()) {
        try {
            std::thread([this, body] {
#ifdef __linux__
                pthread_setname_np(pthread_self(), "oclpp");  // for debuggers and profilers
#endif
                (this->*body)();
            }).detach();
            return true;
        } catch (const std::system_error&) {
            return false;
        }
    }

    void release_due_jobs() {
        const auto now = Clock::now();
        while (!delayed_.empty() && delayed_.begin()->first <= now) {
            jobs_.push_back(std::move(delayed_.extract(delayed_.begin()).mapped()));
            staff();
            job_ready_.notify_one();
        }
    }

    static void run(Job job) noexcept {
        try {
            job();
        } catch (...) {
            detail::report_unreceived(std::current_exception());
        }
    }

    void work() {
        thread_role = ThreadRole::worker;
        std::unique_lock lock(mutex_);
        while (job_ready_.wait_for(lock, retire_after, [this] { return !jobs_.empty(); })) {
            Job job = std::move(jobs_.front());
            jobs_.pop_front();
            ++jobs_started_;
            --idle_;
            ++running_;
            lock.unlock();
            run(std::move(job));
            lock.lock();
            --running_;
            ++idle_;
            quiet_.notify_all();
        }
        --idle_;
    }

    /// What the supervisor saw when the queue last moved.
    struct Progress {
        std::uint64_t jobs_started;
        Clock::time_point time = Clock::now();
        std::clock_t cpu_time = std::clock();

        /// Workers that sleep in a wait of the user's own are replaced quickly. Workers that may be
        /// computing get longer, since more threads would not help them.
        bool overdue() const {
            const auto waited = Clock::now() - time;
            const std::chrono::duration<double> computed(static_cast<double>(std::clock() - cpu_time) /
                                                         CLOCKS_PER_SEC);
            return waited >= (computed < waited / 2 ? starvation_check : patience_while_computing);
        }
    };

    void supervise() {
        std::unique_lock lock(mutex_);
        Progress progress{jobs_started_};
        for (;;) {
            release_due_jobs();
            const bool was_watching = std::exchange(watching_, jobs_.size() > idle_);
            if (watching_ && (!was_watching || progress.jobs_started != jobs_started_)) {
                progress = {jobs_started_};
            } else if (watching_ && progress.overdue()) {
                add_worker();
                progress = {jobs_started_ + 1};  // the new worker's own job is not progress
            }

            auto wake = Clock::now() + (watching_ ? starvation_check : retire_after);
            if (!delayed_.empty()) {
                wake = std::min(wake, delayed_.begin()->first);
            }
            const bool unneeded = !watching_ && delayed_.empty();
            if (supervisor_needed_.wait_until(lock, wake) == std::cv_status::timeout && unneeded &&
                delayed_.empty() && jobs_.size() <= idle_) {
                has_supervisor_ = false;
                return;
            }
        }
    }

    /// A job often outlives by a moment the wait that it ended, and should not meet destroyed statics.
    void let_jobs_end() {
        const BlockingScope in_case_a_job_called_exit;
        std::unique_lock lock(mutex_);
        quiet_.wait_for(lock, grace_at_exit, [this] { return running_ == 0 && jobs_.empty(); });
    }

    const std::size_t width_ = std::max(2U, std::thread::hardware_concurrency());
    std::mutex mutex_;
    std::condition_variable job_ready_;
    std::condition_variable supervisor_needed_;
    std::condition_variable quiet_;
    std::deque<Job> jobs_;
    std::multimap<Clock::time_point, Job> delayed_;
    std::size_t idle_ = 0;     // workers that wait for a job, or are starting
    std::size_t running_ = 0;  // workers in a job and not known to be blocked
    std::uint64_t jobs_started_ = 0;
    bool has_supervisor_ = false;
    bool watching_ = false;  // the supervisor knows of a backlog and checks it regularly
};

}  // namespace

void post(detail::Function<void()> job) { WorkerPool::instance().post(std::move(job)); }

void post_after(std::chrono::nanoseconds delay, detail::Function<void()> job) {
    WorkerPool::instance().post_at(WorkerPool::Clock::now() + delay, std::move(job));
}

bool on_worker_thread() noexcept { return thread_role != ThreadRole::outsider; }

BlockingScope::BlockingScope() noexcept : outermost_on_worker_(thread_role == ThreadRole::worker) {
    if (outermost_on_worker_) {
        thread_role = ThreadRole::blocked_worker;
        WorkerPool::instance().begin_blocking();
    }
}

BlockingScope::~BlockingScope() {
    if (outermost_on_worker_) {
        thread_role = ThreadRole::worker;
        WorkerPool::instance().end_blocking();
    }
}

}  // namespace oclpp::internal
