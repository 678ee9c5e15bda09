// The one text that a driver compiles, and the way back from its lines to the user's files.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace oclpp::internal {

/// What logs call the text. Most drivers would name a temporary file or a counter, but follow a `#line` at
/// its top that gives the first of these. NVIDIA's driver and Oclgrind do not follow it, and use the other
/// two.
inline constexpr std::array<std::string_view, 3> flat_source_names = {"<program>", "<kernel>", "input.cl"};

struct SourceLine {
    std::string_view file;
    std::size_t line = 0;
};

class FlatSource {
public:
    /// With `mark_lines`, the text carries `#line` directives, for the sake of `__LINE__` and `__FILE__`.
    /// Logs cannot rely on those: NVIDIA's driver and Oclgrind ignore them there.
    explicit FlatSource(bool mark_lines = false);

    /// Adds `piece` on a line of its own, as coming from `origin` and the lines after it.
    void append(std::string_view piece, SourceLine origin);

    const std::string& text() const { return text_; }

    /// The user's place for a file name and line in a driver's log, or nothing if they are not about text().
    std::optional<SourceLine> origin_of(SourceLine reported) const;

private:
    struct Run {
        std::size_t first_line = 0;
        std::size_t file = 0;
        std::size_t origin_line = 0;
    };

    bool mark_lines_;
    std::string text_;
    std::size_t line_count_ = 0;
    std::vector<std::string> files_;
    std::map<std::string, std::size_t, std::less<>> file_numbers_;
    std::vector<Run> runs_;
};

/// `text` as a C string literal. Bytes past ASCII stay as they are: Intel's compiler reads no escapes in
/// `#line`.
std::string string_literal(std::string_view text);

}  // namespace oclpp::internal
