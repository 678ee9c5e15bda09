// What a future shares with the work behind it: the outcome, and who is waiting for it.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <vector>

#include <oclpp/detail/future_producer.hpp>
#include <oclpp/detail/small_vector.hpp>

namespace oclpp::internal {

/// An exception on its way along a chain of futures. If it ends unseen, it goes to the error handler.
class FutureFailure {
public:
    explicit FutureFailure(std::exception_ptr error) noexcept : error_(std::move(error)) {}
    FutureFailure(const FutureFailure&) = delete;
    FutureFailure& operator=(const FutureFailure&) = delete;
    ~FutureFailure();

    bool seen() const noexcept { return seen_; }
    void mark_seen() noexcept { seen_ = true; }
    [[noreturn]] void rethrow();

private:
    std::exception_ptr error_;
    std::atomic<bool> seen_ = false;
};

/// How work ended: with a failure, or else with a value.
struct FutureOutcome {
    detail::AnyValuePtr value = nullptr;
    std::shared_ptr<FutureFailure> failure = nullptr;

    static FutureOutcome failed(std::exception_ptr error) {
        return {.failure = std::make_shared<FutureFailure>(std::move(error))};
    }

    /// The outcome of calling `make`.
    template <class F>
    static FutureOutcome of(F&& make) {
        try {
            return {.value = make()};
        } catch (...) {
            return failed(std::current_exception());
        }
    }
};

/// Work whose end is cheap to ask for but costly to be told of. No member throws.
class PolledWork {
public:
    PolledWork() = default;
    PolledWork(const PolledWork&) = delete;
    PolledWork& operator=(const PolledWork&) = delete;
    virtual ~PolledWork() = default;

    virtual bool has_ended() = 0;
    virtual void wait() = 0;
    /// Runs `job` once, on a worker, after the end.
    virtual void subscribe(detail::Function<void()> job) = 0;
    /// Called once, after the end. Lets go of all that the work held.
    virtual FutureOutcome finish() = 0;
};

/// Ends once, by `settle`, or by whichever thread first notices that its polled work has ended.
/// It never refers to the futures before it, and posts those after it, so chains do not recurse.
class FutureState : public std::enable_shared_from_this<FutureState> {
public:
    using Job = detail::Function<void()>;
    /// Hears of the end before any waiter does. It runs under the state's lock, so it is never user code.
    using Observer = detail::Function<void(const std::shared_ptr<FutureFailure>&)>;

    explicit FutureState(HostMemory memory, std::shared_ptr<PolledWork> work = nullptr);

    HostMemory memory() const noexcept { return memory_; }
    void start_borrowing() noexcept { memory_ = HostMemory::borrowed; }

    /// Before it is shared.
    void set_producer(std::shared_ptr<detail::FutureProducer> producer) noexcept {
        producer_ = std::move(producer);
    }
    /// Before it is shared. Unlike borrowing, this is not handed on to the futures that are made from it.
    void wait_when_dropped_if(detail::Function<bool()> condition) noexcept {
        waits_when_dropped_ = std::move(condition);
    }
    void settle(FutureOutcome outcome);

    bool is_ready();
    bool becomes_ready_soon();
    void wait();
    bool wait_until(std::chrono::steady_clock::time_point deadline);
    /// Runs `job` on a worker after the end.
    void on_ready(Job job);
    void observe(Observer observer);

    /// Somebody is now waiting who will throw the failure, if there is one.
    void expect_failure_seen() noexcept { failure_awaited_ = true; }
    /// Only after the end, and only for the future's owner.
    FutureOutcome& outcome() noexcept { return outcome_; }
    /// The future is being dropped.
    void abandon();

private:
    std::shared_ptr<PolledWork> pending_work();
    std::shared_ptr<detail::FutureProducer> producer();
    std::vector<Job> store(FutureOutcome outcome);
    std::vector<Job> finish_work();
    void subscribe_to_work();

    std::atomic<bool> ready_ = false;
    std::atomic<bool> failure_awaited_ = false;
    std::atomic<HostMemory> memory_;
    std::mutex mutex_;
    std::condition_variable ended_;
    FutureOutcome outcome_;
    std::shared_ptr<PolledWork> work_;                  // null once a thread has begun to finish it
    std::shared_ptr<detail::FutureProducer> producer_;  // null once it has ended
    detail::Function<bool()> waits_when_dropped_;
    std::vector<Job> continuations_;
    detail::SmallVector<Observer, 1> observers_;
    bool subscribed_ = false;
    bool abandoned_ = false;
};

}  // namespace oclpp::internal
