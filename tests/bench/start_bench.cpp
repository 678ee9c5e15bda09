// How long a new process takes to build the blur example's program and launch it once.
#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <stdexcept>

#include "harness.hpp"

namespace start_bench {
using namespace bench;

enum class Caches { warm, cold };

Timing start(const std::string& library, Caches caches) {
    // A name that no cache has seen makes both ours and the driver's miss.
    const auto unseen =
        caches == Caches::cold ? fmt::format("constant int unseen_{} = 0;", std::random_device()()) : "";
    // The shell expands the variable, so any path is safe.
    setenv("program", std::filesystem::canonical("/proc/self/exe").replace_filename("start_blur").c_str(), 1);
    std::FILE* const child = popen(fmt::format("\"$program\" {} '{}'", library, unseen).c_str(), "r");
    if (child == nullptr) throw std::runtime_error("cannot start start_blur");
    std::array<char, 64> line{};
    const bool answered = std::fgets(line.data(), line.size(), child) != nullptr;
    if (pclose(child) != 0 || !answered) throw std::runtime_error("start_blur failed");
    return {.seconds = std::stod(line.data())};
}

std::vector<Contender> starting(Caches caches) {
    const oclpp::Device& device = context().devices().front();
    // Clover claims images, and aborts on them.
    if (!device.supports(oclpp::Feature::images) || device.platform().name() == "Clover") return {};
    std::vector<Contender> contenders;
    for (const std::string library : {"oclpp", "opencl.hpp"}) {
        // The harness's warm-up fills the caches. A binary's first launch may still compile, so it is made
        // here.
        if (caches == Caches::warm) start(library, caches);
        contenders.push_back({.name = library,
                              .run = [=] { return start(library, caches); },
                              .max_repeats = caches == Caches::cold ? 3 : 0});
    }
    return contenders;
}

/// How much a cache can gain depends on the driver's own, so each has its target.
Row warm_row(const std::string& driver, double speed_at_least) {
    const auto contenders = [=] {
        const std::string& platform = context().platform().name();
        const char* actual = platform == "Portable Computing Language" ? "PoCL"
                             : platform == "Intel(R) OpenCL"           ? "Intel's CPU runtime"
                                                                       : "other drivers";
        return driver == actual ? starting(Caches::warm) : std::vector<Contender>();
    };
    return {.work = "build and first launch in a new process, caches warm, on " + driver,
            .target = {.against = {"opencl.hpp"}, .speed_at_least = speed_at_least},
            .repeats = 11,
            .contenders = contenders};
}

const Register warm_pocl(warm_row("PoCL", 5));
const Register warm_intel(warm_row("Intel's CPU runtime", 30));
const Register warm_other(warm_row("other drivers", 1));

const Register cold({
    .work = "build and first launch in a new process, caches cold",
    .target = {.against = {"opencl.hpp"}},
    .contenders = [] { return starting(Caches::cold); },
});

}  // namespace start_bench
