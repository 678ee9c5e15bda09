// One file or string of OpenCL C, made clean and indexed by its preprocessor directives.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "source/lexer.hpp"

namespace oclpp::internal {

/// The most source that one program may have, counting a header each time it is included.
inline constexpr std::size_t max_source_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_include_depth = 200;

/// A mistake in the sources that is plain without a compiler.
struct SourceFault {
    std::string file;
    std::size_t line = 0;
    std::size_t column = 0;
    std::string message;
};

enum class DirectiveKind { begin_if, next_branch, end_if, define, undef, include, line, pragma };

struct Directive {
    DirectiveKind kind = DirectiveKind::pragma;
    std::size_t begin = 0;  ///< the offset of the `#`
    std::size_t end = 0;    ///< the offset of the next line
    std::size_t line = 0;
    std::size_t column = 0;
    std::size_t next_line = 0;
};

/// What `#include` asks for.
struct HeaderName {
    std::string path;
    bool quoted = false;
};

/// Reads `"name"` or `<name>` off the front of `tokens`.
std::optional<HeaderName> take_header_name(std::span<const Token>& tokens);

struct MemoryFiles;

struct SourceFile {
    /// Drops byte-order marks, makes every line end in LF, and finds the directives.
    SourceFile(std::string name, std::string_view bytes);

    /// The tokens of a directive after its `#`; nothing past the first `limit`.
    std::vector<Token> tokens(const Directive& directive, std::size_t limit) const;

    /// As messages show it.
    std::string name;
    std::string text;
    std::vector<Directive> directives;

    /// Why the text would damage what follows it: a comment left open, or a NUL byte.
    std::optional<SourceFault> fault;
    /// Why it cannot be a header: its conditionals do not pair up.
    std::optional<SourceFault> unbalanced;

    /// The macro of an include guard that spans all its directives, if it has one.
    std::string guard;
    bool guard_covers_all_text = false;
    bool uses_position_macros = false;
    bool uses_time_macros = false;

    /// Where it is: on disk, among files in memory, or (a string) in neither.
    std::filesystem::path disk_path;
    const MemoryFiles* memory = nullptr;
    /// The same for all routes to one file; `#pragma once` goes by it.
    std::size_t identity = 0;
};

}  // namespace oclpp::internal
