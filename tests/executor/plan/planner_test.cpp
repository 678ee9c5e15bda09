// The planner, on simulated machines whose true speeds it does not know.
#include "executor/plan/planner.hpp"

#include <set>

#include "executor/dice.hpp"
#include "executor/plan/residency.hpp"
#include "support/test.hpp"

namespace planner_test {
using namespace oclpp;
using namespace oclpp::internal::exec;

constexpr std::size_t items = 1 << 18;
constexpr DeviceSpeed nearby{8, 20e-6, 10e9}, gpu{800, 10e-6, 20e9}, remote{8, 300e-6, 200e6};

/// Runs one kernel over one split array, again and again.
struct Machine {
    /// `seconds` is the time for the whole range on each device.
    Machine(const std::vector<DeviceSpeed>& speeds, std::vector<double> seconds,
            std::vector<double> weights = {})
        : planner(speeds, 0, std::move(weights)),
          kernel(speeds.size()),
          seconds(std::move(seconds)),
          compiled(speeds.size()) {}

    double moving_time(std::size_t device, Interval steps) const {
        double time = 0;
        for (const auto& [part, places] : data.missing(steps, on_device(device))) {
            time += planner.speed(device).transfer_time(part.len() * item_bytes);
            if (places != on_host)
                time += planner.speed(std::countr_zero(places)).transfer_time(part.len() * item_bytes);
        }
        return time;
    }

    Placement place() {
        Placement placement =
            planner.place(kernel,
                          {range,
                           eligible,
                           divisible,
                           std::nullopt,
                           {},
                           [this](std::size_t device, Interval steps) { return moving_time(device, steps); },
                           halo_bytes},
                          now);
        planner.commit(kernel, placement, now);
        return placement;
    }

    /// Gives the mean time of so many launches.
    double run(int launches) {
        const double start = now;
        for (int launch = 0; launch < launches; ++launch) {
            if (comes_from_host) data.wrote({0, items}, on_host);
            const Placement placement = place();
            double longest = 0;
            for (std::size_t index = 0; index < placement.shares.size(); ++index) {
                const auto [device, steps] = placement.shares[index];
                double time = planner.speed(device).latency + seconds[device] * double(steps.len()) / items *
                                                                  (1 + noise * double(dice.below(100)) / 100);
                if (compiled[device].insert(steps.len()).second) time += compile_time;
                if (placement.timed) planner.record(kernel, placement, index, steps.len(), time);
                longest = std::max(longest, time + moving_time(device, steps));
            }
            for (const auto& [device, steps] : placement.shares) data.wrote(steps, on_device(device));
            // Each border is crossed both ways, and the host fetches both halos before it sends either.
            for (std::size_t index = 1; index < placement.shares.size() && halo_bytes > 0; ++index) {
                const double one =
                    planner.speed(placement.shares[index - 1].device).transfer_time(halo_bytes);
                const double other = planner.speed(placement.shares[index].device).transfer_time(halo_bytes);
                longest += one + other + std::max(one, other);
            }
            now += longest + (placement.timed ? 100e-6 : 0);
            changes += placement.shares != std::exchange(shares, placement.shares) ? 1 : 0;
        }
        return (now - start) / launches;
    }

