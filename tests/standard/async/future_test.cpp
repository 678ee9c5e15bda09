// Futures and promises with no device: waiting, dropping, `then` and `when_all`.
#include <oclpp/future.hpp>
#include <oclpp/when_all.hpp>

#include <atomic>
#include <memory>

#include "async_support.hpp"

namespace future_test {
using namespace async_support;
using namespace oclpp;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Future, GivesItsValueAgainOnAnLvalueAndMovesItFromAnRvalue) {
    auto future = ready_future(std::make_unique<int>(7));
    EXPECT_EQ(*future.get(), 7);
    EXPECT_EQ(&future.get(), &std::as_const(future).get());
    const std::unique_ptr<int> taken = std::move(future).get();
    EXPECT_EQ(*taken, 7);
    EXPECT_FALSE(future);  // NOLINT(bugprone-use-after-move)
}

TEST(Future, ThrowsItsFailureFromEveryGetButNotFromWait) {
    auto future = failed_future<int>(failure("no luck"));
    future.wait();
    EXPECT_TRUE(future.is_ready());
    EXPECT_EQ(thrown_by([&] { future.get(); }), "no luck");
    EXPECT_EQ(thrown_by([&] { future.get(); }), "no luck");
}

TEST(Future, RefusesUseWhenEmpty) {
    Future<int> empty;
    EXPECT_THAT(thrown_by([&] { empty.get(); }), HasSubstr("Future is empty"));
    EXPECT_THROW(empty.is_ready(), Error);
    EXPECT_THROW(empty.wait_for(moment), Error);
    EXPECT_THROW(empty.then([](int) {}), Error);
    EXPECT_THROW(when_all(Future<int>()), Error);
    EXPECT_THAT(failure_of(run_async([] { return Future<int>(); })), HasSubstr("Future is empty"));
}

TEST(Future, TimedWaitsTellWhetherItEnded) {
    Promise<int> promise;
    auto future = promise.future();
    const auto start = std::chrono::steady_clock::now();
    EXPECT_FALSE(future.wait_for(moment));
    EXPECT_GE(std::chrono::steady_clock::now() - start, moment);
    EXPECT_FALSE(future.wait_for(std::chrono::hours::min()));
    EXPECT_FALSE(future.wait_until(std::chrono::system_clock::time_point::min()));
    const auto setter = soon([&] { promise.set_value(3); });
    EXPECT_TRUE(future.wait_for(std::chrono::hours::max()));
    EXPECT_TRUE(future.wait_until(start));
}

TEST(Future, WakesEveryThreadThatWaitsOnIt) {
    Promise<int> promise;
    const auto future = promise.future();
    std::atomic<int> sum = 0;
    std::vector<std::jthread> threads;
    for (int i = 0; i < 4; ++i) {
        threads.emplace_back([&] { sum += future.get(); });
    }
    threads.push_back(soon([&] { promise.set_value(5); }));
    threads.clear();
    EXPECT_EQ(sum, 20);
}

TEST(Promise, FailsItsFutureWhenDroppedOrReplacedUnset) {
    auto orphan = Promise<int>().future();
    EXPECT_THAT(failure_of(std::move(orphan)), HasSubstr("Promise was dropped"));
    Promise<void> promise;
    auto future = promise.future();
    promise = Promise<void>();
    EXPECT_THAT(failure_of(std::move(future)), HasSubstr("Promise was dropped"));
}

TEST(Promise, RefusesMisuseAndKeepsItsFirstValue) {
    Promise<std::string> promise;
    EXPECT_THROW(promise.set_failed(nullptr), Error);
    promise.set_value("first");
    EXPECT_THAT(thrown_by([&] { promise.set_value("second"); }), HasSubstr("already been set"));
    EXPECT_EQ(promise.future().get(), "first");
    EXPECT_THAT(thrown_by([&] { promise.future(); }), HasSubstr("already given its future"));
}

TEST(DroppedFuture, NeitherWaitsNorCancels) {
    Promise<int> promise;
    std::atomic<int> seen = 0;
    promise.future().then([&](int value) { seen = value; });
    promise.set_value(4);
    EXPECT_TRUE(eventually([&] { return seen == 4; }));
}

/// Whether dropping what `derive` makes of a borrowing future waits for the work.
template <class Derive>
bool drop_waits(Derive derive) {
    Promise<void> promise(HostMemory::borrowed);
    auto future = promise.future();
    std::atomic<bool> worked = false;
    const auto worker = soon([&] {
        worked = true;
        promise.set_value();
    });
    derive(std::move(future));
    return worked;
}

TEST(DroppedFuture, WaitsIfHostMemoryIsBorrowed) {
    EXPECT_TRUE(drop_waits([](Future<void> future) { return future; }));
    EXPECT_TRUE(drop_waits([](Future<void> future) { future = ready_future(); }));
    EXPECT_TRUE(drop_waits([](Future<void> future) { return future.then([] {}).then([] {}); }));
    EXPECT_TRUE(drop_waits([](Future<void> future) { return when_all(ready_future(), std::move(future)); }));
}

