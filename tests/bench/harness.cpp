// bench [REGEX]: runs the matching rows through Google Benchmark, with their contenders taking turns.
#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <regex>

#include "plot.hpp"
#include "table.hpp"

namespace bench {
namespace {

std::vector<Row>& rows() {
    static std::vector<Row> registered;
    return registered;
}

/// The table takes the place of Google Benchmark's line for each repeat.
struct SilentReporter : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& /*runs*/) override {}
};

void register_repeat(const Contender& contender, Samples& samples) {
    benchmark::RegisterBenchmark(contender.name.c_str(),
                                 [&](benchmark::State& state) {
                                     for ([[maybe_unused]] auto iteration : state) {
                                         if (samples.cut_short) continue;
                                         const Timing timing = contender.run();
                                         state.SetIterationTime(timing.seconds);
                                         samples.seconds.push_back(timing.seconds);
                                         samples.cut_short = timing.cut_short;
                                     }
                                 })
        ->Iterations(1)
        ->UseManualTime();
}

std::vector<Samples> measure(const Row& row) {
    const std::vector<Contender> contenders = row.contenders();
    if (contenders.empty()) return {};
    std::vector<Samples> samples;
    std::vector<std::size_t> order;
    for (const auto& contender : contenders) {
        if (contender.max_repeats == 0) contender.run();
        order.push_back(samples.size());
        samples.push_back({.name = contender.name});
    }

    // Every round has each contender once, in a new order, so that none always follows the same rival.
    std::mt19937 random(1);
    for (int round = 0; round < row.repeats; ++round) {
        std::ranges::shuffle(order, random);
        for (const std::size_t i : order)
            if (contenders[i].max_repeats == 0 || round < contenders[i].max_repeats)
                register_repeat(contenders[i], samples[i]);
    }
    SilentReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::ClearRegisteredBenchmarks();
    return samples;
}

void save(const Plot& plot, const std::filesystem::path& path) {
    std::ofstream file(path);
    file << plot.svg(context().devices().front().name()) << std::flush;
    if (!file) throw std::runtime_error("cannot write " + path.string());
    std::cout << "\nThe plot of bandwidth by size is in " << path.string() << '\n';
}

}  // namespace

Register::Register(Row row) { rows().push_back(std::move(row)); }

const oclpp::Context& context() {
    static const oclpp::Context shared(oclpp::Device::best());
    return shared;
}

std::string source_path(const std::string& relative) {
    const char* root = std::getenv("OCLPP_SOURCE_DIR");
    return std::string(root ? root : ".") + "/" + relative;
}

}  // namespace bench

int main(int argc, char** argv) try {
    const std::regex wanted(argc > 1 ? argv[1] : "");
    auto rows = bench::rows();
    std::erase_if(rows, [&](const bench::Row& row) { return !std::regex_search(row.work, wanted); });
    if (rows.empty()) {
        std::cerr << "bench: no row matches; there are:\n";
        for (const auto& row : bench::rows()) std::cerr << "  " << row.work << '\n';
        return 2;
    }
    int own_arguments = 1;
    benchmark::Initialize(&own_arguments, argv);
    bench::print_heading();
    bench::Plot plot;
    for (auto& row : rows) {
        if (row.fit) row.fit(row);
        const auto samples = bench::measure(row);
        bench::print_row(row, samples);
        plot.add(row, samples);
    }
    if (!plot.empty()) bench::save(plot, std::filesystem::path(argv[0]).replace_filename("bandwidth.svg"));
} catch (const std::exception& error) {
    std::cerr << "bench: " << error.what() << '\n';
    return 1;
}
