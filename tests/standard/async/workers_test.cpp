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

std::ptrdiff_t thread_count() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

int crowd() { return static_cast<int>(std::thread::hardware_concurrency()) + 12; }

/// Posts more jobs than there are cores, each of which waits for all the others. Gives the number of the
/// process's threads as the last arrived, or 0 unless all get to end.
std::ptrdiff_t threads_when_jobs_meet(bool announce_blocking) {
    struct Meeting {
        std::atomic<int> arrived = 0, ended = 0;
        std::ptrdiff_t threads = 0;
        std::latch over{1};
    };
    const auto meeting = std::make_shared<Meeting>();
    const int count = crowd();
    for (int i = 0; i < count; ++i) {
        post([=] {
            const auto scope = announce_blocking ? std::make_unique<BlockingScope>() : nullptr;
            if (++meeting->arrived == count) {
                meeting->threads = thread_count();
                meeting->over.count_down();
            }
            meeting->over.wait();
            ++meeting->ended;
        });
    }
    return eventually([&] { return meeting->ended == count; }) ? meeting->threads : 0;
}

TEST(Workers, GrowWhileJobsBlockUnseen) {
    CONTINUE_IN_FRESH_PROCESS();
    EXPECT_GT(threads_when_jobs_meet(false), crowd());
}

TEST(Workers, StartOnDemandGrowWhileBlockedAndRetireWhenIdle) {
    CONTINUE_IN_FRESH_PROCESS();
    // ThreadSanitizer starts a thread of its own with the first. Ours stays listed for a while after its
    // join.
    std::filesystem::path listing;
    std::thread([&] { listing = std::filesystem::canonical("/proc/thread-self"); }).join();
    ASSERT_TRUE(eventually([&] {
        std::error_code vanishing;
        return !std::filesystem::exists(listing, vanishing);
    }));
    const auto before = thread_count();
    EXPECT_EQ(oclpp::ready_future(1).get(), 1);
    EXPECT_EQ(thread_count(), before);
    EXPECT_GE(threads_when_jobs_meet(true), before + crowd());
    EXPECT_TRUE(eventually([&] { return thread_count() == before; }));
    EXPECT_GE(threads_when_jobs_meet(false), before + crowd());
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
