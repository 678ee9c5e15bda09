// Runs the blur example on good and bad files, and compares its pictures with a CPU reference.
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>

#include "support/test.hpp"

namespace blur_test {
using namespace oclpp::test;

/// A decoded file, with the channels that it has, in levels from 0 to 255.
struct Levels {
    int width = 0, height = 0, channels = 0;
    std::vector<double> values;

    explicit Levels(const std::string& path) {
        stbi_us* deep = stbi_load_16(path.c_str(), &width, &height, &channels, 0);
        if (!deep) throw std::runtime_error("cannot decode " + path);
        for (int i = 0; i < width * height * channels; ++i) values.push_back(deep[i] / 257.0);
        stbi_image_free(deep);
    }

    double at(int x, int y, int channel) const {
        return values[(std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)) * channels +
                      channel];
    }

    double blurred_at(int x, int y, int channel) const {
        constexpr double weights[] = {1, 4, 6, 4, 1};
        double sum = 0;
        for (int dy = -2; dy <= 2; ++dy)
            for (int dx = -2; dx <= 2; ++dx)
                sum += weights[dy + 2] * weights[dx + 2] * at(x + dx, y + dy, channel);
        return sum / 256;
    }
};

struct Blur : testing::Test {
    ScratchFolder folder;
    std::string output = folder / "größe out.png";

    void SetUp() override { SKIP_ON_DEFECT("images_abort"); }

    /// Writes a file of random pixels: a PNG or a JPEG, as its name says.
    std::string noise(const std::string& name, int width, int height, int channels) const {
        std::mt19937 random(width);
        std::vector<std::uint8_t> pixels(std::size_t(width) * height * channels);
        for (auto& value : pixels) value = random() % 256;
        std::string path = folder / name;
        if (name.ends_with(".jpg"))
            stbi_write_jpg(path.c_str(), width, height, channels, pixels.data(), 90);
        else
            stbi_write_png(path.c_str(), width, height, channels, pixels.data(), 0);
        return path;
    }

    void expect_matches_reference(const std::string& input) const {
        expect_program_passes("examples/blur/blur", {input, output});
        const Levels before(input), after(output);
        ASSERT_EQ(std::tie(after.width, after.height, after.channels),
                  std::tie(before.width, before.height, before.channels));
        double worst = 0;
        for (int y = 0; y < before.height; ++y)
            for (int x = 0; x < before.width; ++x)
                for (int c = 0; c < before.channels; ++c)
                    worst = std::max(worst, std::abs(after.at(x, y, c) - before.blurred_at(x, y, c)));
        std::printf("largest difference: %.3f levels\n", worst);
        EXPECT_LE(worst, 1.0);
    }

    static void expect_one_line(const Outcome& outcome, const std::string& path, const std::string& cause) {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(std::ranges::count(outcome.output, '\n'), 1) << outcome.output;
        EXPECT_NE(outcome.output.find(path), std::string::npos) << outcome.output;
        EXPECT_NE(outcome.output.find(cause), std::string::npos) << outcome.output;
    }

    void expect_refused(const std::string& input, const std::string& cause) const {
        folder.write("größe out.png", "an earlier result");
        expect_one_line(Process({build_path("examples/blur/blur"), input, output}).wait(), input, cause);
        EXPECT_EQ(read_file(output), "an earlier result");
    }

    /// A PNG whose header claims another size.
    std::string claiming(std::uint32_t width, std::uint32_t height) const {
        std::string png = read_file(noise("small.png", 2, 2, 3));
        for (int byte = 0; byte < 4; ++byte) {
            png[19 - byte] = char(width >> (8 * byte));
            png[23 - byte] = char(height >> (8 * byte));
        }
        return folder.write("large.png", png);
    }
};

TEST_F(Blur, KeepsEachLayoutOfChannels) {
    for (int channels = 1; channels <= 4; ++channels)
        expect_matches_reference(noise("my photo.png", 37, 23, channels));
}

TEST_F(Blur, ClampsAPictureSmallerThanTheFilter) {
    expect_matches_reference(noise("dot.png", 1, 1, 3));
    expect_matches_reference(noise("line.png", 1, 7, 4));
}