    Planner planner;
    KernelRecord kernel;
    std::vector<double> seconds;
    std::vector<std::set<std::size_t>> compiled;
    Range range{items, {}, {}};
    Places eligible = ~Places{0};
    bool divisible = true;
    bool comes_from_host = false;
    std::size_t item_bytes = 4;
    std::size_t halo_bytes = 0;
    double compile_time = 0.3;  // For each new size of share, as in PoCL.
    double noise = 0;
    test::Dice dice{1};
    Residency data{items, on_host};
    double now = 0;
    Shares shares;
    int changes = 0;
};

TEST(Planner, TwoEqualDevicesHalveTheTimeInSpiteOfCompiling) {
    Machine machine({nearby, nearby}, {0.02, 0.02});
    machine.run(5);
    EXPECT_LT(machine.run(20), 0.02 / 1.9);
}

TEST(Planner, SharesFollowMeasuredSpeedAndChangeWithIt) {
    Machine machine({nearby, nearby}, {0.02, 0.06});
    machine.run(10);
    EXPECT_NEAR(double(machine.shares.at(0).steps.len()) / items, 0.75, 0.02);
    std::swap(machine.seconds[0], machine.seconds[1]);
    machine.run(12);
    EXPECT_NEAR(double(machine.shares.at(0).steps.len()) / items, 0.25, 0.05);
}

TEST(Planner, NoiseDoesNotMoveTheShares) {
    Machine machine({nearby, nearby, nearby}, {0.02, 0.03, 0.05});
    machine.noise = 0.08;
    machine.run(30);
    machine.changes = 0;
    machine.run(500);
    EXPECT_LE(machine.changes, 1);
    EXPECT_EQ(machine.shares.size(), 3U);
}

TEST(Planner, ASmallTaskStaysWholeAndIsSeldomTimed) {
    Machine machine({nearby, nearby}, {5e-6, 5e-6});
    EXPECT_LT((machine.run(4), machine.run(2000)), 26e-6);
    EXPECT_EQ(machine.changes, 1);
    EXPECT_EQ(machine.shares, (Shares{{0, {0, items}}}));
}

TEST(Planner, AWeakDeviceCostsAStrongOneUnderFivePercent) {
    for (const double time : {20e-6, 300e-6, 5e-3, 0.2}) {
        for (const double times_slower : {1.0, 8.0, 30.0, 1000.0}) {
            for (const DeviceSpeed& strong : {gpu, nearby}) {
                Machine machine({strong, nearby}, {time, time * times_slower});
                machine.run(10);
                EXPECT_LT(machine.run(200), 1.05 * (time + strong.latency))
                    << time << ' ' << times_slower << ' ' << strong.nominal;
            }
        }
    }
}

TEST(Planner, ASlowLinkGetsLittleOfDataThatMustCrossItEachTime) {
    Machine machine({nearby, remote}, {0.01, 0.01});
    machine.item_bytes = 256;
    machine.comes_from_host = true;
    machine.compile_time = 0;
    const double alone = 0.01 + nearby.transfer_time(items * 256);
    machine.run(1000);
    EXPECT_LT(machine.run(3000), 1.05 * alone);
}

TEST(Planner, DataThatStaysIsMovedOverASlowLinkOnceThatPays) {
    Machine machine({nearby, remote}, {0.01, 0.01});
    machine.item_bytes = 256;
    machine.run(3);
    EXPECT_EQ(machine.shares.size(), 1U);
    machine.run(100);
    EXPECT_LT(machine.run(20), 0.006);
}

TEST(Planner, AStencilIsSharedOverASlowLinkOnlyIfItsHalosCostLessThanThatGains) {
    const auto settled_time = [](const DeviceSpeed& link, std::size_t halo_bytes) {
        Machine machine({nearby, link}, {0.01, 0.01});
        machine.halo_bytes = halo_bytes;
        machine.run(300);
        return machine.run(100);
    };
    EXPECT_LT(settled_time(remote, 4096), 0.0065);
    EXPECT_LT(settled_time(remote, 1 << 20), 0.0102);
    EXPECT_LT(settled_time({8, 4e-3, 200e6}, 4096), 0.0102);
}

TEST(Planner, IndependentTasksSpreadOverEqualDevicesButNotToWeakOnes) {
    const auto devices_used = [](Machine machine, int warm_up) {
        machine.divisible = false;
        machine.run(warm_up);
        machine.data.wrote({0, items}, on_host);
        std::set<std::size_t> used;
        for (int task = 0; task < 4; ++task) used.insert(machine.place().shares.at(0).device);
        return used.size();
    };
    EXPECT_EQ(devices_used({{nearby, nearby}, {0.01, 0.01}}, 0), 2U);
    EXPECT_EQ(devices_used({{nearby, nearby}, {0.01, 0.01}}, 5), 2U);
    EXPECT_EQ(devices_used({{gpu, nearby}, {0.01, 1}}, 0), 1U);
    EXPECT_EQ(devices_used({{gpu, nearby}, {0.01, 1}}, 5), 1U);
}

TEST(Planner, FixedWeightsAreExactAndNeverTimed) {
    Machine machine({nearby, nearby, nearby}, {1, 1, 1}, {1, 0, 3});
    const Placement placement = machine.place();
    EXPECT_EQ(placement.shares, (Shares{{0, {0, items / 4}}, {2, {items / 4, items}}}));
    EXPECT_FALSE(placement.timed);
}

TEST(Planner, AnyPlacementCoversTheRangeWithEligibleDevicesAndWholeGroups) {
    for (std::size_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        test::Dice dice(seed);
        Machine machine({nearby, remote, dice.one_in(2) ? gpu : nearby}, {0, 0, 0});
        machine.range.local = std::size_t{1} << dice.below(19);
        for (int launch = 0; launch < 30; ++launch) {
            machine.seconds[dice.below(3)] = 1e-6 * double(std::size_t{1} << dice.below(22));
            machine.eligible = dice.one_in(4) ? dice.between(1, 7) : 7;
            machine.divisible = !dice.one_in(5);
            machine.run(1);
            ASSERT_TRUE(machine.divisible || machine.shares.size() == 1);
            std::size_t next = 0;
            for (const auto& [device, steps] : machine.shares) {
                ASSERT_NE(machine.eligible & on_device(device), 0U);
                ASSERT_EQ(steps.begin, std::exchange(next, steps.end));
                ASSERT_EQ(steps.len() % machine.range.local[0], 0U);
            }
            ASSERT_EQ(next, items);
        }
    }
}

}  // namespace planner_test
