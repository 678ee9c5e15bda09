// Copies one source file into the flattened text, but for the directives that are replaced.
#pragma once

#include <charconv>
#include <utility>

#include "source/flat_source.hpp"
#include "source/source_file.hpp"

namespace oclpp::internal {

class FileCopier {
public:
    FileCopier(const SourceFile& file, FlatSource& out) : file_(file), out_(out), name_(file.name) {}

    const SourceFile& file() const { return file_; }

    SourceFault fault_at(const Directive& directive, std::string message) const {
        return {name_, shown(directive.line), directive.column, std::move(message)};
    }

    void copy_through(const Directive& directive) { copy(directive.end, directive.next_line); }
    void copy_rest() { copy(file_.text.size(), 0); }

    void replace(const Directive& directive, std::string_view text = {}) {
        copy(directive.begin, directive.next_line);
        offset_ = directive.end;
        out_.append(text, {name_, shown(directive.line)});
    }

    /// Takes over the user's own `#line N "name"`, which not every driver's log would follow.
    void renumber(const Directive& directive) {
        const std::vector<Token> all = file_.tokens(directive, 3);
        std::span<const Token> tokens = std::span(all).subspan(all[0].text == "line" ? 1 : 0);
        if (tokens.empty()) return;
        const std::string& digits = tokens[0].text;
        int number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        if (error != std::errc() || end != digits.data() + digits.size()) return;
        replace(directive);
        line_shift_ = number - static_cast<std::ptrdiff_t>(directive.next_line);
        tokens = tokens.subspan(1);
        if (const auto name = take_header_name(tokens)) name_ = name->path.substr(0, max_name_bytes);
    }

private:
    static constexpr std::size_t max_name_bytes = 1024;

    std::size_t shown(std::size_t line) const { return line + static_cast<std::size_t>(line_shift_); }

    void copy(std::size_t end, std::size_t next_line) {
        out_.append(std::string_view(file_.text).substr(offset_, end - offset_), {name_, shown(line_)});
        offset_ = end;
        line_ = next_line;
    }

    const SourceFile& file_;
    FlatSource& out_;
    std::string name_;
    std::size_t offset_ = 0;
    std::size_t line_ = 1;
    std::ptrdiff_t line_shift_ = 0;
};

}  // namespace oclpp::internal