TEST_F(Blur, ReadsSixteenBitChannels) {
    constexpr char grey_5_by_3[] =
        "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x05\x00\x00\x00\x03"
        "\x10\x00\x00\x00\x00\x2e\xcd\x46\x67\x00\x00\x00\x2a\x49\x44\x41\x54\x78\x9c\x63\xa8\x74\xda\xfb"
        "\x49\x91\xed\x43\x4b\x79\x12\xc3\x87\xcf\xa7\x7d\xcb\x7c\x8f\xb3\x2b\x04\x32\x88\xce\xe2\xef\xfc"
        "\x74\xec\xd6\xa9\xc7\x2e\x00\xfb\x58\x0f\xa6\xe1\x4d\x0f\xa0\x00\x00\x00\x00\x49\x45\x4e\x44\xae"
        "\x42\x60\x82";
    expect_matches_reference(folder.write("deep.png", {grey_5_by_3, sizeof grey_5_by_3 - 1}));
}

// OCLPP_TEST_PHOTO names a real photograph to use instead.
TEST_F(Blur, BlursAPhoto) {
    const char* photo = std::getenv("OCLPP_TEST_PHOTO");
    expect_matches_reference(photo ? photo : noise("photo.jpg", 45, 31, 3));
}

TEST_F(Blur, DrawsAPictureWhenGivenNone) {
    const Outcome outcome = Process({"env", "-C", folder.path(), build_path("examples/blur/blur")}).wait();
    ASSERT_EQ(outcome.status, 0) << outcome.output;
    for (const char* line : {"device ", "upload ", "kernel ", "download "})
        EXPECT_NE(outcome.output.find(line), std::string::npos) << outcome.output;
    // Blue is a chessboard of 32-pixel squares; beside an edge, 5/16 of the weight lies across it.
    const Levels drawn(folder / "blurred.png");
    EXPECT_EQ(drawn.at(16, 16, 2), 0);
    EXPECT_NEAR(drawn.at(31, 16, 2), 255.0 * 5 / 16, 1);
    EXPECT_EQ(drawn.at(48, 16, 2), 255);
}

TEST_F(Blur, RefusesWhatIsNoPicture) {
    expect_refused(folder / "absent.png", "No such file");
    expect_refused(folder.path(), "Is a directory");
    expect_refused(folder.write("empty.png", ""), "not a PNG or JPEG");
    expect_refused(folder.write("notes.png", "some text"), "not a PNG or JPEG");
}

TEST_F(Blur, RefusesADamagedFile) {
    for (const char* name : {"whole.png", "whole.jpg"}) {
        const std::string whole = read_file(noise(name, 64, 64, 3));
        for (const std::size_t kept : {std::size_t{20}, whole.size() / 2, whole.size() - 10})
            expect_refused(folder.write("cut", whole.substr(0, kept)), "damaged");
    }
    std::string flipped = read_file(folder / "whole.png");
    flipped[flipped.size() / 2] ^= 1;
    expect_refused(folder.write("flipped.png", flipped), "damaged");
}

TEST_F(Blur, RefusesAnOversizedPictureFromItsHeader) {
    expect_refused(claiming(100'000, 100'000), "at 100000 x 100000 the picture is too large");
    expect_refused(claiming(~0U, ~0U), "too large");
    expect_refused(claiming(1 << 24, 1), "too large");  // Few pixels, but wider than any device's images.
}

TEST_F(Blur, NamesAnOutputThatCannotBeWritten) {
    const std::string input = noise("in.png", 8, 8, 3), blur = build_path("examples/blur/blur");
    expect_one_line(Process({blur, input, folder / "absent/out.png"}).wait(), "absent/out.png",
                    "No such file");
    expect_one_line(Process({blur, input, folder.path()}).wait(), folder.path(), "Is a directory");
}

TEST_F(Blur, WritesThroughALink) {
    const std::string target = folder.write("target.png", "an earlier result");
    std::filesystem::create_symlink(target, output);
    expect_matches_reference(noise("in.png", 8, 8, 3));
    EXPECT_TRUE(std::filesystem::is_symlink(output));
}

}  // namespace blur_test
