// Runs jobs in order on a bounded number of the library's threads, so that a backlog costs no threads.
#pragma once

#include <memory>

#include <oclpp/core/function.hpp>

namespace oclpp::internal::exec {

/// It has no thread while it has no job. Its jobs still run once it is destroyed, and may destroy it.
class Strand {
public:
    explicit Strand(std::size_t width = 1);

    /// `job` must not throw, and must not wait for a later job.
    void post(detail::Function<void()> job) const;

private:
    struct Backlog;
    std::shared_ptr<Backlog> backlog_;
};

}  // namespace oclpp::internal::exec
