// Controls the test driver from outside, for programs that know nothing of it. docs/architecture.md lists the
// variables.
#include "layer.hpp"

#include <execinfo.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <optional>

namespace oclpp::test::layer {
namespace {

struct Outside {
    std::optional<FailCall> call;
    std::optional<FailCommand> command;
    std::optional<PoseGpu> gpu;
    std::optional<PoseVersion> version;
    std::string report_path;
    std::ofstream sites;
};

/// A number for the calling stack that is the same in every run: only a return address's place within its
/// page survives the loader's random choice of addresses.
std::uint64_t stack_signature() {
    std::array<void*, 64> frames{};
    const auto depth = static_cast<std::size_t>(backtrace(frames.data(), static_cast<int>(frames.size())));
    std::uint64_t signature = 0;
    for (void* frame : std::span(frames).first(depth))
        signature = signature * 4099 + reinterpret_cast<std::uintptr_t>(frame) % 4096;
    return signature;
}

/// Runs after the program's own static destructors.
[[gnu::destructor]] void write_report() {
    const auto& outside = instance<Outside>();
    if (outside.report_path.empty()) return;
    std::ofstream report(outside.report_path);
    if ((outside.call && outside.call->fired()) || (outside.command && outside.command->fired()))
        report << "fired\n";
    if (const auto live = live_handles(); !live.empty()) report << "live: " << describe(live) << '\n';
    for (const auto& violation : take_violations()) report << "violation: " << violation << '\n';
}

}  // namespace

void configure_from_environment() {
    auto& outside = instance<Outside>();
    if (const char* nth = std::getenv("OCLPP_TEST_FAIL_CALL"))
        outside.call.emplace("*", CL_OUT_OF_RESOURCES, std::stoul(nth));
    if (const char* nth = std::getenv("OCLPP_TEST_FAIL_COMMAND"))
        outside.command.emplace("*", CL_OUT_OF_RESOURCES, std::stoul(nth));
    if (std::getenv("OCLPP_TEST_POSE_GPU")) outside.gpu.emplace();
    if (const char* version = std::getenv("OCLPP_TEST_POSE_VERSION"))
        outside.version.emplace(std::stoi(version) / 100, std::stoi(version) / 10 % 10);
    if (const char* path = std::getenv("OCLPP_TEST_REPORT")) outside.report_path = path;
    if (const char* path = std::getenv("OCLPP_TEST_SITES")) outside.sites.open(path);
}

void note_site(const char* kind, std::string_view name, bool struck) {
    auto& outside = instance<Outside>();
    if (!outside.sites.is_open() || (!struck && (outside.call || outside.command))) return;
    outside.sites << kind << ' ' << name << ' ' << stack_signature() << '\n' << std::flush;
}

}  // namespace oclpp::test::layer
