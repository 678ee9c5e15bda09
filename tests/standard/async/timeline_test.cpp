// Placing commands in a trace, with no device.
#include "trace/timeline.hpp"

#include <random>

#include <gtest/gtest.h>

namespace timeline_test {
using namespace oclpp::internal;
using namespace std::chrono_literals;

TEST(DeviceClock, FollowsADriftingClockWithAnyOrigin) {
    std::mt19937 random(1);
    const auto on_device = [](TraceTime host) { return 400'000h + host + host / 1000; };
    DeviceClock clock;
    for (TraceTime host = 0s; host < 10s; host += 10ms) {
        const TraceTime before(random() % 5000), after(random() % 5000);
        clock.observe(on_device(host), {host - before, host + after});
        ASSERT_LE(std::chrono::abs(clock.to_host(on_device(host)) - host), 5us);
    }
}

TEST(DeviceClock, KeepsItsOffsetWhileThatFits) {
    DeviceClock clock;
    clock.observe(1000ns, {10ns, 20ns});
    clock.observe(1100ns, {105ns, 900ns});
    EXPECT_EQ(clock.to_host(1100ns) - clock.to_host(1000ns), 100ns);
    EXPECT_EQ(clock.to_host(1000ns), 10ns);
}

TEST(TrackRows, GiveOverlappingSpansRowsOfTheirOwnUpToTheLimit) {
    TrackRows rows(2);
    TraceSpan first{0ns, 10ns}, overlapping{5ns, 20ns}, after_first{10ns, 15ns}, too_many{12ns, 14ns};
    EXPECT_EQ(rows.place(first), 0U);
    EXPECT_EQ(rows.place(overlapping), 1U);
    EXPECT_EQ(rows.place(after_first), 0U);
    EXPECT_EQ(after_first.begin, 10ns);
    EXPECT_EQ(rows.place(too_many), 0U);
    EXPECT_EQ(too_many.begin, 15ns);
    EXPECT_EQ(too_many.end, 17ns);
}

}  // namespace timeline_test
