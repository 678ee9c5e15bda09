// Colours become pixels as the specification says, whether the driver or the host converts them.
#include <algorithm>
#include <cmath>

#include "image_support.hpp"

namespace oclpp::test::pixel_test {

using enum ChannelOrder;
using enum ChannelType;

/// With OpenCL 1.1 the host converts.
class Colors : public testing::TestWithParam<bool> {
protected:
    void SetUp() override {
        if (GetParam()) pose_.emplace(1, 1);
        queue_ = Queue::builder().build();
        SKIP_UNLESS(queue_.device().supports_images(), "images");
    }

    /// Formats that the device lacks are passed over.
    template <class Stored>
    void expect(const ImageFormat& format, const auto& color, const std::vector<Stored>& channels) const {
        if (std::ranges::count(queue_.context().image_formats(), format) == 0) return;
        const auto image =
            Image<Stored>::builder().queue(queue_).dims(1, 1).format(format).fill_val(color).build();
        EXPECT_EQ(image.to_vector(), channels) << format;
    }

private:
    std::optional<PoseVersion> pose_;
    Queue queue_;
};
INSTANTIATE_TEST_SUITE_P(By, Colors, testing::Bool(),
                         [](const auto& by) { return by.param ? "host" : "driver"; });

TEST_P(Colors, AreScaledRoundedAndSaturated) {
    const Float4 color(0.25F, -2.0F, 3.0F, 0.8F);
    expect<std::uint8_t>({rgba, unorm_int8}, color, {64, 0, 255, 204});
    expect<std::uint16_t>({rgba, unorm_int16}, color, {16384, 0, 65535, 52428});
    expect<std::int8_t>({rgba, snorm_int8}, Float4(0.25F, -1.0F, 3.0F, -0.8F), {32, -127, 127, -102});
    expect<std::int16_t>({rgba, snorm_int16}, Float4(0.25F, -1.0F, 3.0F, 0.0F), {8192, -32767, 32767, 0});
    expect<std::uint8_t>({rgba, unorm_int8}, Float4(NAN, INFINITY, -INFINITY, 0.0F), {0, 255, 0, 0});
    expect<std::uint16_t>({rgba, half_float}, Float4(0.25F, -2.0F, 3.0F, 0.0F), {0x3400, 0xC000, 0x4200, 0});
    expect<float>({rgba, float32}, color, {0.25F, -2.0F, 3.0F, 0.8F});
    expect<std::uint8_t>({srgba, unorm_int8}, Float4(0.25F, 0.0F, 1.0F, 0.25F), {137, 0, 255, 64});
}

TEST_P(Colors, OfIntegersAreSaturated) {
    const Int4 whole(-5, 100'000, -100'000, 7);
    expect<std::int8_t>({rgba, signed_int8}, whole, {-5, 127, -128, 7});
    expect<std::int16_t>({rgba, signed_int16}, whole, {-5, 32767, -32768, 7});
    expect<int>({rgba, signed_int32}, whole, {-5, 100'000, -100'000, 7});
    const Uint4 natural(5, 300, 4'000'000'000U, 0);
    expect<std::uint8_t>({rgba, unsigned_int8}, natural, {5, 255, 255, 0});
    expect<std::uint16_t>({rgba, unsigned_int16}, natural, {5, 300, 65535, 0});
    expect<unsigned>({rgba, unsigned_int32}, natural, {5, 300, 4'000'000'000U, 0});
}

TEST_P(Colors, FollowTheChannelOrder) {
    const Float4 color(0.2F, 0.4F, 0.6F, 0.8F);
    expect<std::uint8_t>({r, unorm_int8}, color, {51});
    expect<std::uint8_t>({a, unorm_int8}, color, {204});
    expect<std::uint8_t>({rg, unorm_int8}, color, {51, 102});
    expect<std::uint8_t>({ra, unorm_int8}, color, {51, 204});
    expect<std::uint8_t>({bgra, unorm_int8}, color, {153, 102, 51, 204});
    expect<std::uint8_t>({argb, unorm_int8}, color, {204, 51, 102, 153});
    expect<std::uint8_t>({abgr, unorm_int8}, color, {204, 153, 102, 51});
    expect<std::uint8_t>({luminance, unorm_int8}, color, {51});
    const Float4 orange(1.0F, 1.0F / 3, 0.0F, 1.0F);
    expect<std::uint16_t>({rgb, unorm_short_565}, orange, {31 << 11 | 21 << 5});
    expect<unsigned>({rgb, unorm_int_101010}, orange, {1023 << 20 | 341 << 10});
}

}  // namespace oclpp::test::pixel_test
