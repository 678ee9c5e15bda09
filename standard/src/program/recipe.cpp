// Checks a recipe, and reads its sources.
#include "program/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace oclpp::internal {
namespace {

const SourceFile& add_source(SourceStore& store, const TextSource& source) {
    return store.add_text(source.name, source.text);
}

const SourceFile& add_source(SourceStore& store, const MemorySource& source) {
    return store.add_memory(source.files, source.name);
}

const SourceFile& add_source(SourceStore& store, const FileSource& source) {
    return store.add_root_file(source.path);
}

}  // namespace

void check_consistent(const ProgramRecipe& recipe) {
    std::vector<std::string_view> kinds;
    if (!recipe.sources.empty()) kinds.emplace_back("sources");
    if (recipe.binaries) kinds.emplace_back("binaries");
    if (recipe.il) kinds.emplace_back("IL");
    if (recipe.built_in_kernels) kinds.emplace_back("built-in kernels");
    if (recipe.programs_to_link) kinds.emplace_back("programs to link");
    if (kinds.empty()) {
        throw Error(CL_INVALID_VALUE,
                    "a program needs a source: call src, src_file, binaries, il, built_in_kernels or link");
    }
    if (kinds.size() > 1) {
        throw Error(CL_INVALID_VALUE,
                    fmt::format("a program is made from one kind of thing, but was given {}",
                                fmt::join(kinds, " and ")));
    }
    const bool preprocesses = !recipe.options.macro_lines.empty() || !recipe.options.include_dirs.empty() ||
                              !recipe.headers.files.empty() || recipe.language_version;
    if (preprocesses && recipe.sources.empty()) {
        throw Error(CL_INVALID_VALUE,
                    fmt::format("macros, headers, include folders and the language version apply to "
                                "sources, but this program is made from {}",
                                kinds[0]));
    }
    if (!recipe.specialization_constants.empty() && !recipe.il) {
        throw Error(
            CL_INVALID_VALUE,
            fmt::format("specialization constants apply to IL, but this program is made from {}", kinds[0]));
    }
}

std::vector<Device> devices_of(const ProgramRecipe& recipe, const Context& context) {
    const std::vector<Device>& available = context.devices();
    if (!recipe.devices) return available;
    if (recipe.devices->empty()) throw Error(CL_INVALID_VALUE, "a program's list of devices is empty");
    std::vector<Device> chosen;
    for (const Device& device : *recipe.devices) {
        if (std::ranges::find(available, device) == available.end()) {
            throw Error(CL_INVALID_DEVICE,
                        fmt::format("cannot build for device '{}': it is not in the program's context",
                                    device.name()));
        }
        if (std::ranges::find(chosen, device) == chosen.end()) chosen.push_back(device);
    }
    return chosen;
}

Flattened flatten_sources(const ProgramRecipe& recipe) {
    SourceStore store(recipe.options.include_dirs, &recipe.headers);
    try {
        std::vector<const SourceFile*> roots = {
            &store.add_text("<defines>", fmt::format("{}", fmt::join(recipe.options.macro_lines, "\n")))};
        for (const auto& source : recipe.sources) {
            roots.push_back(std::visit([&](const auto& kind) { return &add_source(store, kind); }, source));
        }
        Flattened flat = flatten(roots, store);
        flat.is_repeatable &= !recipe.options.reads_files;
        return flat;
    } catch (const SourceTooLarge& refusal) {
        throw Error(CL_INVALID_VALUE, refusal.message());
    } catch (const SourceUnreadable& error) {
        throw Error(CL_INVALID_VALUE, error.what());
    }
}

}  // namespace oclpp::internal
