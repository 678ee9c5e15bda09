// The dealer against simulated devices, whose speeds it is not told.
#include "executor/stream_dealer.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace stream_dealer_test {
using namespace oclpp::internal::exec;

struct Simulated {
    double rate = 1;  ///< Items a second. It works on one chunk at a time.
    StreamDevice known{.lanes = 4};
};

struct Outcome {
    double time = 0;
    std::vector<std::size_t> items;
};

/// Also checks that the chunks tile the stream, and that their sizes and the lanes are respected.
Outcome simulate(Chunking chunking, const std::vector<Simulated>& devices) {
    std::vector<StreamDevice> known(devices.size());
    std::ranges::transform(devices, known.begin(), &Simulated::known);
    Dealer dealer(chunking, known);
    Outcome outcome{.items = std::vector<std::size_t>(devices.size())};
    std::vector<double> busy_until(devices.size());
    std::vector<std::size_t> out(devices.size());
    std::multimap<double, std::pair<std::size_t, Interval>> running;
    std::size_t next = 0;
    for (;;) {
        for (std::size_t device = devices.size(); device-- > 0;) {
            while (const auto chunk = dealer.take(device, outcome.time)) {
                EXPECT_EQ(chunk->begin, std::exchange(next, chunk->end));
                EXPECT_TRUE(!chunk->empty() && chunk->len() <= chunking.longest);
                EXPECT_EQ(chunk->begin % chunking.shortest, 0U);
                EXPECT_LE(++out[device], known[device].lanes);
                busy_until[device] = std::max(busy_until[device], outcome.time) +
                                     (outcome.items[device] == 0 ? known[device].setup : 0) +
                                     static_cast<double>(chunk->len()) / devices[device].rate;
                outcome.items[device] += chunk->len();
                running.emplace(busy_until[device], std::pair(device, *chunk));
            }
        }
        if (running.empty()) break;
        const auto ended = running.extract(running.begin());
        outcome.time = ended.key();
        --out[ended.mapped().first];
        dealer.finish(ended.mapped().first, ended.mapped().second, outcome.time);
    }
    EXPECT_EQ(next, chunking.len);
    return outcome;
}

constexpr std::size_t len = 1U << 20U;
constexpr Chunking by_default{len, len / 16, len / 1024};
constexpr double quick = len;  // One such device takes a second.

TEST(Dealer, DealsEveryItemOnce) {
    std::mt19937 random(1);
    const auto between = [&](std::size_t least, std::size_t most) {
        return least + random() % (most - least + 1);
    };
    for (int round = 0; round < 300; ++round) {
        std::vector<Simulated> devices(between(1, 4));
        for (Simulated& device : devices) {
            device.rate = static_cast<double>(1U << between(0, 12));
            device.known = {between(0, 4), static_cast<double>(between(1, 50)),
                            static_cast<double>(between(0, 1))};
        }
        devices[between(0, devices.size() - 1)].known.lanes = between(1, 4);
        const std::size_t shortest = between(1, 40);
        simulate({between(0, 2000), shortest * between(1, 9), shortest}, devices);
    }
}

TEST(Dealer, EndsCloseToTheIdealWhateverTheSpeeds) {
    for (const double slowness : {1, 2, 7, 30, 200, 900}) {
        const double ideal = 1 / (1 + 1 / slowness);
        EXPECT_LT(simulate(by_default, {{quick}, {quick / slowness}}).time, 1.03 * ideal) << slowness;
        EXPECT_LT(simulate(by_default, {{quick / slowness}, {quick}}).time, 1.03 * ideal) << slowness;
    }
}

TEST(Dealer, KeepsTheLastFixedChunksFromASlowDevice) {
    const Outcome outcome = simulate({len, len / 32, len / 32}, {{quick}, {quick / 12}});
    EXPECT_EQ(outcome.items[1], 2 * len / 32);
    EXPECT_LT(outcome.time, 1);
}

TEST(Dealer, DoesNotTryADeviceThatLooksTooSlowForOneChunk) {
    const Simulated weak{quick / 100, {.lanes = 2, .guess = 0.01}};
    EXPECT_EQ(simulate({len, len / 32, len / 32}, {{quick}, weak}).items[1], 0U);
}

TEST(Dealer, SendsArraysOnlyWhereThatIsRepaid) {
    EXPECT_EQ(simulate(by_default, {{quick}, {quick, {.lanes = 2, .setup = 2}}}).items[1], 0U);
    EXPECT_LT(simulate(by_default, {{quick}, {quick, {.lanes = 2, .setup = 0.1}}}).time, 0.6);
}

}  // namespace stream_dealer_test
