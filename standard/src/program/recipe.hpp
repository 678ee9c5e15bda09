// All that a ProgramBuilder has been told.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <oclpp/program.hpp>

#include "program/build_options.hpp"
#include "source/flatten.hpp"

namespace oclpp::internal {

struct TextSource {
    std::string name;
    std::string text;
};
struct FileSource {
    std::string path;
};
struct MemorySource {
    std::string name;
    MemoryFiles files;
};

struct ProgramRecipe {
    std::vector<std::variant<TextSource, FileSource, MemorySource>> sources;
    MemoryFiles headers{.files = {}, .include_dirs = {""}};
    SplitOptions options;
    std::optional<Version> language_version;
    std::optional<std::vector<Device>> devices;

    std::optional<std::vector<std::vector<std::byte>>> binaries;
    std::optional<std::vector<std::byte>> il;
    std::map<cl_uint, std::vector<std::byte>> specialization_constants;
    std::optional<std::vector<std::string>> built_in_kernels;
    std::optional<std::vector<Program>> programs_to_link;
};

/// Refuses a recipe that makes nothing, or that has parts which would be ignored.
void check_consistent(const ProgramRecipe& recipe);

/// The devices to build for, each once.
std::vector<Device> devices_of(const ProgramRecipe& recipe, const Context& context);

/// Reads the sources and resolves their includes. An unreadable file, or too much source, is an Error.
Flattened flatten_sources(const ProgramRecipe& recipe);

}  // namespace oclpp::internal
