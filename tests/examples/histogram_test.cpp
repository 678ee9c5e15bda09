// The histogram example, on files as a user gives them.
#include <gmock/gmock.h>

#include "support/test.hpp"

namespace histogram_test {
using namespace oclpp::test;
using testing::HasSubstr;

/// On Oclgrind, the device has 18,000 bytes.
Outcome run(std::vector<std::string> args) {
    args.insert(args.begin(), build_path("examples/histogram"));
    return Process(args, {"OCLGRIND_GLOBAL_MEM_SIZE=18000"}).wait();
}

TEST(Histogram, CountsAndSumsAFileOfSeveralChunks) {
    // A chunk is 1 MiB at most. On Oclgrind, the file is larger than the whole device.
    const std::size_t len = on_driver("oclgrind") ? 20'001 : 1'100'001;
    std::string bytes(len, '\xff');
    bytes.replace(0, 6, "\xef\xbb\xbf\r\n\0", 6);
    const ScratchFolder folder;
    const Outcome ended = run({folder.write("a földer/it's \"data\".bin", bytes), folder / "the sums"});
    ASSERT_EQ(ended.status, 0) << ended.output;
    EXPECT_THAT(ended.output, testing::StartsWith("0\t1\t#\n10\t1\t#\n13\t1\t#\n187\t1\t#\n"));
    EXPECT_THAT(ended.output, HasSubstr("\n255\t" + std::to_string(len - 6) + "\t#"));
    EXPECT_THAT(ended.output, testing::Not(HasSubstr("Kernel:"))) << "a report of Oclgrind's";

    std::vector<std::uint64_t> expected(len);
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < len; ++i) expected[i] = sum += static_cast<unsigned char>(bytes[i]);
    EXPECT_TRUE(read_file(folder / "the sums") ==
                std::string_view(reinterpret_cast<const char*>(expected.data()), 8 * len));
}

TEST(Histogram, AnEmptyFileHasNoCounts) {
    const ScratchFolder folder;
    const Outcome ended = run({folder.write("empty", ""), folder / "sums"});
    EXPECT_EQ(ended.status, 0);
    EXPECT_EQ(ended.output, "0 bytes add up to 0, the same as on the host\n");
    EXPECT_EQ(read_file(folder / "sums"), "");
}

TEST(Histogram, SaysInOneLineWhyAPathWillNotDo) {
    const ScratchFolder folder;
    const std::string data = folder.write("data", "kept"), missing = folder / "no/such";
    const auto expect_refusal = [](const std::vector<std::string>& args, const std::string& line) {
        const Outcome ended = run(args);
        EXPECT_EQ(ended.status, 1);
        EXPECT_EQ(ended.output, "histogram: " + line + "\n");
    };
    expect_refusal({missing, data}, "cannot read '" + missing + "': No such file or directory");
    expect_refusal({folder.path()}, "cannot read '" + folder.path() + "': Is a directory");
    expect_refusal({data, missing}, "cannot write '" + missing + "': No such file or directory");
    expect_refusal({data, folder / "./data"}, "the sums would overwrite '" + data + "'");
    EXPECT_EQ(read_file(data), "kept");
}

}  // namespace histogram_test
