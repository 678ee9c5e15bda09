// A backlog, and the threads that drain it.
#include "executor/strand.hpp"

#include <deque>
#include <mutex>

#include <oclpp/future.hpp>

namespace oclpp::internal::exec {

struct Strand::Backlog {
    /// Gives up the thread's place if there is nothing to take.
    detail::Function<void()> take() {
        const std::scoped_lock lock(mutex);
        if (jobs.empty()) {
            ++vacancies;
            return {};
        }
        auto job = std::move(jobs.front());
        jobs.pop_front();
        return job;
    }

    std::mutex mutex;
    std::deque<detail::Function<void()>> jobs;
    std::size_t vacancies = 0;
};

Strand::Strand(std::size_t width) : backlog_(std::make_shared<Backlog>()) { backlog_->vacancies = width; }

void Strand::post(detail::Function<void()> job) const {
    const auto backlog = backlog_;
    {
        const std::scoped_lock lock(backlog->mutex);
        backlog->jobs.push_back(std::move(job));
        if (backlog->vacancies == 0) return;
        --backlog->vacancies;
    }
    run_async([backlog] {
        while (const auto next = backlog->take()) next();
    });
}

}  // namespace oclpp::internal::exec
