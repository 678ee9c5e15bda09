// Runs the thumbnails example on folders of good and bad photos.
#include <stb_image.h>
#include <stb_image_write.h>

#include <array>
#include <cstdint>
#include <filesystem>

#include "support/test.hpp"

namespace thumbnails_test {
using namespace oclpp::test;

struct Thumbnails : testing::Test {
    ScratchFolder in, out;

    void SetUp() override {
        SKIP_ON_DEFECT("one_host_thread");
        SKIP_ON_DEFECT("pointer_built_ins_abort");
    }

    /// A grey PNG whose columns are 0 and `level` in turn.
    void stripes(const std::string& name, int width, int height, std::uint8_t level) const {
        std::vector<std::uint8_t> pixels(std::size_t(width) * height);
        for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = i % width % 2 * level;
        stbi_write_png((in / name).c_str(), width, height, 1, pixels.data(), 0);
    }

    /// A thumbnail's width and height, and its first and last level.
    std::array<int, 4> thumbnail(const std::string& name) const {
        int width = 0, height = 0, channels = 0;
        const std::unique_ptr<stbi_uc[], void (*)(void*)> pixels(
            stbi_load((out / name).c_str(), &width, &height, &channels, 1), stbi_image_free);
        if (!pixels) throw std::runtime_error("cannot decode " + name);
        return {width, height, pixels[0], pixels[width * height - 1]};
    }

    Outcome run(const std::string& from, const std::string& to) const {
        return Process({build_path("examples/thumbnails/thumbnails"), from, to}).wait();
    }
};

TEST_F(Thumbnails, AveragesEachPhotoOfAFolder) {
    for (int i = 1; i <= 9; ++i) stripes("größe " + std::to_string(i) + ".PNG", 511, 31, 20 * i);
    stripes("small.png", 2, 1, 7);
    in.write("notes.txt", "not a photo");
    expect_program_passes("examples/thumbnails/thumbnails", {in.path(), out.path()});
    // The last column has no partner, so it stays 0.
    for (int i = 1; i <= 9; ++i)
        EXPECT_EQ(thumbnail("größe " + std::to_string(i) + ".PNG.png"), (std::array{256, 16, 10 * i, 0}));
    EXPECT_EQ(thumbnail("small.png.png"), (std::array{2, 1, 0, 7}));
}

TEST_F(Thumbnails, NamesADamagedPhotoAndDoesTheRest) {
    in.write("broken.jpg", "not a photo");
    stripes("whole.png", 2, 1, 7);
    const Outcome outcome = run(in.path(), out.path());
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.output.find("skipped broken.jpg"), std::string::npos) << outcome.output;
    EXPECT_EQ(thumbnail("whole.png.png"), (std::array{2, 1, 0, 7}));
}

TEST_F(Thumbnails, RefusesFoldersThatWillNotDo) {
    EXPECT_EQ(run(in / "missing", out.path()).status, 1);
    EXPECT_NE(run(in.path(), out.path()).output.find("no PNG or JPEG"), std::string::npos);
    stripes("a.png", 2, 1, 7);
    EXPECT_NE(run(in.path(), in / ".").output.find("a folder of their own"), std::string::npos);
    EXPECT_FALSE(std::filesystem::exists(in / "a.png.png"));
}

}  // namespace thumbnails_test
