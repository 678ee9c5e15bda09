// Users' coroutines with no device: when they run, what they release, and how much stack they take.
#include <oclpp/future.hpp>
#include <oclpp/when_all.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>

#include "async_support.hpp"

namespace coroutine_test {
using namespace async_support;
using namespace oclpp;
using testing::ElementsAre;

Future<int> mark_then_double(std::atomic<int>& stage, Future<int> input) {
    stage = 1;
    const int value = co_await std::move(input);
    stage = 2;
    co_return 2 * value;
}

TEST(Coroutine, StartsAtOnceAndGoesOnWhenItsInputEnds) {
    Promise<int> input;
    std::atomic<int> stage = 0;
    auto doubled = mark_then_double(stage, input.future());
    EXPECT_EQ(stage, 1);
    EXPECT_FALSE(doubled.is_ready());
    input.set_value(21);
    EXPECT_EQ(doubled.get(), 42);
}

TEST(Coroutine, RunsToItsEndWhenItsFutureIsDropped) {
    Promise<int> input;
    std::atomic<int> stage = 0;
    mark_then_double(stage, input.future());
    input.set_value(1);
    EXPECT_TRUE(eventually([&] { return stage == 2; }));
}

TEST(Coroutine, PassesOnAFailureThatItDoesNotCatch) {
    std::atomic<int> stage = 0;
    EXPECT_EQ(failure_of(mark_then_double(stage, failed_future<int>(failure("ready")))), "ready");

    Unreceived unreceived;
    Promise<int> input;
    mark_then_double(stage, input.future());
    input.set_failed(failure("later"));
    EXPECT_THAT(unreceived.after(1), ElementsAre("later"));
    EXPECT_EQ(stage, 1);
}

Future<std::vector<int>> await_in_every_way(Future<std::unique_ptr<int>> input) {
    const int first = *co_await input;
    const int again = *co_await std::as_const(input);
    const std::unique_ptr<int> taken = co_await std::move(input);
    co_return {first, again, *taken};
}

TEST(Coroutine, AwaitsAnLvalueAgainAndConsumesAnRvalue) {
    auto seen = await_in_every_way(run_async([] { return std::make_unique<int>(6); }));
    EXPECT_THAT(seen.get(), ElementsAre(6, 6, 6));
}

Future<void> hold(std::shared_ptr<int> /*parameter*/, Future<void> until) { co_await until; }

TEST(Coroutine, HasReleasedItsParametersWhenItsFutureEnds) {
    auto held = std::make_shared<int>();
    for (int i = 0; i < 200; ++i) {
        auto future = hold(held, run_async([] {}));
        future.wait();
        ASSERT_EQ(held.use_count(), 1);
    }
}

/// How deep the calling thread's stack is, from the shallowest point that it has been asked at.
[[gnu::noinline]] std::uintptr_t stack_growth() {
    thread_local std::uintptr_t shallowest = 0;
    const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    shallowest = std::max(shallowest, here);
    return shallowest - here;
}

constexpr std::uintptr_t flat = 16 << 10;
constexpr int million = 1'000'000;

Future<int> one() { co_return 1; }

Future<int> sum_of_ready_awaits() {
    int sum = 0;
    for (int i = 0; i < million && stack_growth() < flat; ++i) {
        sum += co_await one();
    }
    co_return sum;
}

TEST(Coroutine, AwaitsAMillionReadyFuturesInFlatStack) { EXPECT_EQ(sum_of_ready_awaits().get(), million); }

/// Sets the promise only once its future's awaiter has suspended, so that no await finds it ready.
class SetOnceSuspended {
public:
    bool await_ready() const { return awaiter_.await_ready(); }
    void await_suspend(std::coroutine_handle<> coroutine) {
        Promise<int> promise = std::move(promise_);
        awaiter_.await_suspend(coroutine);
        promise.set_value(1);
    }
    int await_resume() { return awaiter_.await_resume(); }

private:
    Promise<int> promise_;
    decltype(promise_.future().operator co_await()) awaiter_ = promise_.future().operator co_await();
};

Future<int> sum_of_pending_awaits() {
    int sum = 0;
    for (int i = 0; i < million && stack_growth() < flat; ++i) {
        SetOnceSuspended pending;
        sum += co_await pending;
    }
    co_return sum;
}

TEST(Coroutine, AwaitsAMillionPendingFuturesInFlatStack) {
    EXPECT_EQ(sum_of_pending_awaits().get(), million);
}

Future<int> plus_one(Future<int> input) {
    const int value = co_await input;
    co_return stack_growth() < flat ? value + 1 : 0;
}

TEST(Coroutine, UnwindsALongLineOfWaitingCoroutinesInFlatStack) {
    constexpr int length = 50'000;
    Promise<int> first;
    auto last = first.future();
    for (int i = 0; i < length; ++i) {
        last = plus_one(std::move(last));
    }
    first.set_value(0);
    EXPECT_EQ(last.get(), length);
}

}  // namespace coroutine_test
