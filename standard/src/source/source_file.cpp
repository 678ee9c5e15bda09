// Cleans a source text and finds its directives and its include guard.
#include "source/source_file.hpp"

#include <algorithm>
#include <utility>

namespace oclpp::internal {
namespace {

std::string with_plain_lines(std::string_view bytes) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string text;
    text.reserve(bytes.size() + 2);
    while (!bytes.empty()) {
        // On any line, since users join files.
        if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
        const std::size_t length = std::min(bytes.find_first_of("\r\n"), bytes.size());
        text.append(bytes.substr(0, length)) += '\n';
        bytes.remove_prefix(length);
        if (!bytes.empty()) bytes.remove_prefix(bytes.starts_with("\r\n") ? 2 : 1);
    }
    // A backslash on the last line must not join it to the next file.
    const std::string_view trimmed(text.data(), text.find_last_not_of(" \t\f\v\n") + 1);
    if (trimmed.ends_with('\\') || trimmed.ends_with("?\?/")) text += '\n';
    return text;
}

std::optional<DirectiveKind> directive_kind(const Token& word) {
    const std::string& name = word.text;
    if (name == "define") return DirectiveKind::define;
    if (name == "if" || name == "ifdef" || name == "ifndef") return DirectiveKind::begin_if;
    if (name == "else" || name == "elif" || name == "elifdef" || name == "elifndef")
        return DirectiveKind::next_branch;
    if (name == "endif") return DirectiveKind::end_if;
    if (name == "undef") return DirectiveKind::undef;
    if (name == "include" || name == "include_next" || name == "import") return DirectiveKind::include;
    if (name == "line" || word.kind == TokenKind::number) return DirectiveKind::line;
    if (name == "pragma") return DirectiveKind::pragma;
    return std::nullopt;
}

/// Turns rising offsets into lines and columns in one pass over the text.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}

    std::pair<std::size_t, std::size_t> locate(std::size_t offset) {
        for (auto end = text_.find('\n', line_begin_); end < offset; end = text_.find('\n', line_begin_)) {
            line_begin_ = end + 1;
            ++line_;
        }
        return {line_, offset - line_begin_ + 1};
    }

private:
    std::string_view text_;
    std::size_t line_begin_ = 0;
    std::size_t line_ = 1;
};

/// Fills in the directives. Returns the offsets at which the first and the last line of tokens begin.
std::pair<std::size_t, std::size_t> find_directives(SourceFile& file) {
    Lexer lexer(file.text);
    LineCounter lines(file.text);
    std::optional<Token> token = lexer.next();
    const std::size_t first_begin = token ? token->begin : 0;
    std::size_t last_begin = 0;
    while (token) {
        last_begin = token->begin;
        const bool directive = token->starts_directive();
        const auto [line, column] = lines.locate(token->begin);
        std::optional<DirectiveKind> kind;
        std::size_t count = 0;
        do {
            if (directive && count == 1) kind = directive_kind(*token);
            if (token->text.starts_with("__")) {
                const std::string& word = token->text;
                file.uses_position_macros |=
                    word == "__LINE__" || word == "__FILE__" || word == "__FILE_NAME__";
                file.uses_time_macros |= word == "__DATE__" || word == "__TIME__" || word == "__TIMESTAMP__";
            } else if (token->kind == TokenKind::unclosed && token->text == "/*") {
                const auto [at_line, at_column] = lines.locate(token->begin);
                file.fault = {file.name, at_line, at_column, "unterminated /* comment"};
                return {first_begin, last_begin};
            }
            ++count;
            token = lexer.next();
        } while (token && !token->starts_line);
        if (kind) {
            file.directives.push_back(
                {*kind, last_begin, lexer.line_end(), line, column, lines.locate(lexer.line_end()).first});
        }
    }
    return {first_begin, last_begin};
}

/// Notes conditionals that do not pair up. Returns the directive that ends the first one's first branch.
const Directive* pair_conditionals(SourceFile& file) {
    std::vector<const Directive*> open;
    const Directive* first_end = nullptr;
    for (const Directive& directive : file.directives) {
        if (directive.kind == DirectiveKind::begin_if) open.push_back(&directive);
        if (directive.kind != DirectiveKind::next_branch && directive.kind != DirectiveKind::end_if) continue;
        if (open.empty()) {
            file.unbalanced = {file.name, directive.line, directive.column,
                               "#" + file.tokens(directive, 1).front().text + " without #if"};
            return nullptr;
        }
        if (open.size() == 1 && first_end == nullptr) first_end = &directive;
        if (directive.kind == DirectiveKind::end_if) open.pop_back();
    }
    if (open.empty()) return first_end;
    file.unbalanced = {file.name, open.back()->line, open.back()->column, "#if without #endif"};
    return nullptr;
}

/// G, if the directives begin with `#ifndef G` or `#if !defined(G)`, then `#define G` as a mere flag.
std::string guard_macro(const SourceFile& file, const Directive& test, const Directive& definition) {
    if (definition.kind != DirectiveKind::define) return {};
    const std::vector<Token> defined = file.tokens(definition, 4);
    if (defined.size() != 2 && (defined.size() != 3 || defined[2].text != "1")) return {};
    const std::string& macro = defined[1].text;
    std::string words;
    for (const Token& token : file.tokens(test, 7)) words += token.text + ' ';
    const bool guards = words == "ifndef " + macro + ' ' || words == "if ! defined " + macro + ' ' ||
                        words == "if ! defined ( " + macro + " ) ";
    return guards ? macro : std::string();
}

}  // namespace

std::optional<HeaderName> take_header_name(std::span<const Token>& tokens) {
    if (tokens.empty()) return std::nullopt;
    if (const std::string& text = tokens[0].text;
        tokens[0].kind == TokenKind::literal && text.front() == '"') {
        tokens = tokens.subspan(1);
        return HeaderName{text.substr(1, text.size() - 2), true};
    }
    if (tokens[0].text != "<") return std::nullopt;
    HeaderName name;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (tokens[i].text == ">") {
            tokens = tokens.subspan(i + 1);
            return name;
        }
        name.path += (tokens[i].follows_space ? " " : "") + tokens[i].text;
    }
    return std::nullopt;
}

SourceFile::SourceFile(std::string file_name, std::string_view bytes)
    : name(std::move(file_name)), text(with_plain_lines(bytes)) {
    // Drivers stop reading at a NUL without a word.
    if (const auto nul = text.find('\0'); nul != std::string::npos) {
        const auto [line, column] = LineCounter(text).locate(nul);
        fault = {name, line, column,
                 "the text holds a NUL byte, so it is UTF-16 or binary; save it as UTF-8"};
        return;
    }
    const auto [first_begin, last_begin] = find_directives(*this);
    const Directive* first_end = pair_conditionals(*this);
    if (first_end == nullptr || first_end != &directives.back()) return;
    const auto test = std::ranges::find(directives, DirectiveKind::begin_if, &Directive::kind);
    guard = guard_macro(*this, test[0], test[1]);
    guard_covers_all_text = !guard.empty() && test->begin == first_begin && first_end->begin == last_begin;
}

std::vector<Token> SourceFile::tokens(const Directive& directive, std::size_t limit) const {
    Lexer lexer(std::string_view(text).substr(directive.begin, directive.end - directive.begin));
    lexer.next();
    std::vector<Token> found;
    while (found.size() < limit) {
        std::optional<Token> token = lexer.next();
        if (!token) break;
        found.push_back(std::move(*token));
    }
    return found;
}

}  // namespace oclpp::internal