TEST(DroppedFuture, ReportsAFailureThatNobodySawOnce) {
    Unreceived unreceived;
    failed_future(failure("before the drop")).wait();
    Promise<int> promise;
    promise.future().then([](int) {}).then([] {});
    promise.set_failed(failure("after the drop"));
    EXPECT_THAT(unreceived.after(2), ElementsAre("before the drop", "after the drop"));
}

TEST(DroppedFuture, IsSilentAboutAFailureThatWasSeen) {
    Unreceived unreceived;
    EXPECT_EQ(failure_of(failed_future(failure("seen")).then([] {})), "seen");
    {
        const Promise<int> never_asked_for_its_future;
    }
    EXPECT_THAT(unreceived.after(0), IsEmpty());
}

TEST(Then, PassesValuesAlongInAnyWayTheFunctionTakesThem) {
    auto future = ready_future(std::make_unique<int>(2))
                      .then([](std::unique_ptr<int> two) { return std::to_string(*two); })
                      .then([](std::string& text) { return text += "1"; })
                      .then([](const std::string& text) { return std::stoi(text); })
                      .then([factor = std::make_unique<int>(2)](auto n) { return n * *factor; });
    EXPECT_EQ(future.get(), 42);
}

TEST(Then, NeverRunsOnTheCallingThread) {
    const auto thread_id = [] { return std::this_thread::get_id(); };
    Promise<void> promise;
    auto later = promise.future().then(thread_id);
    promise.set_value();
    EXPECT_NE(later.get(), thread_id());
    EXPECT_NE(ready_future().then(thread_id).get(), thread_id());
}

TEST(Then, SkipsFunctionsAfterAFailure) {
    bool ran = false;
    auto future =
        run_async([]() -> int { throw std::runtime_error("thrown"); }).then([&](int) { ran = true; });
    EXPECT_EQ(failure_of(std::move(future)), "thrown");
    EXPECT_FALSE(ran);
}

TEST(Then, UnwrapsAFutureAndKeepsTheFunctionUntilThatEnds) {
    Promise<int> inner;
    auto captured = std::make_shared<int>();
    const std::weak_ptr<int> watch = captured;
    Future<int> outer =
        run_async([captured = std::move(captured), f = inner.future()]() mutable { return std::move(f); });
    EXPECT_FALSE(outer.wait_for(moment));
    EXPECT_FALSE(watch.expired());
    inner.set_value(9);
    EXPECT_EQ(outer.get(), 9);
    EXPECT_TRUE(watch.expired());
    EXPECT_EQ(failure_of(run_async([] { return failed_future<int>(failure("inner")); })), "inner");
}

int nested_depth(int left) {
    return left == 0 ? 0 : run_async([left] { return nested_depth(left - 1); }).get() + 1;
}

TEST(Then, MayBlockOnOtherFuturesMoreDeeplyThanThereAreCores) { EXPECT_EQ(nested_depth(100), 100); }

TEST(Then, RunsAndDestroysLongChainsInFlatStack) {
    constexpr int length = 50'000;
    const auto chain = [](Future<int> future) {
        for (int i = 0; i < length; ++i) {
            future = future.then([](int n) { return n + 1; });
        }
        return future;
    };
    Promise<int> kept;
    auto counted = chain(kept.future());
    kept.set_value(0);
    EXPECT_EQ(counted.get(), length);

    Unreceived unreceived;
    {
        Promise<int> dropped;
        chain(dropped.future());
    }
    EXPECT_THAT(unreceived.after(1), ElementsAre(HasSubstr("Promise was dropped")));
}

TEST(WhenAll, GivesValuesInTheListsOrderWhateverOrderTheyEndIn) {
    std::vector<Promise<int>> promises(4);
    std::vector<Future<int>> futures;
    for (auto& promise : promises) {
        futures.push_back(promise.future());
    }
    auto all = when_all(std::move(futures));
    for (const int index : {3, 0, 2, 1}) {
        EXPECT_FALSE(all.is_ready());
        promises[index].set_value(10 * index);
    }
    EXPECT_THAT(all.get(), ElementsAre(0, 10, 20, 30));
}

TEST(WhenAll, OfNothingIsReady) {
    EXPECT_THAT(when_all(std::vector<Future<int>>()).get(), IsEmpty());
    const Future<void> none = when_all(std::vector<Future<void>>());
    EXPECT_TRUE(none.is_ready());
    EXPECT_TRUE(when_all().is_ready());
}

TEST(WhenAll, OfSeveralGivesATupleWithoutTheVoids) {
    auto [number, pointer] =
        when_all(run_async([] { return 1; }), ready_future(), ready_future(std::make_unique<char>('x')))
            .get();
    EXPECT_EQ(number, 1);
    EXPECT_EQ(*pointer, 'x');
    static_assert(std::is_same_v<decltype(when_all(ready_future(), ready_future())), Future<void>>);
}

TEST(WhenAll, WaitsForTheRestAfterAFailureAndGivesTheFirst) {
    Unreceived unreceived;
    Promise<void> slow;
    auto all = when_all(slow.future(), failed_future(failure("first")), failed_future(failure("second")));
    EXPECT_FALSE(all.wait_for(moment));
    slow.set_value();
    EXPECT_EQ(failure_of(std::move(all)), "first");
    EXPECT_THAT(unreceived.after(0), IsEmpty());
}

}  // namespace future_test
