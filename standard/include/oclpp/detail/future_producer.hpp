// For work that sets its own promise, but learns of its end only by asking, or at the cost of a callback.
#pragma once
#include <chrono>
#include <memory>

#include <oclpp/detail/any_future.hpp>

namespace oclpp::detail {

/// Hears what is done with a future, with no lock held, until that has ended. No member throws.
class FutureProducer {
public:
    FutureProducer() = default;
    FutureProducer(const FutureProducer&) = delete;
    FutureProducer& operator=(const FutureProducer&) = delete;
    virtual ~FutureProducer() = default;

    /// It is polled: sets the promise if the work is over.
    virtual void look() = 0;
    /// Something waits for it: from now on, sets the promise as soon as the work is over.
    virtual void hurry() = 0;
    /// The same for a thread that waits, and so may be blocked here.
    virtual void wait() = 0;
    /// It was dropped: the promise must be set some time, and its value will not be used.
    virtual void neglect() = 0;
};

/// Before anything else is done with `future` or its promise.
void set_producer(const AnyFuture& future, std::shared_ptr<FutureProducer> producer);

/// Runs `job` on one of the library's threads once `delay` has passed.
void run_after(std::chrono::nanoseconds delay, Function<void()> job);

}  // namespace oclpp::detail
