// Joins pieces of source and remembers where each came from.
#include "source/flat_source.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace oclpp::internal {
namespace {

bool names_flat_source(std::string_view file) {
    return std::ranges::find(flat_source_names, file) != flat_source_names.end();
}

}  // namespace

FlatSource::FlatSource(bool mark_lines)
    : mark_lines_(mark_lines), text_(fmt::format("#line 2 \"{}\"\n", flat_source_names[0])), line_count_(1) {}

void FlatSource::append(std::string_view piece, SourceLine origin) {
    if (piece.empty()) return;
    if (mark_lines_) {
        const std::string_view prefix = names_flat_source(origin.file) ? "./" : "";
        text_ += fmt::format("#line {} {}\n", origin.line,
                             string_literal(fmt::format("{}{}", prefix, origin.file)));
        ++line_count_;
    }
    auto file = file_numbers_.find(origin.file);
    if (file == file_numbers_.end()) {
        file = file_numbers_.emplace(origin.file, files_.size()).first;
        files_.emplace_back(origin.file);
    }
    runs_.push_back({line_count_ + 1, file->second, origin.line});
    text_ += piece;
    line_count_ += static_cast<std::size_t>(std::ranges::count(piece, '\n'));
    if (piece.back() != '\n') {
        text_ += '\n';
        ++line_count_;
    }
}

std::optional<SourceLine> FlatSource::origin_of(SourceLine reported) const {
    if (!names_flat_source(reported.file)) return std::nullopt;
    // An error at the end of the text may be reported on the line after it.
    const std::size_t line = std::min(reported.line, line_count_);
    const auto after = std::ranges::upper_bound(runs_, line, {}, &Run::first_line);
    if (after == runs_.begin()) return std::nullopt;
    const Run& run = after[-1];
    return SourceLine{files_[run.file], run.origin_line + (line - run.first_line)};
}

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        // The second of two question marks could make a trigraph.
        if (c == '"' || c == '\\' || (c == '?' && literal.back() == '?')) {
            (literal += '\\') += c;
        } else if (c == '\n') {
            literal += "\\n";
        } else if (byte < 0x20 || byte == 0x7F) {
            literal += fmt::format("\\{:03o}", byte);
        } else {
            literal += c;
        }
    }
    return literal + '"';
}

}  // namespace oclpp::internal
