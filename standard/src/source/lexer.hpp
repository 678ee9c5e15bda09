// Splits OpenCL C text into preprocessing tokens, without expanding or judging anything.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oclpp::internal {

enum class TokenKind {
    identifier,  ///< keywords too
    number,
    literal,     ///< a string or character literal, with its quotes
    punctuator,  ///< an operator, or any other character
    unclosed,    ///< a literal that its line does not close, or a comment that the text does not close
};

struct Token {
    TokenKind kind = TokenKind::punctuator;
    /// As the compiler reads it: line splices removed, trigraphs and digraphs (`%:%:` is `##`) replaced.
    std::string text;
    /// Where it lies in the source, in bytes.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// True for the first token of a logical line. A directive runs from such a `#` up to the next such
    /// token.
    bool starts_line = false;
    /// True after white space or a comment: that is how `#define F (x)` differs from `#define F(x)`.
    bool follows_space = false;

    bool starts_directive() const { return starts_line && text == "#"; }
};

/// Yields the tokens of any bytes in one pass. Comments are skipped.
class Lexer {
public:
    explicit Lexer(std::string_view source) : source_(source) {}

    /// The next token, or nothing at the end.
    std::optional<Token> next();

    /// The offset just past the line break that ended the latest logical line, or the source's size at its
    /// end.
    std::size_t line_end() const { return line_end_; }

private:
    /// One character as the compiler sees it, and the offset of what follows it.
    struct Character {
        int value;
        std::size_t next;
    };
    static constexpr int end_of_text = -1;

    Character at(std::size_t offset) const;
    std::optional<std::size_t> match(std::string_view text) const;
    bool skip_block_comment(std::size_t inside);
    void take(Token& token, Character character);
    void read_word(Token& token);
    void read_literal(Token& token);
    void read_punctuator(Token& token);

    std::string_view source_;
    std::size_t offset_ = 0;
    std::size_t line_end_ = 0;
    bool at_start_ = true;
};

/// Every token of `source`.
std::vector<Token> tokenize(std::string_view source);

/// The tokens on one line, with a space wherever the source had white space or a comment between them.
std::string spell(std::span<const Token> tokens);

}  // namespace oclpp::internal
