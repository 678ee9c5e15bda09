// `#if` is decided only where every device would decide it alike.
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "source/macros.hpp"

namespace oclpp::internal::condition_test {

Truth truth_of(const std::string& condition) {
    Macros macros;
    macros.define("TWO", tokenize("1 + 1"));
    macros.define("SELF", tokenize("SELF + 1"));
    macros.define("CALL", std::nullopt);
    macros.undefine("GONE");
    return evaluate_condition(tokenize(condition), macros);
}

TEST(Condition, DecidesWhatIsKnown) {
    for (const char* yes :
         {"1", "TWO * 3 == 4", "defined TWO && defined(CALL)", "!GONE", "X || 0x10 >> 4", "7u > 2", "true"}) {
        EXPECT_EQ(truth_of(yes), Truth::yes) << yes;
    }
    for (const char* no : {"0", "defined(GONE)", "0 && CALL(a, (b))", "010 != 8", "1 ? 0 : 1", "-1 > 0"}) {
        EXPECT_EQ(truth_of(no), Truth::no) << no;
    }
}

TEST(Condition, LeavesTheRestToTheCompiler) {
    for (const char* open : {"cl_khr_fp64", "defined X", "CALL(1)", "SELF", "-1 > 0u", "1 / 0", "1 << 40",
                             "'a'", "(1", "1 1", ""}) {
        EXPECT_EQ(truth_of(open), Truth::maybe) << open;
    }
    EXPECT_EQ(truth_of(std::string(100000, '(')), Truth::maybe);
}

TEST(Condition, AFactFromAnUncertainBranchEndsWithIt) {
    Macros macros;
    macros.undefine("A");
    macros.begin_uncertain_branch();
    macros.define("A", std::nullopt);
    EXPECT_EQ(macros.is_defined("A"), Truth::yes);
    macros.end_uncertain_branch();
    EXPECT_EQ(macros.is_defined("A"), Truth::maybe);
}

/// An expression, and its values on three devices, which define X as -1, 0 and 2.
struct Expression {
    std::string text;
    std::array<long long, 3> values;
};

Expression random_expression(std::mt19937& random, int depth) {
    if (depth == 0) {
        const auto n = static_cast<long long>(random() % 4);
        return n == 3 ? Expression{"X", {-1, 0, 2}} : Expression{std::to_string(n), {n, n, n}};
    }
    const std::array<std::string, 8> operators = {"+", "-", "*", "<", "==", "&&", "||", "^"};
    const std::size_t op = random() % operators.size();
    const Expression left = random_expression(random, depth - 1);
    const Expression right = random_expression(random, static_cast<int>(random() % depth));
    Expression whole{"(" + left.text + operators[op] + right.text + ")", {}};
    for (std::size_t i = 0; i < 3; ++i) {
        const long long a = left.values[i];
        const long long b = right.values[i];
        whole.values[i] = std::array<long long, 8>{
            a + b, a - b, a * b, a < b, a == b, a != 0 && b != 0, a != 0 || b != 0, a ^ b}[op];
    }
    return whole;
}

TEST(Condition, ADecisionHoldsOnEveryDevice) {
    std::mt19937 random(1);
    for (int round = 0; round < 1000; ++round) {
        const Expression expression = random_expression(random, 3);
        const Truth truth = truth_of(expression.text);
        if (truth == Truth::maybe) {
            ASSERT_NE(expression.text.find('X'), std::string::npos) << expression.text;
            continue;
        }
        for (const long long value : expression.values)
            ASSERT_EQ(truth == Truth::yes, value != 0) << expression.text;
    }
}

}  // namespace oclpp::internal::condition_test
