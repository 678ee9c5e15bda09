// `oclpp trace` on whole, cut and damaged files.
#include <regex>

#include "async_support.hpp"
#include "trace/trace_file.hpp"

namespace trace_command_test {
using namespace oclpp;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// As the first release wrote it. Every later one must read it.
const std::string version_1 = R"([
{"args":{"version":1},"name":"oclpp_trace","ph":"M","pid":0,"tid":0},
{"args":{"name":"A GPU"},"name":"process_name","ph":"M","pid":1,"tid":0},
{"args":{"name":"queue 1"},"name":"thread_name","ph":"M","pid":1,"tid":1001},
{"args":{"bytes":2097152},"cat":"transfer","dur":500.0,"name":"write","ph":"X","pid":1,"tid":1001,"ts":1.5},
{"cat":"kernel","dur":10.0,"name":"add","ph":"X","pid":1,"tid":1001,"ts":600.0},
{"cat":"kernel","dur":1000.0,"name":"blur","ph":"X","pid":1,"tid":1001,"ts":700.0},
{"args":{"outcome":"failed"},"cat":"kernel","name":"blur","ph":"i","pid":1,"tid":1001,"ts":1800.0},
{"cat":"kernel","dur":3000.0,"name":"blur","ph":"X","pid":1,"tid":1001,"ts":2000.0}
]
)";

std::string edited(const std::string& pattern, const std::string& replacement) {
    return std::regex_replace(version_1, std::regex(pattern), replacement);
}

class TraceCommand : public testing::Test {
protected:
    /// The output has single spaces between its columns.
    static test::Outcome run_on(const std::string& path) {
        auto outcome = test::Process({test::build_path("standard/cli/oclpp"), "trace", path}).wait();
        outcome.output = std::regex_replace(outcome.output, std::regex(" +"), " ");
        return outcome;
    }

    test::Outcome run(const std::string& contents) const {
        return run_on(folder.write("größe 1.json", contents));
    }

    std::string refusal(const std::string& contents) const {
        const auto outcome = run(contents);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.output, HasSubstr("größe 1.json"));
        return outcome.output;
    }

    test::ScratchFolder folder;
};

TEST_F(TraceCommand, PrintsTheTimePerKernelAndPerTransfer) {
    const auto outcome = run(version_1);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.output,
              "device 1: A GPU\n"
              " kernel count total ms mean us longest us\n"
              " blur 2 4.000 2000.0 3000.0\n"
              " add 1 0.010 10.0 10.0\n"
              " transfer count total ms mean us longest us MiB GB/s\n"
              " write 1 0.500 500.0 500.0 2.000 4.19\n"
              "failed commands: 1\n");
    EXPECT_EQ(run("\xEF\xBB\xBF" + edited("\n", "\r\n")).output, outcome.output);
}

TEST_F(TraceCommand, ReadsWhatTheLibraryWrites) {
    using namespace std::chrono_literals;
    internal::TraceFile file(folder / "written.json");
    file.name_device(1, "a \"device\"");
    file.add_command({1, 2}, {"transfer", "read", 1 << 20}, {1ms, 3ms});
    file.add_mark({1, 2}, {"kernel", "add", std::nullopt}, 4ms, "unfinished");
    file.close();
    EXPECT_THAT(run_on(folder / "written.json").output,
                AllOf(HasSubstr("a \"device\""), HasSubstr("read 1 2.000 2000.0 2000.0 1.000 0.52"),
                      HasSubstr("unfinished commands: 1"), Not(HasSubstr("cut short"))));
}

TEST_F(TraceCommand, ReadsTheWholeRecordsOfATraceCutShortAnywhere) {
    const std::size_t last = version_1.rfind(",\n{");
    for (std::size_t end = last; end < version_1.rfind('}'); end += 3) {
        const auto outcome = run(version_1.substr(0, end));
        ASSERT_EQ(outcome.status, 0) << outcome.output;
        ASSERT_THAT(outcome.output, AllOf(HasSubstr("blur 1 1.000"), HasSubstr("cut short")));
    }
}

TEST_F(TraceCommand, SaysWhatIsWrongWithAFile) {
    for (const char* foreign : {"", "hello", "[]", "{\"traceEvents\": []}", "[{\"name\": 1}]", "[1]"}) {
        EXPECT_THAT(refusal(foreign), HasSubstr("not a trace")) << foreign;
    }
    EXPECT_THAT(refusal(edited("\"version\":1", "\"version\":2")), HasSubstr("format version 2"));
    EXPECT_THAT(refusal(edited("\"dur\":10.0", "\"dur\":#")), HasSubstr("after record 4"));
    EXPECT_THAT(refusal(edited("\"dur\":10.0", "\"dur\":\"long\"")), HasSubstr("record 5 is damaged"));
    EXPECT_THAT(refusal(edited("\"dur\":10.0", "\"dur\":-1")), HasSubstr("negative"));
    EXPECT_THAT(refusal(edited("\"dur\":10.0", "\"dur\":" + std::string(100'000, '['))), HasSubstr("nested"));
    EXPECT_THAT(refusal(version_1 + "more"), HasSubstr("damaged"));
    EXPECT_THAT(run_on(folder / "missing.json").output, HasSubstr("No such file"));
    EXPECT_THAT(run_on(folder.path()).output, HasSubstr("Is a directory"));
}

}  // namespace trace_command_test
