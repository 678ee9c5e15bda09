// Finds where definitions begin and end, and what they may be called.
#include "executor/plan/source_outline.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "source/lexer.hpp"

namespace oclpp::internal::exec {
namespace {

int brace_step(std::string_view token) { return int{token == "{"} - int{token == "}"}; }
int parenthesis_step(std::string_view token) { return int{token == "("} - int{token == ")"}; }

bool opens_call(std::span<const std::string> tokens, std::size_t at) {
    return is_identifier(tokens[at]) && at + 1 < tokens.size() && tokens[at + 1] == "(" &&
           !tokens[at].starts_with("__attribute");
}

/// The last name in each comma-separated part of the list that opens at `open`.
std::vector<std::string> parameter_names(std::span<const std::string> tokens, std::size_t open) {
    std::vector<std::string> names(1);
    int depth = 0;
    for (const std::string& token : tokens.subspan(open)) {
        depth += parenthesis_step(token);
        if (depth == 0) break;
        if (depth == 1 && token == ",") names.emplace_back();
        if (depth == 1 && is_identifier(token) && !token.starts_with("__attribute")) names.back() = token;
    }
    return names;
}

}  // namespace

bool is_identifier(std::string_view token) noexcept {
    const auto first = static_cast<unsigned char>(token.empty() ? ' ' : token.front());
    return std::isalpha(first) != 0 || first == '_' || first == '$' || first == '\\' || first >= 0x80;
}

SourceOutline::SourceOutline(std::string_view source) : incomplete_(source.empty()) {
    Tokens code = read_directives(source);
    if (!braces_match_) {
        unnamed_.push_back(definitions_.size());
        definitions_.push_back({.tokens = std::move(code), .parameters = {}});
        return;
    }
    Tokens piece;
    int depth = 0;
    for (std::string& token : code) {
        depth += brace_step(token);
        const bool ends = depth == 0 && (token == "}" || token == ";");
        piece.push_back(std::move(token));
        if (ends) add_code(std::exchange(piece, {}));
    }
    if (!piece.empty()) add_code(std::move(piece));
}

std::span<const std::size_t> SourceOutline::named(const std::string& name) const {
    const auto found = names_.find(name);
    if (found == names_.end()) return {};
    return found->second;
}

SourceOutline::Tokens SourceOutline::read_directives(std::string_view source) {
    Tokens code;
    std::vector<int> depth_at_if;
    int depth = 0;
    Lexer lexer(source);
    for (auto token = lexer.next(); token;) {
        if (!token->starts_directive()) {
            depth += brace_step(token->text);
            if (depth < 0) braces_match_ = false;
            code.push_back(std::move(token->text));
            token = lexer.next();
            continue;
        }
        Tokens line;
        bool has_parameters = false;
        while ((token = lexer.next()) && !token->starts_line) {
            if (line.size() == 2) has_parameters = token->text == "(" && !token->follows_space;
            line.push_back(std::move(token->text));
        }
        const std::string directive = line.empty() ? "" : line.front();
        if (directive == "define" && line.size() > 1) add_macro(line, has_parameters);
        if (directive.starts_with("include") || directive == "import") incomplete_ = true;
        if (directive.starts_with("if")) depth_at_if.push_back(depth);
        if ((directive.starts_with("el") || directive == "endif") && !depth_at_if.empty()) {
            if (depth_at_if.back() != depth) braces_match_ = false;
            if (directive == "endif") depth_at_if.pop_back();
        }
    }
    if (depth != 0) braces_match_ = false;
    return code;
}

void SourceOutline::add_macro(const Tokens& line, bool has_parameters) {
    Definition macro{.tokens = {}, .parameters = {}, .is_macro = true};
    auto body = line.begin() + 2;
    if (has_parameters) {
        macro.parameters = parameter_names(line, 2);
        body = std::find(body, line.end(), ")");
        if (body != line.end()) ++body;
    }
    macro.tokens.assign(body, line.end());
    int depth = 0;
    for (const std::string& token : macro.tokens)
        if ((depth += brace_step(token)) < 0) break;
    if (depth != 0) braces_match_ = false;
    add_name(line[1], definitions_.size());
    definitions_.push_back(std::move(macro));
}

void SourceOutline::add_code(Tokens tokens) {
    const std::size_t index = definitions_.size();
    const std::span<const std::string> head(tokens.begin(), std::ranges::find(tokens, "{"));
    Definition definition;
    bool in_macro_call = false;

    int depth = 0;
    for (std::size_t at = 0; at < head.size(); ++at) {
        const std::string& token = head[at];
        depth += parenthesis_step(token);
        if (!is_identifier(token)) continue;
        const bool is_called = opens_call(head, at);
        if (depth == 0) in_macro_call = is_called && is_macro(token);
        // A macro may make a function's name of any argument; so do the parentheses of `void (f)(void)`.
        const bool stands_alone = depth > 0 && at > 0 && at + 1 < head.size() &&
                                  !is_identifier(head[at - 1]) && head[at + 1] == ")" &&
                                  at + 2 < head.size() && head[at + 2] == "(";
        if (is_macro(token)) {
            if (depth == 0 || in_macro_call) add_names_from_macro(token, is_called || depth > 0, index);
        } else if (is_called && depth == 0) {
            add_name(token, index);
            definition.parameters = parameter_names(head, at + 1);

        } else if ((in_macro_call && depth > 0) || stands_alone) {
            add_name(token, index);
        }
    }
    definition.is_global_variable = declares_variable(head);
    if (definition.is_global_variable) {
        for (std::size_t at = 0; at + 1 < head.size(); ++at)
            if (is_identifier(head[at]) && !is_identifier(head[at + 1]) && head[at + 1] != "*")
                add_name(head[at], index);
    }
    definition.tokens = std::move(tokens);
    definitions_.push_back(std::move(definition));
}

bool SourceOutline::declares_variable(std::span<const std::string> head) const {
    std::set<std::string_view> words;
    bool has_macro = false;
    int depth = 0;
    for (std::size_t at = 0; at < head.size() && head[at] != "="; ++at) {
        depth += parenthesis_step(head[at]);
        if (depth != 0 || !is_identifier(head[at]) || head[at].starts_with("__attribute")) continue;
        if (opens_call(head, at)) return false;
        has_macro = has_macro || is_macro(head[at]);
        words.insert(head[at]);
    }
    const auto has = [&](auto... word) { return (words.contains(word) || ...); };
    if (has("typedef", "constant", "__constant", "const")) return false;
    if (has("global", "__global")) return true;
    // A macro may well spell `constant`. A variable needs a type and a name.
    return !has_macro && words.size() >= (has("struct", "union", "enum") ? 3U : 2U);
}

void SourceOutline::add_name(const std::string& name, std::size_t definition) {
    auto& definitions = names_[name];
    if (definitions.empty() || definitions.back() != definition) definitions.push_back(definition);
}

bool SourceOutline::is_macro(const std::string& name) const {
    // Macros are all recorded before any code.
    const auto found = named(name);
    return !found.empty() && found.front() < definitions_.size() && definitions_[found.front()].is_macro;
}

/// A macro outside any function may spell a function's name, or whole functions.
void SourceOutline::add_names_from_macro(const std::string& macro, bool is_called, std::size_t definition) {
    std::vector<std::pair<std::string, bool>> pending{{macro, is_called}};
    std::set<std::pair<std::string, bool>> seen;
    while (!pending.empty()) {
        const auto [name, called] = std::move(pending.back());
        pending.pop_back();
        if (!seen.emplace(name, called).second) continue;
        if (!is_macro(name)) {
            if (called) add_name(name, definition);
            continue;
        }
        for (const std::size_t index : named(name)) {
            if (index >= definitions_.size() || !definitions_[index].is_macro) break;
            const Tokens& body = definitions_[index].tokens;
            int depth = 0;
            bool in_macro_call = false;
            for (std::size_t at = 0; at < body.size(); ++at) {
                if ((depth += brace_step(body[at])) > 0) continue;
                if (body[at] == "##" && (unnamed_.empty() || unnamed_.back() != definition))
                    unnamed_.push_back(definition);
                if (!is_identifier(body[at])) continue;
                pending.emplace_back(
                    body[at], in_macro_call || opens_call(body, at) || (called && at + 1 == body.size()));
                in_macro_call = in_macro_call || (opens_call(body, at) && is_macro(body[at]));
            }
        }
    }
}

}  // namespace oclpp::internal::exec
