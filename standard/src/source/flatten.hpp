// The include resolver: turns a program's sources into one text that needs no files.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "source/flat_source.hpp"
#include "source/source_store.hpp"

namespace oclpp::internal {

struct Flattened {
    FlatSource source;
    /// Set when the build would fail on any device; the source is then incomplete.
    std::optional<SourceFault> fault;
    /// False when the same text might compile differently another time, so that it must not be cached.
    bool is_repeatable = true;
    /// The folders that the driver must search, when some includes were left to it.
    std::vector<std::filesystem::path> driver_include_dirs;
};

/// Joins `roots` and inlines their includes. The conditionals stay for the compiler to decide, so a header is
/// inlined wherever it may be needed, and a fault in a branch that may be dead becomes an `#error` there.
/// Throws SourceTooLarge.
Flattened flatten(std::span<const SourceFile* const> roots, SourceStore& store,
                  std::size_t max_bytes = max_source_bytes);

}  // namespace oclpp::internal
