// Drivers split and quote options each in its own way, so -D, -U and -I never reach them.
#include "program/build_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include <oclpp/core/error.hpp>
#include "source/flat_source.hpp"
#include "source/lexer.hpp"

namespace oclpp::internal {
namespace {

constexpr std::string_view option_blanks = " \t\r\n";

[[noreturn]] void refuse_options(const std::string& cause) { throw Error(CL_INVALID_BUILD_OPTIONS, cause); }

struct OptionWord {
    std::string_view written;
    std::string unquoted;
};

std::optional<OptionWord> take_option_word(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(option_blanks), text.size()));
    if (text.empty()) return std::nullopt;
    std::string unquoted;
    char quote = 0;
    std::size_t i = 0;
    for (; i < text.size() && (quote != 0 || option_blanks.find(text[i]) == std::string_view::npos); ++i) {
        const char c = text[i];
        if (c == '\\' && quote != '\'' && i + 1 < text.size() &&
            std::string_view("\"' ").find(text[i + 1]) != std::string_view::npos) {
            unquoted += text[++i];
        } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
            quote = quote == 0 ? c : '\0';
        } else {
            unquoted += c;
        }
    }
    if (quote != 0) refuse_options(fmt::format("build option {} opens a quote that it does not close", text));
    const std::string_view written = text.substr(0, i);
    text.remove_prefix(i);
    return OptionWord{written, std::move(unquoted)};
}

/// The macro's name, with its parameters if it has any.
std::string macro_head(std::string_view name) {
    const std::vector<Token> tokens = tokenize(name);
    const auto is_parameter = [](const Token& token) {
        return token.kind == TokenKind::identifier || token.text == "," || token.text == "...";
    };
    const bool has_parameters = tokens.size() >= 3 && tokens[1].text == "(" && !tokens[1].follows_space &&
                                tokens.back().text == ")" &&
                                std::all_of(tokens.begin() + 2, tokens.end() - 1, is_parameter);
    if ((tokens.size() != 1 && !has_parameters) || tokens[0].kind != TokenKind::identifier) {
        refuse_options(
            fmt::format("{} is not a macro name; give the name and the value apart", string_literal(name)));
    }
    return spell(tokens);
}

}  // namespace

void add_option(std::string& options, std::string_view option) {
    if (!options.empty() && !option.empty()) options += ' ';
    options += option;
}

std::string define_line(std::string_view name, std::string_view value) {
    const std::string head = macro_head(name);
    const std::vector<Token> tokens = tokenize(value);
    const std::string body = spell(tokens);
    const auto is_open = [](const Token& token) { return token.kind == TokenKind::unclosed; };
    // A word on the next line must stay there: the value may not end in a backslash, however it is spelled.
    const std::vector<Token> probe = tokenize("x " + body + "\nx");
    if (std::ranges::any_of(tokens, is_open) || !probe.back().starts_line ||
        body.find_first_of(std::string_view("\0\r", 2)) != std::string::npos) {
        refuse_options(
            fmt::format("the value of macro '{}' must be whole tokens, with no open quote, open comment or "
                        "last backslash, but is {}",
                        head, string_literal(value)));
    }
    return fmt::format("#define {}{}{}", head, body.empty() ? "" : " ", body);
}

SplitOptions split_options(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        refuse_options(fmt::format("build option {} holds a NUL byte", string_literal(text)));
    }
    SplitOptions options;
    while (const std::optional<OptionWord> word = take_option_word(text)) {
        const std::string flag = word->unquoted.substr(0, 2);
        if (flag != "-D" && flag != "-U" && flag != "-I") {
            options.reads_files |=
                flag == "-i" || flag.starts_with('@') || word->unquoted.starts_with("--include");
            add_option(options.driver_options, word->written);
            continue;
        }
        std::string value = word->unquoted.substr(2);
        if (value.empty()) {
            const std::optional<OptionWord> next = take_option_word(text);
            if (!next) refuse_options(fmt::format("build option {} lacks its value", flag));
            value = next->unquoted;
        }
        if (flag == "-I") {
            options.include_dirs.push_back(value);
        } else if (flag == "-U") {
            options.macro_lines.push_back("#undef " + macro_head(value));
        } else {
            const auto equals = value.find('=');
            options.macro_lines.push_back(define_line(
                value.substr(0, equals), equals == std::string::npos ? "1" : value.substr(equals + 1)));
        }
    }
    return options;
}

}  // namespace oclpp::internal
