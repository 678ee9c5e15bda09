// Images and samplers: creation, fills, kernels and refusals. regions_test.cpp moves their pixels.
#include <algorithm>

#include "rig.hpp"

namespace oclpp::core::image_test {

constexpr ImageFormat int_pixels{ChannelOrder::rgba, ChannelType::signed_int32};

std::vector<int> channels_of(const Image& image, const Dims& extent) {
    std::vector<int> channels(extent.len() * 4);
    enqueue_read_image(rig::queue(), image, Block::yes, {}, extent, 0, 0, channels);
    return channels;
}

TEST(Image, EachSupportedFormatHasTheDriversPixelSize) {
    SKIP_WITHOUT_IMAGES();
    const auto formats = get_supported_image_formats(rig::context(), MemFlags::read_only, ImageType::image2d);
    EXPECT_NE(std::ranges::find(formats, int_pixels), formats.end());
    for (const auto& format : formats) {
        using enum ChannelOrder;
        const bool is_padded = format.order == rx || format.order == rgx || format.order == rgbx;
        if (is_padded && test::has_defect("padding_channel_dropped")) continue;
        const auto image = create_image2d(rig::context(), MemFlags::read_only, format, 2, 2);
        EXPECT_EQ(get_image_info(image, image_info::format), format);
        EXPECT_EQ(get_image_info(image, image_info::element_size), format.pixel_bytes()) << format;
    }
}

TEST(Image, IsMadeTheOldWaysFromPaddedRows) {
    SKIP_WITHOUT_IMAGES();
    SKIP_ON_DEFECT("initial_pitches_ignored");
    const auto host = rig::counting(32);
    const auto flat = create_image2d(rig::context(), MemFlags::copy_host_ptr, int_pixels, 1, 2, 32, host);
    EXPECT_EQ(channels_of(flat, {1, 2}), (std::vector{0, 1, 2, 3, 8, 9, 10, 11}));
    const auto solid =
        create_image3d(rig::context(), MemFlags::copy_host_ptr, int_pixels, 1, 1, 2, 32, 64, host);
    EXPECT_EQ(channels_of(solid, {1, 1, 2}), (std::vector{0, 1, 2, 3, 16, 17, 18, 19}));
}

TEST(Image, IsMadeWithProperties) {
    SKIP_WITHOUT_IMAGES();
    SKIP_BEFORE(3, 0);
    const ImageDesc desc{.width = 2, .height = 2};
    const auto image = create_image_with_properties(rig::context(), {}, MemFlags::copy_host_ptr, int_pixels,
                                                    desc, rig::counting(16));
    EXPECT_EQ(channels_of(image, {2, 2}), rig::counting(16));
}

TEST(Image, SharesTheMemoryOfABuffer) {
    SKIP_WITHOUT_IMAGES();
    SKIP_BEFORE(1, 2);
    ImageDesc desc{.type = ImageType::image1d_buffer, .width = 3};
    EXPECT_ERROR(create_image(rig::context(), {}, int_pixels, desc), CL_INVALID_IMAGE_DESCRIPTOR,
                 "needs a buffer");
    desc.mem = rig::upload(rig::counting(12));
    EXPECT_EQ(channels_of(create_image(rig::context(), {}, int_pixels, desc), 3), rig::counting(12));
}

TEST(Image, RefusesTooLittleInitialData) {
    SKIP_WITHOUT_IMAGES();
    EXPECT_ERROR(
        create_image2d(rig::context(), MemFlags::copy_host_ptr, int_pixels, 2, 2, 48, rig::counting(23)),
        CL_INVALID_VALUE, "needs 96 bytes of the host range, which has 92");
    EXPECT_ERROR(create_image2d(rig::context(), {}, int_pixels, 2, 0), CL_INVALID_IMAGE_SIZE, "{2, 0}");
}

TEST(Image, IsFilledWithTheColourThatSuitsIt) {
    SKIP_WITHOUT_IMAGES();
    SKIP_BEFORE(1, 2);
    const auto second_pixel = [](ChannelType type, const auto& color) {
        std::vector<Uchar4> pixels(2, Uchar4(9));
        const auto image = create_image2d(rig::context(), MemFlags::copy_host_ptr, {ChannelOrder::rgba, type},
                                          2, 1, 0, pixels);
        enqueue_fill_image(rig::queue(), image, color, {1, 0}, {1, 1});
        enqueue_read_image(rig::queue(), image, Block::yes, {}, {2, 1}, 0, 0, pixels);
        EXPECT_EQ(pixels[0], Uchar4(9));
        return pixels[1];
    };
    EXPECT_EQ(second_pixel(ChannelType::unorm_int8, Float4(1, 0, 0, 1)), Uchar4(255, 0, 0, 255));
    EXPECT_EQ(second_pixel(ChannelType::signed_int8, Int4(-1, 2, 3, 4)), Uchar4(255, 2, 3, 4));
    EXPECT_EQ(second_pixel(ChannelType::unsigned_int8, Uint4(200, 2, 3, 4)), Uchar4(200, 2, 3, 4));
    EXPECT_ERROR(second_pixel(ChannelType::unorm_int8, Int4(1)), CL_INVALID_VALUE,
                 "unorm_int8 are filled from Float4", "is Int4");
}

TEST(Image, ABadRegionNeverReachesTheDriver) {
    SKIP_WITHOUT_IMAGES();
    const auto& queue = rig::queue();
    const auto image = create_image2d(rig::context(), {}, int_pixels, 4, 4);
    const auto buffer = create_buffer<int>(rig::context(), {}, 16);
    std::vector<int> host(16);
    const auto read = [&](const Dims& origin, const Dims& region, std::size_t row_pitch) {
        enqueue_read_image(queue, image, Block::yes, origin, region, row_pitch, 0, host);
    };
    const test::CallLog log;
    EXPECT_ERROR((read({}, {4, 2}, 0)), CL_INVALID_VALUE, "needs 128 bytes of the host range, which has 64");
    EXPECT_ERROR((read({}, {2, 2}, 48)), CL_INVALID_VALUE, "needs 80 bytes");
    EXPECT_ERROR((read({0, 3}, {1, 2}, 0)), CL_INVALID_VALUE, "leaves an image2d of {4, 4} in dimension 1");
    EXPECT_ERROR((read({0, 0, 1}, 1, 0)), CL_INVALID_VALUE, "dimension 2");
    EXPECT_ERROR((read(SIZE_MAX, 2, 0)), CL_INVALID_VALUE, "dimension 0");
    EXPECT_ERROR((read({}, {1, 3}, SIZE_MAX / 2 + 1)), CL_INVALID_VALUE, "overflows");
    EXPECT_ERROR((read({}, {}, 0)), CL_INVALID_VALUE, "holds nothing");
    EXPECT_ERROR(enqueue_write_image(queue, image, Block::no, {}, 1, 0, 0, rig::counting(4)),
                 CL_INVALID_VALUE, "temporary");
    EXPECT_ERROR(enqueue_copy_image_to_buffer(queue, image, buffer, {}, 4, 1), CL_INVALID_VALUE,
                 "68 bytes of the buffer");
    EXPECT_ERROR(enqueue_copy_buffer_to_image(queue, buffer, image, SIZE_MAX / 4, {}, 1), CL_INVALID_VALUE,
                 "overflow");
    EXPECT_ERROR(enqueue_read_image(queue, Image(buffer), Block::yes, {}, 1, 0, 0, host),
                 CL_INVALID_MEM_OBJECT, "is a buffer");
    EXPECT_EQ(log.count("clEnqueue*"), 0U);
}

TEST(Image, AKernelReadsItThroughASampler) {
    SKIP_WITHOUT_IMAGES();
    const auto program = create_program_with_source(rig::context(), R"(
        kernel void beyond(read_only image2d_t image, sampler_t sampler, global int4* out) {
            *out = read_imagei(image, sampler, (int2)(9, 0));
        })");
    build_program(program);
    const auto image =
        create_image2d(rig::context(), MemFlags::copy_host_ptr, int_pixels, 2, 1, 0, rig::counting(8));
    const auto sampler =
        create_sampler(rig::context(), false, AddressingMode::clamp_to_edge, FilterMode::nearest);
    const auto out = create_buffer<Int4>(rig::context(), {}, 1);
    const auto kernel = create_kernel(program, "beyond");
    set_kernel_arg(kernel, 0, image);
    set_kernel_arg(kernel, 1, sampler);
    set_kernel_arg(kernel, 2, out);
    enqueue_kernel(rig::queue(), kernel, {}, 1);
    EXPECT_EQ(rig::download(out).front(), Int4(4, 5, 6, 7));
}

TEST(Sampler, HasItsSettings) {
    SKIP_WITHOUT(images);
    const auto sampler = create_sampler(rig::context(), true, AddressingMode::repeat, FilterMode::linear);
    EXPECT_TRUE(get_sampler_info(sampler, sampler_info::normalized_coords));
    EXPECT_EQ(get_sampler_info(sampler, sampler_info::addressing_mode), AddressingMode::repeat);
    EXPECT_EQ(get_sampler_info(sampler, sampler_info::filter_mode), FilterMode::linear);
}

TEST(Sampler, TakesAPropertyList) {
    SKIP_WITHOUT(images);
    SKIP_BEFORE(2, 0);
    const auto sampler = create_sampler_with_properties(
        rig::context(),
        {{CL_SAMPLER_NORMALIZED_COORDS, false}, {CL_SAMPLER_FILTER_MODE, FilterMode::linear}});
    EXPECT_FALSE(get_sampler_info(sampler, sampler_info::normalized_coords));
    EXPECT_EQ(get_sampler_info(sampler, sampler_info::filter_mode), FilterMode::linear);
}

}  // namespace oclpp::core::image_test
