// How a future ends, and how waiting for it stays both quick and cheap.
#include "future/future_state.hpp"

#include <thread>
#include <utility>

#include <oclpp/core/error.hpp>

#include "workers.hpp"

namespace oclpp::internal {
namespace {

/// Being told by a driver that a command has ended takes about 60 µs, several times a short launch.
constexpr std::chrono::microseconds future_polling_time{80};

void post_each(std::vector<FutureState::Job> jobs) {
    for (FutureState::Job& job : jobs) {
        post(std::move(job));
    }
}

}  // namespace

FutureFailure::~FutureFailure() {
    if (!seen_) {
        detail::report_unreceived(error_);
    }
}

void FutureFailure::rethrow() {
    mark_seen();
    std::rethrow_exception(error_);
}

FutureState::FutureState(HostMemory memory, std::shared_ptr<PolledWork> work)
    : memory_(memory), work_(std::move(work)) {}

void FutureState::settle(FutureOutcome outcome) { post_each(store(std::move(outcome))); }

std::vector<FutureState::Job> FutureState::store(FutureOutcome outcome) {
    // These and an unwanted outcome are destroyed after the lock.
    std::shared_ptr<detail::FutureProducer> producer;
    decltype(observers_) observers;
    const std::lock_guard lock(mutex_);
    if (outcome.failure && failure_awaited_) {
        outcome.failure->mark_seen();
    }
    producer.swap(producer_);
    observers = std::move(observers_);
    for (Observer& observer : observers) {
        observer(outcome.failure);
    }
    if (!abandoned_) {
        outcome_ = std::move(outcome);
    }
    ready_ = true;
    ended_.notify_all();
    return std::exchange(continuations_, {});
}

std::shared_ptr<PolledWork> FutureState::pending_work() {
    const std::lock_guard lock(mutex_);
    return work_;
}

std::shared_ptr<detail::FutureProducer> FutureState::producer() {
    const std::lock_guard lock(mutex_);
    return producer_;
}

std::vector<FutureState::Job> FutureState::finish_work() {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<PolledWork> work = std::move(work_);
    lock.unlock();
    return work ? store(work->finish()) : std::vector<Job>();
}

void FutureState::subscribe_to_work() {
    if (const auto source = producer()) {
        return source->hurry();
    }
    std::unique_lock lock(mutex_);
    if (!work_ || std::exchange(subscribed_, true)) {
        return;
    }
    const std::shared_ptr<PolledWork> work = work_;
    lock.unlock();
    work->subscribe([self = shared_from_this()] {
        std::vector<Job> jobs = self->finish_work();
        if (jobs.size() == 1) {
            jobs.front()();  // this is a worker with nothing else to do, so spare the hand-over
        } else {
            post_each(std::move(jobs));
        }
    });
}

bool FutureState::is_ready() {
    if (!ready_) {
        if (const auto work = pending_work(); work && work->has_ended()) {
            post_each(finish_work());
        } else if (const auto source = work ? nullptr : producer()) {
            source->look();
        }
    }
    return ready_;
}

bool FutureState::becomes_ready_soon() {
    if (!is_ready() && (pending_work() || producer())) {
        const auto deadline = std::chrono::steady_clock::now() + future_polling_time;
        do {
            std::this_thread::yield();  // a CPU device may need this very core
        } while (!is_ready() && std::chrono::steady_clock::now() < deadline);
    }
    return ready_;
}

void FutureState::wait() {
    if (becomes_ready_soon()) {
        return;
    }
    const BlockingScope blocking;
    if (on_worker_thread()) {
        subscribe_to_work();  // NVIDIA's own wait spins, which the library's threads must not
    } else if (const auto work = pending_work()) {
        work->wait();
        post_each(finish_work());
    } else if (const auto source = producer()) {
        source->wait();
    }
    std::unique_lock lock(mutex_);
    ended_.wait(lock, [this] { return ready_.load(); });
}

bool FutureState::wait_until(std::chrono::steady_clock::time_point deadline) {
    if (std::chrono::steady_clock::now() >= deadline) {
        return is_ready();
    }
    if (becomes_ready_soon()) {
        return true;
    }
    const BlockingScope blocking;
    subscribe_to_work();
    std::unique_lock lock(mutex_);
    return ended_.wait_until(lock, deadline, [this] { return ready_.load(); });
}

void FutureState::on_ready(Job job) {
    // Another thread may run the job, and drop the future with it, before this returns.
    const auto keep_alive = shared_from_this();
    std::unique_lock lock(mutex_);
    if (ready_) {
        lock.unlock();
        post(std::move(job));
    } else {
        continuations_.push_back(std::move(job));
        lock.unlock();
        subscribe_to_work();
    }
}

void FutureState::observe(Observer observer) {
    const std::lock_guard lock(mutex_);
    if (ready_) {
        observer(outcome_.failure);
    } else {
        observers_.push_back(std::move(observer));
    }
}

void FutureState::abandon() {
    if (memory_ == HostMemory::borrowed || (waits_when_dropped_ && waits_when_dropped_())) {
        wait();
    } else if (const auto source = ready_ ? nullptr : producer()) {
        source->neglect();
    } else if (!is_ready()) {
        subscribe_to_work();  // what the work owns must still be freed, and its failure reported
    }
    FutureOutcome unwanted;  // destroyed here, after the lock, not whenever the producer lets go of the state
    const std::lock_guard lock(mutex_);
    abandoned_ = true;
    unwanted = std::move(outcome_);
}

}  // namespace oclpp::internal

namespace oclpp::detail {

void set_producer(const AnyFuture& future, std::shared_ptr<FutureProducer> producer) {
    future.state()->set_producer(std::move(producer));
}

void run_after(std::chrono::nanoseconds delay, Function<void()> job) {
    internal::post_after(delay, std::move(job));
}

}  // namespace oclpp::detail
