// Logs come in two shapes: clang's `file:line:column: error: text`, and PoCL's `error: file:line:column:
// text`.
#include "program/build_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

namespace oclpp::internal {
namespace {

using Severity = Diagnostic::Severity;
constexpr auto not_in_line = std::string_view::npos;

/// The first line, with its line break.
std::string_view take_log_line(std::string_view& text) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    return line;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

/// The number after `prefix`. Without both, nothing is taken.
std::optional<std::size_t> take_number(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return std::nullopt;
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(text.data() + prefix.size(), text.data() + text.size(), number);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

std::optional<Severity> take_severity(std::string_view& text) {
    constexpr std::pair<std::string_view, Severity> labels[] = {{"error: ", Severity::error},
                                                                {"fatal error: ", Severity::error},
                                                                {"Error: ", Severity::error},
                                                                {"warning: ", Severity::warning},
                                                                {"Warning: ", Severity::warning},
                                                                {"note: ", Severity::note},
                                                                // NVIDIA's assembler.
                                                                {"ptxas fatal   : ", Severity::error},
                                                                {"ptxas error   : ", Severity::error},
                                                                {"ptxas warning : ", Severity::warning}};
    for (const auto& [label, severity] : labels) {
        if (take_prefix(text, label)) return severity;
    }
    return std::nullopt;
}

std::optional<Diagnostic> parse_log_line(std::string_view line) {
    line = line.substr(0, line.find_last_not_of("\r\n") + 1);
    const std::optional<Severity> leading = take_severity(line);
    // A file's name may hold colons, so each is tried in turn.
    for (auto colon = line.find(':', 1); colon != not_in_line; colon = line.find(':', colon + 1)) {
        std::string_view rest = line.substr(colon);
        const auto line_number = take_number(rest, ":");
        if (!line_number) continue;
        const std::size_t column = take_number(rest, ":").value_or(0);
        // Inside a macro, PoCL adds where the macro was defined.
        if (leading && rest.starts_with(" <Spelling="))
            rest.remove_prefix(std::min(rest.find(">: "), rest.size() - 1) + 1);
        if (!take_prefix(rest, ": ")) continue;
        if (const auto severity = leading ? leading : take_severity(rest)) {
            return Diagnostic{*severity, std::string(line.substr(0, colon)), *line_number, column,
                              std::string(rest)};
        }
    }
    if (!leading) return std::nullopt;
    return Diagnostic{.severity = *leading, .message = std::string(line)};
}

/// Clang quotes the offending source line and draws a caret under it.
bool is_caret_line(std::string_view line) {
    return line.find('^') != not_in_line && line.find_first_not_of(" |~^\r\n") == not_in_line;
}

class LogTranslator {
public:
    explicit LogTranslator(const FlatSource& source) : source_(source) {}

    void add(std::string_view line) {
        if (add_quoted_source(line)) return;
        if (parse_log_line(line)) quotes_flat_source_ = false;
        std::size_t copied = 0;
        for (auto colon = line.find(':'); colon != not_in_line; colon = line.find(':', colon + 1)) {
            const std::string_view name = flat_name_ending(line.substr(0, colon));
            std::string_view rest = line.substr(colon);
            const auto number = name.empty() ? std::nullopt : take_number(rest, ":");
            const auto origin = number ? source_.origin_of({name, *number}) : std::nullopt;
            if (!origin) continue;
            const std::size_t begin = colon - name.size();
            out_ += fmt::format("{}{}:{}", line.substr(copied, begin - copied), origin->file, origin->line);
            copied = line.size() - rest.size();
            quotes_flat_source_ |= begin == 0;
        }
        out_ += line.substr(copied);
    }

    std::string result() && { return std::move(out_); }

private:
    /// The name of the flattened text, if `text` ends with it and it is not the end of some other file's
    /// name.
    static std::string_view flat_name_ending(std::string_view text) {
        for (const std::string_view name : flat_source_names) {
            if (!text.ends_with(name)) continue;
            const std::string_view before = text.substr(0, text.size() - name.size());
            if (name.starts_with('<') || before.empty() || before.ends_with(" at ")) return name;
        }
        return {};
    }

    /// From version 17 on, clang puts the line's number before quoted source: `   12 | int x`.
    bool add_quoted_source(std::string_view line) {
        std::string_view rest = line.substr(std::min(line.find_first_not_of(' '), line.size()));
        const auto number = take_number(rest, "");
        if (!number || !rest.starts_with(" |")) return false;
        const auto origin =
            quotes_flat_source_ ? source_.origin_of({flat_source_names[0], *number}) : std::nullopt;
        out_ += origin ? fmt::format("{:>{}}{}", origin->line, line.size() - rest.size(), rest)
                       : std::string(line);
        return true;
    }

    const FlatSource& source_;
    std::string out_;
    bool quotes_flat_source_ = false;
};

}  // namespace

std::string translate_log(std::string_view log, const FlatSource& source) {
    LogTranslator translator(source);
    while (!log.empty()) translator.add(take_log_line(log));
    return std::move(translator).result();
}

std::vector<Diagnostic> parse_log(std::string_view log) {
    std::vector<Diagnostic> diagnostics;
    while (!log.empty()) {
        const std::string_view line = take_log_line(log);
        if (is_caret_line(log.substr(0, log.find('\n')))) continue;
        if (auto diagnostic = parse_log_line(line)) diagnostics.push_back(std::move(*diagnostic));
    }
    return diagnostics;
}

std::string diagnostic_line(const Diagnostic& diagnostic) {
    std::string place = diagnostic.file;
    if (diagnostic.line != 0) place += fmt::format(":{}", diagnostic.line);
    if (diagnostic.line != 0 && diagnostic.column != 0) place += fmt::format(":{}", diagnostic.column);
    const std::string_view severity = diagnostic.severity == Severity::error     ? "error"
                                      : diagnostic.severity == Severity::warning ? "warning"
                                                                                 : "note";
    return fmt::format("{}{}{}: {}", place, place.empty() ? "" : ": ", severity, diagnostic.message);
}

}  // namespace oclpp::internal
