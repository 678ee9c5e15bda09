// The cache's key, and the rule that no fault of the cache fails a build.
#include "program/cached_build.hpp"

#include <cstdlib>
#include <utility>

#include "program/binaries.hpp"
#include "program/compiler.hpp"
#include "program/disk_cache.hpp"

namespace oclpp::internal {
namespace {

/// Through these, users change what a driver compiles without the driver reporting it.
constexpr const char* driver_build_variables[] = {"POCL_EXTRA_BUILD_FLAGS",   "POCL_WORK_GROUP_METHOD",
                                                  "OCLGRIND_BUILD_OPTIONS",   "CLOVER_EXTRA_BUILD_OPTIONS",
                                                  "AMD_OCL_BUILD_OPTIONS",    "AMD_OCL_BUILD_OPTIONS_APPEND",
                                                  "CL_CONFIG_CPU_TARGET_ARCH"};

bool load_from_cache(ProgramState& state, const DiskCache& cache, const std::string& key) {
    std::optional<StoredProgram> entry = cache.load(key);
    if (!entry || entry->binaries.size() != state.devices.size()) return false;
    try {
        core::Program program = create_from_stored(state, *entry);
        build_in_driver(state.context, program, state.devices, state.options);
        state.handle = std::move(program);
    } catch (const Error&) {
        return false;
    }
    state.from_cache = true;
    state.signatures = std::move(entry->signatures);
    for (std::size_t i = 0; i < state.devices.size(); ++i)
        state.driver_logs[i] = std::move(entry->binaries[i].log);
    return true;
}

void store_in_cache(const ProgramState& state, const DiskCache& cache, const std::string& key) {
    try {
        StoredProgram entry = to_stored(state);
        entry.key = key;
        for (std::size_t i = 0; i < state.devices.size(); ++i) entry.binaries[i].log = state.driver_logs[i];
        cache.store(entry);
    } catch (const Error&) {
        return;  // The driver gives no binary, so the next build compiles again.
    }
}

}  // namespace

std::string cache_key(const ProgramState& state, std::vector<std::string_view> parts) {
    const Platform& platform = state.context.platform();
    // Its version text names the driver's compiler too.
    std::vector<std::string> facts = {std::to_string(stored_program_version), state.options, platform.name(),
                                      platform.info(platform_info::version)};
    for (const Device& device : state.devices) {
        facts.insert(facts.end(), {device.name(), device.vendor(), device.info(device_info::version),
                                   device.info(device_info::driver_version)});
        facts.insert(facts.end(), device.extensions().begin(), device.extensions().end());
    }
    for (const char* name : driver_build_variables) {
        const char* value = std::getenv(name);
        facts.emplace_back(value != nullptr ? value : "");
    }
    parts.insert(parts.end(), facts.begin(), facts.end());
    return digest(parts);
}

void build_through_cache(ProgramState& state, const std::vector<std::string_view>& input,
                         const std::function<core::Program()>& create, SignatureReader read_signatures) {
    const std::optional<DiskCache> cache = input.empty() ? std::nullopt : DiskCache::from_environment();
    const std::string key = cache ? cache_key(state, input) : "";
    if (cache && load_from_cache(state, *cache, key)) return;
    state.handle = create();
    run_compiler(state, BuildStep::build);
    if (read_signatures != nullptr) state.signatures = read_signatures(state);
    // PoCL compiles every kernel when it is asked for a binary.
    if (cache && cache->prepare_to_store()) store_in_cache(state, *cache, key);
}

void build_source(ProgramState& state, SignatureReader read_signatures) {
    const std::string& text = state.flattened->source.text();
    std::vector<std::string_view> input;
    if (state.flattened->is_repeatable) input = {"source", text};
    build_through_cache(
        state, input, [&] { return core::create_program_with_source(state.context.as_core(), text); },
        read_signatures);
}

}  // namespace oclpp::internal
