// Evaluates `#if` expressions in which any operand may be unknown.
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "source/macros.hpp"

namespace oclpp::internal {
namespace {

/// Nothing stands for a value that depends on the device.
using ConditionValue = std::optional<std::int64_t>;

int precedence_of(std::string_view op) {
    constexpr std::pair<std::string_view, int> table[] = {
        {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
        {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    for (const auto& [name, precedence] : table) {
        if (name == op) return precedence;
    }
    return 0;
}

ConditionValue apply_operator(std::string_view op, ConditionValue left, ConditionValue right) {
    if (op == "&&" && (left == 0 || right == 0)) return 0;
    if (op == "||" && (left.value_or(0) != 0 || right.value_or(0) != 0)) return 1;
    if (!left || !right) return std::nullopt;
    const std::int64_t a = *left;
    const std::int64_t b = *right;
    if (op == "&&") return 1;
    if (op == "||") return 0;
    if (op == "|") return a | b;
    if (op == "^") return a ^ b;
    if (op == "&") return a & b;
    if (op == "==") return a == b;
    if (op == "!=") return a != b;
    if (op == "<") return a < b;
    if (op == ">") return a > b;
    if (op == "<=") return a <= b;
    if (op == ">=") return a >= b;
    if (op == "+") return a + b;
    if (op == "-") return a - b;
    if (op == "*") return a * b;
    if (op == "/" && b != 0) return a / b;
    if (op == "%" && b != 0) return a % b;
    if (op == "<<" && a >= 0 && b >= 0 && b < 31) return a << b;
    if (op == ">>" && a >= 0 && b >= 0 && b < 31) return a >> b;
    return std::nullopt;
}

class ConditionParser {
public:
    ConditionParser(std::span<const Token> tokens, const Macros& macros) : rest_(tokens), macros_(macros) {}

    Truth evaluate() {
        const ConditionValue value = conditional();
        // Signed arithmetic is right for unsigned operands only while nothing is negative.
        if (!value || malformed_ || !rest_.empty() || (saw_unsigned_ && saw_negative_)) return Truth::maybe;
        return *value != 0 ? Truth::yes : Truth::no;
    }

private:
    const Token& take() {
        static const Token end;
        if (rest_.empty()) {
            malformed_ = true;
            return end;
        }
        return std::exchange(rest_, rest_.subspan(1)).front();
    }

    bool accept(std::string_view text) {
        if (rest_.empty() || rest_.front().text != text) return false;
        take();
        return true;
    }

    void expect(std::string_view text) { malformed_ |= !accept(text); }

    /// Keeps values within 32 bits, where no operator overflows and all preprocessors agree.
    ConditionValue checked(ConditionValue value) {
        if (!value || *value > INT32_MAX || *value < INT32_MIN) return std::nullopt;
        saw_negative_ |= *value < 0;
        return value;
    }

    ConditionValue conditional() {
        const ConditionValue test = binary(1);
        if (!accept("?")) return test;
        const ConditionValue if_true = conditional();
        expect(":");
        const ConditionValue if_false = conditional();
        // An unknown operand might make the other one unsigned.
        if (!test || !if_true || !if_false) return std::nullopt;
        return *test != 0 ? if_true : if_false;
    }

    ConditionValue binary(int lowest) {
        ConditionValue left = unary();
        while (!rest_.empty() && precedence_of(rest_.front().text) >= lowest) {
            const std::string& op = take().text;
            const ConditionValue right = binary(precedence_of(op) + 1);
            left = checked(apply_operator(op, left, right));
        }
        return left;
    }

    ConditionValue unary() {
        if (accept("!")) return apply_operator("==", unary(), 0);
        if (accept("~")) return checked(apply_operator("^", unary(), -1));
        if (accept("-")) return checked(apply_operator("-", 0, unary()));
        if (accept("+")) return unary();
        if (accept("(")) {
            const ConditionValue inner = conditional();
            expect(")");
            return inner;
        }
        const Token& token = take();
        if (token.kind == TokenKind::number) return number(token.text);
        if (token.kind == TokenKind::identifier) return identifier(token.text);
        malformed_ = true;
        return std::nullopt;
    }

    ConditionValue number(const std::string& text) {
        char* suffix_begin = nullptr;
        const long long value = std::strtoll(text.c_str(), &suffix_begin, 0);
        const std::string_view suffix(suffix_begin);
        if (suffix.find_first_not_of("uUlL") != std::string_view::npos) return std::nullopt;
        saw_unsigned_ |= suffix.find_first_of("uU") != std::string_view::npos;
        return checked(value);
    }

    ConditionValue identifier(const std::string& name) {
        if (name == "defined") {
            const bool parenthesized = accept("(");
            const Truth defined = macros_.is_defined(take().text);
            if (parenthesized) expect(")");
            return defined == Truth::maybe ? ConditionValue() : defined == Truth::yes;
        }
        if (accept("(")) {
            for (int depth = 1; depth > 0 && !malformed_;) {
                const std::string& text = take().text;
                depth += static_cast<int>(text == "(") - static_cast<int>(text == ")");
            }
            return std::nullopt;
        }
        if (name == "true" || name == "false") return name == "true";
        return macros_.is_defined(name) == Truth::no ? 0 : ConditionValue();
    }

    std::span<const Token> rest_;
    const Macros& macros_;
    bool malformed_ = false;
    bool saw_unsigned_ = false;
    bool saw_negative_ = false;
};

}  // namespace

Truth evaluate_condition(std::span<const Token> tokens, const Macros& macros) {
    const auto expanded = macros.expand(tokens);
    return expanded ? ConditionParser(*expanded, macros).evaluate() : Truth::maybe;
}

}  // namespace oclpp::internal
