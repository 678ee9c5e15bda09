// Logs in each driver's shape are traced to the user's files and parsed.
#include "program/build_log.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "program/program_state.hpp"

namespace oclpp::internal::build_log_test {

using enum Diagnostic::Severity;

/// Lines 2 and 3 are from main.cl; line 4 is line 12 of a header.
std::string translated(std::string_view log) {
    FlatSource source;
    source.append("a\nb\n", {"main.cl", 1});
    source.append("c\n", {"my kernels/h.h", 12});
    return translate_log(log, source);
}

TEST(BuildLog, NamesTheUsersFilesInEveryDriversLog) {
    EXPECT_EQ(translated("<kernel>:4:5: error: x\n  c;\n  ^\n"),
              "my kernels/h.h:12:5: error: x\n  c;\n  ^\n");
    EXPECT_EQ(translated("input.cl:3:1: note: (unnamed at input.cl:2:1)"),
              "main.cl:2:1: note: (unnamed at main.cl:1:1)");
    EXPECT_EQ(translated("error: <program>:4:5 <Spelling=<program>:2:9>: x"),
              "error: my kernels/h.h:12:5 <Spelling=main.cl:1:9>: x");
    EXPECT_EQ(translated("<program>:4:1: error: x\n    4 | c\n      | ^\n"),
              "my kernels/h.h:12:1: error: x\n   12 | c\n      | ^\n");
}

TEST(BuildLog, LeavesOtherFilesAlone) {
    const std::string log = "opencl-c.h:4:1: note: candidate\n    4 | f\nmy input.cl:4:1: error: x\n";
    EXPECT_EQ(translated(log), log);
}

TEST(BuildLog, ParsesMessagesWithAndWithoutAPlace) {
    const std::vector<Diagnostic> expected = {{error, "a.cl", 1, 2, "'b.h' file not found"},
                                              {warning, "a.cl", 3, 0, "old"},
                                              {error, "a.cl", 4, 5, "in a macro"},
                                              {error, "", 0, 0, "Unresolved extern function 'f'"}};
    EXPECT_EQ(parse_log("Compilation started\r\na.cl:1:2: fatal error: 'b.h' file not found\r\n"
                        "puts(\"x:1:1: error: quoted source\");\n    ^~~\na.cl:3: warning: old\n"
                        "error: a.cl:4:5 <Spelling=<defines>:1:9>: in a macro\n"
                        "ptxas fatal   : Unresolved extern function 'f'\n1 error generated."),
              expected);
}

TEST(BuildLog, ASecondDeviceAddsOnlyWhatIsNew) {
    const std::string shared = "a:1:1: error: x\n";
    EXPECT_EQ(diagnostics_of({{.text = shared}, {.text = shared + "a:2:1: error: y\n"}}).size(), 2U);
}

TEST(BuildLog, RandomMessagesComeBackWithTheirOrigin) {
    const std::array<std::string, 5> files = {"k.cl", "C:/größe/a b.h", "12:30 copy.cl", "<string 2>",
                                              "{x}.h"};
    const std::array<std::string, 3> messages = {"expected ';'", "a:1:2: error: inside", "100% {odd}"};
    const std::array<std::string, 3> labels = {"note", "warning", "error"};
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        FlatSource source;
        std::string log;
        std::vector<Diagnostic> expected;
        for (std::size_t first = 2; first < 30;) {
            const std::size_t len = 1 + random() % 5;
            const std::size_t within = random() % len;
            const std::size_t severity = random() % 3;
            const Diagnostic next{static_cast<Diagnostic::Severity>(severity), files[random() % 5],
                                  10 + random() % 900, 1 + random() % 80, messages[random() % 3]};
            source.append(std::string(len, '\n'), {next.file, next.line - within});
            const bool pocl = random() % 2 != 0;
            const std::string place = fmt::format("{}:{}:{}", flat_source_names[pocl ? 0 : random() % 3],
                                                  first + within, next.column);
            log += fmt::format("{}: {}: {}\n", pocl ? labels[severity] : place,
                               pocl ? place : labels[severity], next.message);
            expected.push_back(next);
            first += len;
        }
        ASSERT_TRUE(parse_log(translate_log(log, source)) == expected) << log;
    }
}

}  // namespace oclpp::internal::build_log_test
