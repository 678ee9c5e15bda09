// The Mandelbrot example, as a user runs it.
#include <gmock/gmock.h>
#include <stb_image.h>

#include "support/test.hpp"

namespace mandelbrot_test {
using namespace oclpp;

TEST(Mandelbrot, DrawsTheSetWithAProgressBar) {
    const int width = test::has_defect("slow_kernels") ? 40 : 320;
    const test::ScratchFolder folder;
    const std::string path = folder / "a set.png";
    const auto ended =
        test::Process({test::build_path("examples/mandelbrot"), std::to_string(width), path}).wait();
    ASSERT_EQ(ended.status, 0) << ended.output;
    EXPECT_THAT(ended.output, testing::HasSubstr("####] 100%"));
    EXPECT_THAT(ended.output, testing::Not(testing::HasSubstr("Kernel:"))) << "a report of Oclgrind's";

    int columns = 0, rows = 0, channels = 0;
    const std::unique_ptr<stbi_uc[], void (*)(void*)> grey(
        stbi_load(path.c_str(), &columns, &rows, &channels, 1), stbi_image_free);
    ASSERT_NE(grey, nullptr);
    ASSERT_EQ(columns, width);
    double inside = 0;
    for (int at = 0; at < columns * rows; ++at) inside += grey[at] == 0 ? 1 : 0;
    const double step = 3.2 / width;
    EXPECT_NEAR(inside * step * step, 1.51, 0.12) << "the set's area";
}

TEST(Mandelbrot, RefusesAWidthThatIsNone) {
    const auto ended = test::Process({test::build_path("examples/mandelbrot"), "wide"}).wait();
    EXPECT_EQ(ended.status, 1);
    EXPECT_THAT(ended.output, testing::HasSubstr("not 'wide'"));
}

}  // namespace mandelbrot_test
