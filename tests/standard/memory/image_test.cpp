// Building, adopting and printing images.
#include <algorithm>

#include "image_support.hpp"

namespace oclpp::test::image_test {

using ImageKinds = ImageKindTest;
INSTANTIATE_TEST_SUITE_P(All, ImageKinds, all_image_types(), testing::PrintToStringParamName());

TEST_P(ImageKinds, GoToTheCoreTierAndBack) {
    const Pixels values = Random().values<Uchar4>(dims().len());
    const auto image = image_of(values);
    EXPECT_EQ(image.info(mem_info::type), static_cast<MemType>(type()));
    EXPECT_EQ(image.info(image_info::width), dims()[0]);

    const Image<Uchar4> shared(image.as_core(), queue());
    EXPECT_EQ(shared, image);
    EXPECT_EQ(shared.image_type(), type());
    EXPECT_EQ(shared.dims(), dims());
    EXPECT_EQ(shared.format(), image.format());
    EXPECT_EQ(shared.to_vector(), values);
    EXPECT_EQ(Image<std::uint8_t>::retain(image.raw()).element_count(), 4 * image.pixel_count());
    EXPECT_EQ(Image<Uchar4>::adopt(image.as_core().detach()), image);
}

TEST_P(ImageKinds, StartFromPaddedHostData) {
    Random random;
    for (int round = 0; round < 12; ++round) {
        const Padded padded = pad(random, dims());
        const Pixels host = random.values<Uchar4>(padded.shape.len());
        Pixels expected(dims().len());
        move_box(host, expected, {dims(), {padded.shape}, {dims()}});
        auto builder = pixels(dims()).image_type(type());
        builder.row_pitch_bytes(padded.row_pitch).slice_pitch_bytes(padded.slice_pitch);
        if (type() == ImageType::image1d_buffer) {
            builder.buffer(holding(host));
        } else if (round % 2 == 0) {
            builder.copy_host_slice(host);
        } else {
            builder.use_host_slice(Pixels(host));
            const bool has_gaps = indices_of(padded.shape, {}, dims()).back() >= dims().len();
            const bool has_padded_slices = dims()[2] > 1 && padded.shape[1] > dims()[1];
            if ((has_gaps && has_defect("initial_pitches_ignored")) ||
                (has_padded_slices && has_defect("in_place_slice_pitch_ignored"))) {
                EXPECT_ERROR(builder.build(), CL_INVALID_OPERATION, "padded pixels in place");
                continue;
            }
        }
        ASSERT_EQ(builder.build().to_vector(), expected)
            << "round " << round << ", pitches " << padded.row_pitch << " and " << padded.slice_pitch;
    }
}

using Images = ImageTest;

TEST_F(Images, TakeTheirTypeFromTheirDimsAndTheirFormatFromTheirElements) {
    const auto floats = Image<float>::builder().queue(queue()).dims(4, 3).build();
    EXPECT_EQ(floats.info(image_info::format), (ImageFormat{ChannelOrder::rgba, ChannelType::float32}));
    EXPECT_EQ(floats.pixel_count(), 12U);
    EXPECT_EQ(floats.len(), 48U);
    EXPECT_EQ(printed(floats), "Image (image2d of {4, 3}, rgba float32, read_write)");
    EXPECT_EQ(Image<Int4>::builder().queue(queue()).dims(4).build().format().type, ChannelType::signed_int32);
    EXPECT_EQ(Image<Half>::builder().queue(queue()).dims(4).build().format().type, ChannelType::half_float);
    EXPECT_EQ(pixels(4).build().image_type(), ImageType::image1d);
    EXPECT_EQ(pixels({4, 4, 2}).build().image_type(), ImageType::image3d);
    EXPECT_EQ(pixels(4).buffer(holding(Pixels(4))).build().image_type(), ImageType::image1d_buffer);
}

TEST_F(Images, HandTheirOptionsToTheDriver) {
    const ImageFormat bgra{ChannelOrder::bgra, ChannelType::unorm_int8};
    EXPECT_EQ(pixels({2, 2}).format(bgra).build().info(image_info::format), bgra);
    EXPECT_EQ(
        pixels({2, 2}).channel_order(bgra.order).channel_type(bgra.type).build().info(image_info::format),
        bgra);
    EXPECT_EQ(pixels({2, 2}).flags(MemFlags::read_only).build().info(mem_info::flags), MemFlags::read_only);
    EXPECT_EQ(pixels({2, 2}).fill_val(Uint4(1, 2, 3, 4)).build().to_vector(), Pixels(4, Uchar4(1, 2, 3, 4)));
    EXPECT_TRUE(
        has(pixels({2, 2}).use_host_slice(Pixels(4)).build().info(mem_info::flags), MemFlags::use_host_ptr));
}

TEST_F(Images, OfABufferShareItsMemoryAndFlags) {
    const auto buffer = holding(Pixels(8));
    const auto image = pixels(8).buffer(buffer).build();
    buffer.fill(Uchar4(5)).enq();
    EXPECT_EQ(image.to_vector(), Pixels(8, Uchar4(5)));

    const auto sealed =
        Buffer<Uchar4>::builder().queue(queue()).len(8).flags(MemFlags::host_no_access).build();
    const auto view = pixels(8).buffer(sealed).build();
    EXPECT_REFUSED(view.to_vector(), CL_INVALID_OPERATION, "host_no_access");
    EXPECT_ERROR(pixels(9).buffer(buffer).build(), CL_INVALID_VALUE, "takes 9 elements", "buffer has 8");
    EXPECT_ERROR(pixels({2, 2, 2}).buffer(buffer).build(), CL_INVALID_IMAGE_DESCRIPTOR, "image3d", "view");
    EXPECT_ERROR(pixels(8, Queue(Context(device()))).buffer(buffer).build(), CL_INVALID_CONTEXT,
                 "another context");
}

TEST_F(Images, OfABufferMayHaveTwoDimensionsWhereTheDeviceAllows) {
    const std::size_t pitch = 256;
    const Pixels host = Random().values<Uchar4>(pitch * 3);
    const auto builder = pixels({5, 3}).buffer(holding(host)).row_pitch_bytes(pitch * sizeof(Uchar4));
    if (!device().has_extension("cl_khr_image2d_from_buffer")) {
        EXPECT_ERROR(builder.build(), CL_INVALID_OPERATION, device().name(), "views of buffers");
        return;
    }
    Pixels expected(15);
    move_box(host, expected, {{5, 3}, {{pitch, 3}}, {{5, 3}}});
    EXPECT_EQ(builder.build().to_vector(), expected);
    const PoseInfo pose(CL_DEVICE_IMAGE_PITCH_ALIGNMENT, cl_uint{96});
    EXPECT_ERROR(builder.build(), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "multiple of 384 bytes", "not 1024");
}

TEST_F(Images, NameEachMistakeInTheirBuilder) {
    const auto bytes = Image<std::uint8_t>::builder().queue(queue()).dims(2, 2);
    EXPECT_ERROR(bytes.build(), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "uchar", "channel_type(…)");
    EXPECT_ERROR(pixels(2).channel_type(ChannelType::float32).build(), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                 "rgba float32", "uchar4");
    EXPECT_ERROR(pixels({}).build(), CL_INVALID_IMAGE_SIZE, "dims(…)");
    EXPECT_ERROR(pixels({4, 0}).build(), CL_INVALID_IMAGE_SIZE, "{4, 0}");
    EXPECT_ERROR(pixels({4, 4}).image_type(ImageType::image3d).build(), CL_INVALID_IMAGE_SIZE,
                 "3 dimensions");
    EXPECT_ERROR(pixels(4).image_type(ImageType::image1d_buffer).build(), CL_INVALID_VALUE, "buffer(…)");
    EXPECT_ERROR(pixels({4, 4}).copy_host_slice(Pixels(15)).build(), CL_INVALID_VALUE, "takes 16", "has 15");
    EXPECT_ERROR(pixels({4, 4}).use_host_slice(Pixels(17)).build(), CL_INVALID_VALUE, "takes 16", "has 17");
    EXPECT_ERROR(pixels({4, 4}).row_pitch_bytes(20).use_host_slice(Pixels(19)).build(), CL_INVALID_VALUE,
                 "takes 20", "has 19");
    EXPECT_ERROR(pixels({4, 4}).row_pitch_bytes(12).copy_host_slice(Pixels(16)).build(), CL_INVALID_VALUE,
                 "row pitch of 12", "16");
    EXPECT_ERROR(pixels({4, 4}).row_pitch_bytes(32).build(), CL_INVALID_VALUE, "need a host slice");
    EXPECT_ERROR(pixels(4).fill_val(Uint4(0)).copy_host_slice(Pixels(4)).build(), CL_INVALID_VALUE,
                 "only one");
    EXPECT_ERROR(pixels(4).fill_val(Float4(0)).build(), CL_INVALID_VALUE, "takes Uint4", "given Float4");
}

TEST_F(Images, NameTheLimitThatTheyExceed) {
    const std::size_t widest = device().info(device_info::image2d_max_width);
    EXPECT_ERROR(pixels({widest + 1, 1}).build(), CL_INVALID_IMAGE_SIZE, std::to_string(widest + 1),
                 std::to_string(widest), device().name());
    EXPECT_ERROR(pixels({1U << 31, 1U << 31}).build(), CL_INVALID_IMAGE_SIZE, "larger than");
    const std::size_t layers = device().info(device_info::image_max_array_size) + 1;
    EXPECT_ERROR(pixels({2, 2, layers}).image_type(ImageType::image2d_array).build(), CL_INVALID_IMAGE_SIZE,
                 std::to_string(layers));
}

TEST_F(Images, NameTheFormatsThatTheDeviceHasInstead) {
    const auto formats = context().image_formats(ImageType::image2d, MemFlags::read_only);
    const std::array candidates{ImageFormat{ChannelOrder::rx, ChannelType::unorm_int8},
                                ImageFormat{ChannelOrder::abgr, ChannelType::unorm_int8},
                                ImageFormat{ChannelOrder::srgb, ChannelType::unorm_int8}};
    const auto* const lacking = std::ranges::find_if(
        candidates, [&](const ImageFormat& format) { return std::ranges::count(formats, format) == 0; });
    SKIP_UNLESS(lacking != candidates.end(), "a gap in its formats");
    EXPECT_ERROR(Image<std::uint8_t>::builder().queue(queue()).dims(2, 2).format(*lacking).build(),
                 CL_IMAGE_FORMAT_NOT_SUPPORTED, device().name(), to_string(*lacking), "rgba");
}

TEST_F(Images, AFormatThatCanOnlyBeReadIsNamedAsSuch) {
    const ImageFormat format{ChannelOrder::srgba, ChannelType::unorm_int8};
    const auto is_listed = [&](MemFlags flags) {
        return std::ranges::count(context().image_formats(ImageType::image2d, flags), format) > 0;
    };
    SKIP_UNLESS(is_listed(MemFlags::read_only) && !is_listed(MemFlags::read_write), "read-only sRGBA images");
    auto builder = Image<std::uint8_t>::builder().queue(queue()).dims(2, 2).format(format);
    EXPECT_ERROR(builder.build(), CL_IMAGE_FORMAT_NOT_SUPPORTED, "only with MemFlags::read_only");
    EXPECT_NO_THROW(builder.flags(MemFlags::read_only).build());
}

TEST_F(Images, AreNotMadeFromOtherHandles) {
    const auto image = pixels({2, 2}).build();
    EXPECT_ERROR(Image<float>::retain(image.raw()), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "unsigned_int8",
                 "float");
    EXPECT_ERROR(Buffer<int>::retain(image.raw()), CL_INVALID_MEM_OBJECT, "image2d");
    EXPECT_ERROR(Image<int>::retain(holding(counting(4)).raw()), CL_INVALID_MEM_OBJECT, "buffer");
}

TEST(WithoutImages, TheErrorNamesTheDevice) {
    // A device whose images abort is refused although it claims them.
    const PoseInfo pose(CL_DEVICE_IMAGE_SUPPORT, cl_bool{has_defect("images_abort")});
    EXPECT_ERROR(pixels({2, 2}).build(), CL_INVALID_OPERATION, device().name(), "images");
}

TEST(EmptyImage, TestsFalseAndCannotBeUsed) {
    const Image<float> empty;
    EXPECT_FALSE(empty);
    EXPECT_FALSE(Image<float>::adopt(nullptr));
    EXPECT_EQ(printed(empty), "empty Image");
    EXPECT_ERROR(empty.dims(), CL_INVALID_VALUE, "empty Image");
}

}  // namespace oclpp::test::image_test
