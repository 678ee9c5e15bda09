// The library's one thread pool, on which callbacks, continuations and coroutines run.
#pragma once

#include <chrono>

#include <oclpp/core/function.hpp>

namespace oclpp::internal {

/// Runs `job` on a worker, never inline, so a driver's callback may call this. Jobs start in order but
/// overlap. The job is run and destroyed with no lock held; what it throws goes to the error handler.
void post(detail::Function<void()> job);

/// As `post`, once `delay` has passed. A process that exits does not wait for the delay.
void post_after(std::chrono::nanoseconds delay, detail::Function<void()> job);

/// Whether the calling thread belongs to the pool.
bool on_worker_thread() noexcept;

/// Tells the pool that this worker is about to block, so that another takes its place at once.
/// Scopes may nest, and do nothing on other threads.
class BlockingScope {
public:
    BlockingScope() noexcept;
    ~BlockingScope();
    BlockingScope(const BlockingScope&) = delete;
    BlockingScope& operator=(const BlockingScope&) = delete;

private:
    bool outermost_on_worker_;
};

}  // namespace oclpp::internal
