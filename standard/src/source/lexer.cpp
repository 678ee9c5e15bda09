// The first three translation phases of C: trigraphs, line splices, then comments and tokens.
#include "source/lexer.hpp"

#include <utility>

namespace oclpp::internal {
namespace {

bool is_blank_char(int c) { return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v'; }
bool is_digit_char(int c) { return c >= '0' && c <= '9'; }
bool is_word_char(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit_char(c) || c == '_' || c == '$' ||
           c >= 0x80;
}

/// The spelling and meaning of each punctuator of several characters, longer ones first.
constexpr std::pair<std::string_view, std::string_view> long_punctuators[] = {
    {"%:%:", "##"}, {"<<=", "<<="}, {">>=", ">>="}, {"...", "..."}, {"##", "##"}, {"<<", "<<"},
    {">>", ">>"},   {"<=", "<="},   {">=", ">="},   {"==", "=="},   {"!=", "!="}, {"&&", "&&"},
    {"||", "||"},   {"++", "++"},   {"--", "--"},   {"->", "->"},   {"+=", "+="}, {"-=", "-="},
    {"*=", "*="},   {"/=", "/="},   {"%=", "%="},   {"&=", "&="},   {"|=", "|="}, {"^=", "^="},
    {"%:", "#"},    {"<%", "{"},    {"%>", "}"},    {"<:", "["},    {":>", "]"},
};

}  // namespace

Lexer::Character Lexer::at(std::size_t offset) const {
    const std::size_t size = source_.size();
    while (offset < size) {
        Character found{static_cast<unsigned char>(source_[offset]), offset + 1};
        if (found.value == '?' && offset + 2 < size && source_[offset + 1] == '?') {
            const auto trigraph = std::string_view("=/'()!<>-").find(source_[offset + 2]);
            if (trigraph != std::string_view::npos) found = {"#\\^[]|{}~"[trigraph], offset + 3};
        }
        if (found.value != '\\') return found;
        // Compilers allow blanks between the backslash and the line break.
        offset = found.next;
        while (offset < size && is_blank_char(source_[offset])) ++offset;
        if (offset == size || source_[offset] != '\n') return found;
        ++offset;
    }
    return {end_of_text, size};
}

std::optional<std::size_t> Lexer::match(std::string_view text) const {
    std::size_t offset = offset_;
    for (const char expected : text) {
        const Character found = at(offset);
        if (found.value != expected) return std::nullopt;
        offset = found.next;
    }
    return offset;
}

bool Lexer::skip_block_comment(std::size_t inside) {
    for (auto star = source_.find('*', inside); star != std::string_view::npos;
         star = source_.find('*', star + 1)) {
        if (const Character after = at(star + 1); after.value == '/') {
            offset_ = after.next;
            return true;
        }
    }
    return false;
}

void Lexer::take(Token& token, Character character) {
    token.text += static_cast<char>(character.value);
    offset_ = character.next;
}

void Lexer::read_word(Token& token) {
    const bool number = token.kind == TokenKind::number;
    for (Character c = at(offset_);; c = at(offset_)) {
        const bool exponent_sign = number && (c.value == '+' || c.value == '-') &&
                                   std::string_view("eEpP").find(token.text.back()) != std::string_view::npos;
        if (!is_word_char(c.value) && !(number && c.value == '.') && !exponent_sign) return;
        take(token, c);
    }
}

void Lexer::read_literal(Token& token) {
    const Character quote = at(offset_);
    take(token, quote);
    token.kind = TokenKind::unclosed;
    bool escaped = false;
    for (Character c = at(offset_); c.value != '\n' && c.value != end_of_text; c = at(offset_)) {
        take(token, c);
        if (c.value == quote.value && !escaped) {
            token.kind = TokenKind::literal;
            return;
        }
        escaped = !escaped && c.value == '\\';
    }
}

void Lexer::read_punctuator(Token& token) {
    const Character first = at(offset_);
    if (const int second = at(first.next).value; !is_word_char(second) && second > ' ') {
        for (const auto& [spelling, meaning] : long_punctuators) {
            if (spelling.front() != first.value) continue;
            if (const auto end = match(spelling)) {
                token.text = meaning;
                offset_ = *end;
                return;
            }
        }
    }
    take(token, first);
}

std::optional<Token> Lexer::next() {
    Token token;
    token.starts_line = std::exchange(at_start_, false);
    Character c = at(offset_);
    for (;; c = at(offset_), token.follows_space = true) {
        const int after_slash = c.value == '/' ? at(c.next).value : 0;
        if (c.value == '\n' || c.value == end_of_text) {
            if (!std::exchange(token.starts_line, true)) line_end_ = c.next;
            offset_ = c.next;
            if (c.value == end_of_text) return std::nullopt;
        } else if (is_blank_char(c.value)) {
            offset_ = c.next;
        } else if (after_slash == '/') {
            for (; c.value != '\n' && c.value != end_of_text; c = at(offset_)) offset_ = c.next;
        } else if (after_slash != '*') {
            break;
        } else if (!skip_block_comment(at(c.next).next)) {
            token.kind = TokenKind::unclosed;
            token.text = "/*";
            token.begin = std::exchange(offset_, source_.size());
            token.end = offset_;
            return token;
        }
    }

    token.begin = offset_;
    if (c.value == '"' || c.value == '\'') {
        read_literal(token);
    } else if (is_word_char(c.value) || (c.value == '.' && is_digit_char(at(c.next).value))) {
        token.kind = is_digit_char(c.value) || c.value == '.' ? TokenKind::number : TokenKind::identifier;
        read_word(token);
    } else {
        read_punctuator(token);
    }
    token.end = offset_;
    return token;
}

std::vector<Token> tokenize(std::string_view source) {
    std::vector<Token> tokens;
    Lexer lexer(source);
    while (auto token = lexer.next()) tokens.push_back(std::move(*token));
    return tokens;
}

std::string spell(std::span<const Token> tokens) {
    std::string text;
    for (const Token& token : tokens) {
        if (token.follows_space && !text.empty()) text += ' ';
        text += token.text;
    }
    return text;
}

}  // namespace oclpp::internal
