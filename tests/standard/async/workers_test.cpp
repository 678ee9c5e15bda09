// The thread pool: where jobs run, how it grows and shrinks, and how a process with jobs exits.
#include "workers.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <latch>
#include <memory>

#include "async_support.hpp"

namespace workers_test {
using namespace async_support;
using namespace oclpp::internal;
using testing::ElementsAre;

TEST(Workers, RunAJobOnAnotherThread) {
    std::promise<bool> on_worker;
    auto seen = on_worker.get_future();
    post([on_worker = std::move(on_worker)]() mutable { on_worker.set_value(on_worker_thread()); });
    EXPECT_TRUE(seen.get());
    EXPECT_FALSE(on_worker_thread());
}

TEST(Workers, ReportWhatAJobThrows) {
    Unreceived unreceived;
    post([] { throw std::runtime_error("from a job"); });
    EXPECT_THAT(unreceived.after(1), ElementsAre("from a job"));
}

TEST(Workers, LetAJobsDestructorPost) {
    std::atomic<bool> ran = false;
    std::shared_ptr<void> posts_when_destroyed(nullptr, [&](void*) { post([&] { ran = true; }); });
    post([held = std::move(posts_when_destroyed)] {});
    EXPECT_TRUE(eventually([&] { return ran.load(); }));
}

TEST(Workers, RunDelayedJobsNoSoonerThanAskedAndNotBehindLaterOnes) {
    const auto start = std::chrono::steady_clock::now();
    std::atomic<bool> ran = false;
    post_after(std::chrono::hours(1), [] { std::abort(); });
    post_after(moment, [&] { ran = true; });
    EXPECT_TRUE(eventually([&] { return ran.load(); }));
    EXPECT_GE(std::chrono::steady_clock::now() - start, moment);
}

/// Whether more jobs than there are cores, each of which waits for all the others, get to end.
bool jobs_meet(bool announce_blocking) {
    const int count = static_cast<int>(std::thread::hardware_concurrency()) + 12;
    const auto meeting = std::make_shared<std::latch>(count);
    const auto ended = std::make_shared<std::atomic<int>>(0);
    for (int i = 0; i < count; ++i) {
        post([=] {
            const auto scope = announce_blocking ? std::make_unique<BlockingScope>() : nullptr;
            meeting->arrive_and_wait();
            ++*ended;
        });
    }
    return eventually([&] { return *ended == count; });
}

TEST(Workers, GrowWhileJobsBlockUnseen) {
    CONTINUE_IN_FRESH_PROCESS();
    EXPECT_TRUE(jobs_meet(false));
}

std::ptrdiff_t thread_count() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

TEST(Workers, StartOnDemandGrowWhileBlockedAndRetireWhenIdle) {
    CONTINUE_IN_FRESH_PROCESS();
    std::thread([] {}).join();  // ThreadSanitizer starts a thread of its own with the first
    std::this_thread::sleep_for(moment);
    const auto before = thread_count();
    EXPECT_EQ(oclpp::ready_future(1).get(), 1);
    EXPECT_EQ(thread_count(), before);
    EXPECT_TRUE(jobs_meet(true));
    EXPECT_GT(thread_count(), before);
    EXPECT_TRUE(eventually([&] { return thread_count() == before; }));
    EXPECT_TRUE(jobs_meet(false));
}

struct UsesThePoolWhenDestroyed {
    ~UsesThePoolWhenDestroyed() {
        std::puts(oclpp::run_async([] { return "a static was served"; }).get());
    }
};

TEST(Workers, NeitherHoldUpExitNorFailStatics) {
    if (oclpp::test::role() == "exits") {
        static const UsesThePoolWhenDestroyed outlives_the_pools_exit_handler;
        post([] { std::this_thread::sleep_for(std::chrono::hours(1)); });
        post_after(std::chrono::hours(1), [] {});
        std::exit(7);
    }
    const auto child = oclpp::test::Process::this_test("exits").wait();
    EXPECT_EQ(child.status, 7);
    EXPECT_THAT(child.output, testing::HasSubstr("a static was served"));
}

}  // namespace workers_test
