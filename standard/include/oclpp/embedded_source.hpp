// EmbeddedSource: a kernel file and its headers, held in the host program. `oclpp embed` writes these.
#pragma once
#include <span>
#include <string_view>

namespace oclpp {

// Users keep generated headers, so these two only ever gain members, at the end and with defaults.

/// One file of OpenCL C. Messages show its name, and includes find it by that name as if it were a path.
struct EmbeddedFile {
    std::string_view name{};  ///< Its path, as `oclpp embed` found it.
    std::string_view text{};  ///< Its contents, in UTF-8.
};

/// What `ProgramBuilder::src` takes in place of files on disk.
struct EmbeddedSource {
    /// The source itself, then the headers that it may include.
    std::span<const EmbeddedFile> files{};
    /// The folders, among those names, where includes are looked for.
    std::span<const std::string_view> include_dirs{};
};

}  // namespace oclpp
