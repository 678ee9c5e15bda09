// `FutureGroup`: waiting for futures that others hold, and the failures that nobody saw.
#include <oclpp/future_group.hpp>

#include <memory>

#include "async_support.hpp"

namespace future_group_test {
using namespace async_support;
using namespace oclpp;
using testing::ElementsAre;
using testing::IsEmpty;

Future<void> failed_in(const FutureGroup& group, const char* text) {
    auto future = failed_future(failure(text));
    group.add(future);
    return future;
}

std::string finish(const FutureGroup& group) {
    return thrown_by([&] { group.finish(); });
}

TEST(FutureGroup, WaitsForFuturesThatStayTheirOwners) {
    const FutureGroup group;
    Promise<int> promise;
    auto future = promise.future();
    group.add(future);
    const auto setter = soon([&] { promise.set_value(8); });
    group.wait();
    EXPECT_TRUE(future.is_ready());
    EXPECT_EQ(future.get(), 8);
}

TEST(FutureGroup, DoesNotKeepAValueAlive) {
    const FutureGroup group;
    const auto value = std::make_shared<int>();
    group.add(ready_future(value));
    EXPECT_EQ(value.use_count(), 1);
}

TEST(FutureGroup, ThrowsTheFirstUnseenFailureOnceInPlaceOfTheHandler) {
    Unreceived unreceived;
    const FutureGroup group;
    EXPECT_EQ(failure_of(failed_in(group, "seen").then([] {})), "seen");
    failed_in(group, "first").then([] {});
    for (int i = 0; i < 2000; ++i) {
        failed_in(group, "later");
    }
    EXPECT_EQ(finish(group), "first");
    EXPECT_EQ(finish(group), "no exception");
    EXPECT_THAT(unreceived.after(0), IsEmpty());
}

TEST(FutureGroup, ThrowsTheFailureOfAFutureThatIsStillHeld) {
    const FutureGroup group;
    auto held = failed_in(group, "held");
    EXPECT_EQ(finish(group), "held");
    EXPECT_EQ(failure_of(std::move(held)), "held");
}

Future<std::string> catch_failure(Future<void> input) {
    try {
        co_await input;
    } catch (const std::exception& error) {
        co_return error.what();
    }
    co_return "no exception";
}

TEST(FutureGroup, LeavesAFailureToTheCoroutineThatAwaitsIt) {
    const FutureGroup group;
    Promise<void> promise;
    auto future = promise.future();
    group.add(future);
    auto caught = catch_failure(std::move(future));
    promise.set_failed(failure("awaited"));
    EXPECT_EQ(finish(group), "no exception");
    EXPECT_EQ(caught.get(), "awaited");
}

TEST(FutureGroup, HandsUnseenFailuresToTheHandlerWhenDestroyed) {
    Unreceived unreceived;
    failed_in(FutureGroup(), "never finished");
    EXPECT_THAT(unreceived.after(1), ElementsAre("never finished"));
}

}  // namespace future_group_test
