// The soak: what the process holds stays flat, and a command costs no more among many live objects. It is
// short unless OCLPP_TEST_SOAK_COMMANDS gives its length, as `./dev test --soak` does.
#include <sys/resource.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include <fmt/core.h>

#include "executor/rig.hpp"
#include "executor/soak/workload.hpp"
#include "support/counts.hpp"

namespace soak_test {
using namespace oclpp;
using test::soak::Client;
using test::soak::Workload;

std::size_t soak_length() {
    const char* const given = std::getenv("OCLPP_TEST_SOAK_COMMANDS");
    return given != nullptr ? std::stoul(given) : test::launches_slowly() ? 1'500 : 3'000;
}

Workload workload_at(std::size_t scale) { return {test::rig<2>().executor, test::rig<2>().program, scale}; }

/// What the process holds.
struct Holdings {
    std::size_t events = test::live_count(test::Kind::event);
    std::size_t other_handles = test::live_handles().size() - events;
    std::ptrdiff_t heap_bytes = test::heap_bytes();

    bool is_within(const Holdings& limit) const {
        return events <= limit.events && other_handles <= limit.other_handles &&
               heap_bytes <= limit.heap_bytes;
    }
};

/// Prints what is held once that is within the limit: the library's threads let go a moment after a wait
/// ends.
Holdings expect_within(const Holdings& limit, const Workload& workload, std::string_view when) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    Holdings held;
    for (; !held.is_within(limit) && std::chrono::steady_clock::now() < deadline; held = {})
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{:9} commands, {:9} {:5} events, {:4} other handles, heap {:6} KiB, peak resident {} KiB\n",
               workload.commands(), when, held.events, held.other_handles, held.heap_bytes / 1024,
               usage.ru_maxrss);
    std::fflush(stdout);
    EXPECT_TRUE(held.is_within(limit))
        << "the limits are " << limit.events << " events, " << limit.other_handles << " other handles and "
        << limit.heap_bytes / 1024 << " KiB";
    return held;
}

TEST(Soak, HandlesAndMemoryStayFlat) {
    SKIP_ON_DEFECT("one_host_thread");
    Workload workload = workload_at(1);
    workload.run(1);
    workload.finish();
    const Holdings first = expect_within({SIZE_MAX, SIZE_MAX, PTRDIFF_MAX}, workload, "finished:");

    // Neither allowance depends on the length. A queue lets 128 ended commands gather before it looks at
    // them.
    const std::size_t gathered = 128 * test::live_count(test::Kind::queue), pooled = 32;
    const Holdings running{first.events + gathered, first.other_handles + pooled,
                           first.heap_bytes + static_cast<std::ptrdiff_t>(gathered * 1024)};
    const Holdings finished{first.events + 32, first.other_handles, first.heap_bytes + (128 << 10)};

    const std::size_t end = workload.commands() + soak_length();
    while (workload.commands() < end && !HasFailure()) {
        workload.run(std::min<std::size_t>(end - workload.commands(), 100'000));
        expect_within(running, workload, "running:");
    }
    workload.finish();
    expect_within(finished, workload, "finished:");
}

/// For each command. Only held rounds count, and only their submission: nothing of theirs ends meanwhile and
/// nothing polls, so the load on the machine has no say.
struct Cost {
    double allocations = 0;
    double driver_calls = 0;
};

Cost cost_at(std::size_t scale) {
    Workload workload = workload_at(scale);
    const std::size_t each = soak_length() / 10 / Workload::threads;
    std::atomic<std::size_t> commands = 0, allocations = 0, driver_calls = 0;
    workload.on_each_thread([&](Client& client) {
        while (client.commands() < std::max<std::size_t>(each, 100)) {
            commands -= client.commands();
            allocations -= test::allocations_on_this_thread();
            driver_calls -= test::calls_on_this_thread();
            client.issue(true);
            commands += client.commands();
            allocations += test::allocations_on_this_thread();
            driver_calls += test::calls_on_this_thread();
            client.check();
        }
    });
    workload.finish();
    const Cost cost{double(allocations) / double(commands), double(driver_calls) / double(commands)};
    fmt::print(
        "{:2} times the objects: {:.1f} allocations and {:.1f} driver calls to submit each of {} commands\n",
        scale, cost.allocations, cost.driver_calls, commands.load());
    return cost;
}

TEST(Soak, ACommandCostsNoMoreAmongTenTimesTheObjects) {
    SKIP_ON_DEFECT("one_host_thread");
    const Cost usual = cost_at(1), crowded = cost_at(10);
    EXPECT_GT(usual.driver_calls, 1);
    EXPECT_LE(crowded.driver_calls, 1.25 * usual.driver_calls);
    EXPECT_LE(crowded.allocations, 1.25 * usual.allocations);
}

}  // namespace soak_test
