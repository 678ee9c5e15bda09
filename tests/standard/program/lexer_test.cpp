// The tokenizer sees text as a C compiler does.
#include "source/lexer.hpp"

#include <gtest/gtest.h>

#include <random>

namespace oclpp::internal::lexer_test {

std::string words(std::string_view source) {
    std::string joined;
    for (const Token& token : tokenize(source)) joined += (token.starts_line ? "|" : " ") + token.text;
    return joined;
}

TEST(Lexer, SplitsWordsNumbersAndOperators) {
    EXPECT_EQ(words("a+++=1.5e-3f<<=.5 größe##x"), "|a ++ += 1.5e-3f <<= .5 größe ## x");
}

TEST(Lexer, SkipsCommentsButNotLiterals) {
    EXPECT_EQ(words("a /* x\n y */ b // c \\\n d\n\"/* \\\" */\" '\"' /*/ */ e"),
              "|a b|\"/* \\\" */\" '\"' e");
}

TEST(Lexer, ReadsTrigraphsAndDigraphs) {
    EXPECT_EQ(words("?\?=if a%:%:b ?\?/\nc\n%:x"), "|# if a ## b c|# x");
}

TEST(Lexer, AnOpenLiteralEndsWithItsLineAndAnOpenCommentWithTheText) {
    const auto tokens = tokenize("don't\nx /* y\nz");
    ASSERT_EQ(tokens.size(), 4U);
    EXPECT_EQ(tokens[1].kind, TokenKind::unclosed);
    EXPECT_EQ(tokens[2].text, "x");
    EXPECT_EQ(tokens[3].kind, TokenKind::unclosed);
}

TEST(Lexer, SplicesAnywhereChangeNoToken) {
    const std::string source = "# include \"a.h\" /* c */ x<<=1e+5 // d\n'\\'' get_id(%:%:)";
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        std::string spliced;
        for (const char c : source)
            (spliced += random() % 5 != 0 ? "" : random() % 2 != 0 ? "\\\n" : "\\ \r\n") += c;
        ASSERT_EQ(words(spliced), words(source)) << spliced;
    }
}

}  // namespace oclpp::internal::lexer_test
