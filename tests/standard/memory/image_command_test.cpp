// Commands on regions of images.
#include <algorithm>

#include "image_support.hpp"

namespace oclpp::test::image_command_test {

class ImageRegions : public ImageKindTest {
protected:
    /// Runs `command(image, origin, region)` on random regions. It does the same to `model`.
    void check(const auto& command) {
        model = random.values<Uchar4>(dims().len());
        const auto image = image_of(model);
        for (int round = 0; round < 25 && !HasFailure(); ++round) {
            const Dims region = random.region_in(dims()), origin = random.origin_in(dims(), region);
            SCOPED_TRACE(to_string(region) + " at " + to_string(origin));
            command(image, origin, region);
            EXPECT_EQ(image.to_vector(), model);
        }
    }

    Random random;
    Pixels model;
};
INSTANTIATE_TEST_SUITE_P(All, ImageRegions, all_image_types(), testing::PrintToStringParamName());

TEST_P(ImageRegions, AreReadIntoPaddedRows) {
    check([&](const Image<Uchar4>& image, const Dims& origin, const Dims& region) {
        const auto [shape, row, slice] = pad(random, region);
        Pixels host = random.values<Uchar4>(shape.len()), expected = host;
        image.read(host).origin(origin).region(region).row_pitch_bytes(row).slice_pitch_bytes(slice).enq();
        move_box(model, expected, {region, {dims(), origin}, {shape}});
        EXPECT_EQ(host, expected) << "pitches " << row << " and " << slice;
    });
}

TEST_P(ImageRegions, AreWrittenFromPaddedRows) {
    check([&](const Image<Uchar4>& image, const Dims& origin, const Dims& region) {
        const auto [shape, row, slice] = pad(random, region);
        const Pixels host = random.values<Uchar4>(shape.len());
        image.write(host).origin(origin).region(region).row_pitch_bytes(row).slice_pitch_bytes(slice).enq();
        move_box(host, model, {region, {shape}, {dims(), origin}});
    });
}

TEST_P(ImageRegions, AreFilled) {
    check([&](const Image<Uchar4>& image, const Dims& origin, const Dims& region) {
        const Uchar4 color = random.values<Uchar4>(1)[0];
        image.fill(Uint4(color[0], color[1], color[2], color[3])).origin(origin).region(region).enq();
        move_box(Pixels(region.len(), color), model, {region, {region}, {dims(), origin}});
    });
}

TEST_P(ImageRegions, AreCopiedBetweenImages) {
    check([&](const Image<Uchar4>& image, const Dims& origin, const Dims& region) {
        const Pixels source = random.values<Uchar4>(dims().len());
        const Dims from = random.origin_in(dims(), region);
        image_of(source).copy(image).origin(from).region(region).dst_origin(origin).enq();
        move_box(source, model, {region, {dims(), from}, {dims(), origin}});
    });
}

TEST_P(ImageRegions, AreCopiedToAndFromBuffers) {
    if (type() == ImageType::image1d_array) {
        SKIP_ON_DEFECT("array_layer_copies");
    }
    check([&](const Image<Uchar4>& image, const Dims& origin, const Dims& region) {
        const std::size_t offset = random.between(0, 5);
        const auto buffer = holding(Pixels(offset + region.len()));
        Pixels packed(region.len());
        move_box(model, packed, {region, {dims(), origin}, {region}});
        image.cmd().copy_to_buffer(buffer).origin(origin).region(region).dst_offset(offset).enq();
        EXPECT_EQ(buffer.read().offset(offset).enq(), packed);

        const Dims to = random.origin_in(dims(), region);
        buffer.reinterpret<std::uint8_t>()
            .cmd()
            .copy_to_image(image)
            .offset(4 * offset)
            .dst_origin(to)
            .region(region)
            .enq();
        move_box(packed, model, {region, {region}, {dims(), to}});
    });
}

TEST_P(ImageRegions, AreMapped) {
    check([&](const Image<Uchar4>& image, const Dims& origin, const Dims& region) {
        if (type() == ImageType::image1d_array && origin[1] > 0 && has_defect("mapped_layer_ignored")) {
            EXPECT_REFUSED(image.map().origin(origin).enq(), CL_INVALID_OPERATION, "only from layer 0");
            return;
        }
        const auto mapped = image.map().origin(origin).region(region).enq();
        EXPECT_EQ(mapped.region(), region);
        std::size_t i = 0;
        for (const std::size_t index : indices_of(dims(), origin, region)) {
            Uchar4& pixel = mapped(i % region[0], i / region[0] % region[1], i / region[0] / region[1]);
            ASSERT_EQ(pixel, model[index]) << "pixel " << i;
            pixel = model[index] = random.values<Uchar4>(1)[0];
            ++i;
        }
    });
}

using ImageCommands = ImageTest;

TEST_F(ImageCommands, DefaultToTheRestOfTheImage) {
    const Pixels values = Random().values<Uchar4>(6);
    const auto image = pixels({3, 2}).copy_host_slice(values).build();
    EXPECT_EQ(image.cmd().origin({1, 1}).read().enq(), (Pixels{values[4], values[5]}));
    EXPECT_EQ(image.read().region({1, 2}).enq(), (Pixels{values[0], values[3]}));
    EXPECT_TRUE(image.read().origin({3, 0}).enq().empty());
}

TEST_F(ImageCommands, MapChannelsAndRows) {
    const Ints values = counting(24);
    const auto image = Image<int>::builder().queue(queue()).dims(3, 2).copy_host_slice(values).build();
    auto mapped = image.map().read().origin({1, 0}).enq();
    EXPECT_TRUE(std::ranges::equal(mapped(1, 1), counting(4, 20)));
    EXPECT_TRUE(std::ranges::equal(mapped.row(1), counting(8, 16)));
    EXPECT_GE(mapped.row_pitch_bytes(), 32U);
    EXPECT_ERROR(mapped(2, 0), CL_INVALID_VALUE, "pixel (2, 0, 0)", "{2, 2}");
    mapped.unmap().enq();
    EXPECT_ERROR(mapped(0, 0), CL_INVALID_VALUE, "outside");
    queue().finish();
}

TEST_F(ImageCommands, CopyWithinOneImageAndBetweenKinds) {
    const Pixels values = Random().values<Uchar4>(4);
    const auto flat = pixels({2, 2}).copy_host_slice(values).build();
    EXPECT_REFUSED(flat.copy(flat).region({2, 1}).enq(), CL_MEM_COPY_OVERLAP, "overlaps");
    const auto solid = pixels({2, 2, 3}).fill_val(Uint4(0)).build();
    flat.cmd().dst_origin({0, 0, 2}).copy(solid).enq();
    EXPECT_EQ(solid.read().origin({0, 0, 2}).enq(), values);
    flat.copy(flat).region({2, 1}).dst_origin({0, 1}).enq();
    EXPECT_EQ(flat.to_vector(), (Pixels{values[0], values[1], values[0], values[1]}));
}

TEST_F(ImageCommands, CopyFromSvm) {
    SKIP_UNLESS(device().supports_svm(), "SVM");
    const Pixels values = Random().values<Uchar4>(7);
    const auto image = pixels({3, 2}).build();
    holding<Svms>(values).cmd().copy_to_image(image).offset(1).enq();
    EXPECT_EQ(image.to_vector(), Pixels(values.begin() + 1, values.end()));
}

TEST_F(ImageCommands, WithoutBlockingWaitForTheirEvents) {
    SKIP_ON_DEFECT("one_host_thread");
    const auto image = pixels({2, 2}).build();
    const Pixels values = Random().values<Uchar4>(4);
    Pixels seen(4);
    const Event go = Event::user(context());
    Event empty, written, read;
    image.fill(Uint4(0)).region({0, 2}).ewait(go).enew(empty).enq();
    image.write(values).block(false).enew(written).enq();
    image.read(seen).queue(Queue(context())).block(false).ewait(written).enew(read).enq();
    EXPECT_FALSE(read.wait_for(std::chrono::milliseconds(20)));
    EXPECT_FALSE(empty.has_ended());
    go.set_complete();
    read.wait_for();
    EXPECT_EQ(seen, values);
}

TEST_F(ImageCommands, ThatLeaveEitherSideNeverReachTheDriver) {
    const auto image = pixels({4, 4}).build(), small = pixels({2, 2}).build();
    const auto buffer = holding(Pixels(15));
    Pixels host(15), longer(17);
    EXPECT_REFUSED(image.read(host).enq(), CL_INVALID_VALUE, "takes 16 elements", "host range of 15");
    EXPECT_REFUSED(image.write(longer).enq(), CL_INVALID_VALUE, "takes 16 elements", "host range of 17");
    EXPECT_REFUSED(image.read(host).region({4, 3}).row_pitch_bytes(24).enq(), CL_INVALID_VALUE, "takes 16");
    EXPECT_REFUSED(image.read(host).region({4, 2}).row_pitch_bytes(12).enq(), CL_INVALID_VALUE,
                   "pitch of 12");
    EXPECT_REFUSED(image.read(host).region({4, 2}).row_pitch_bytes(18).enq(), CL_INVALID_VALUE,
                   "pitch of 18");
    EXPECT_REFUSED(image.read(host).region({1, 3}).row_pitch_bytes(SIZE_MAX / 2 + 1).enq(), CL_INVALID_VALUE);
    EXPECT_REFUSED(image.fill(Uint4(0)).origin({3, 0}).region({2, 1}).enq(), CL_INVALID_VALUE, "{3, 0}",
                   "{4, 4}");
    EXPECT_REFUSED(image.map().origin({0, SIZE_MAX}).region({1, 2}).enq(), CL_INVALID_VALUE, "dimension 1");
    EXPECT_REFUSED(image.read().region({1, 1, 2}).enq(), CL_INVALID_VALUE, "dimension 2");
    EXPECT_REFUSED(image.copy(small).enq(), CL_INVALID_VALUE, "an image of {2, 2}");
    EXPECT_REFUSED(image.cmd().copy_to_buffer(buffer).enq(), CL_INVALID_VALUE, "a buffer of 15");
    EXPECT_REFUSED(small.cmd().copy_to_buffer(buffer).dst_offset(SIZE_MAX).enq(), CL_INVALID_VALUE,
                   "runs past");
    EXPECT_REFUSED(buffer.cmd().copy_to_image(image).enq(), CL_INVALID_VALUE, "a buffer of 15");
    EXPECT_REFUSED(buffer.cmd().copy_to_image(small).dst_origin({1, 1}).region({2, 1}).enq(),
                   CL_INVALID_VALUE, "an image of {2, 2}");
}

TEST_F(ImageCommands, NameOtherMistakes) {
    const auto image = pixels({2, 2}).build();
    const auto normalized = pixels({2, 2}).channel_type(ChannelType::unorm_int8).build();
    const auto stranger = pixels({2, 2}, Queue(Context(device()))).build();
    EXPECT_REFUSED(image.copy(normalized).enq(), CL_IMAGE_FORMAT_MISMATCH, "unsigned_int8", "unorm_int8");
    EXPECT_REFUSED(normalized.fill(Int4(1)).enq(), CL_INVALID_VALUE, "takes Float4", "given Int4");
    EXPECT_REFUSED(image.copy(stranger).enq(), CL_INVALID_CONTEXT, "the image", "another context");
    EXPECT_REFUSED(image.cmd().dst_origin({1, 1}).read().enq(), CL_INVALID_VALUE, "read takes no dst_origin");
}

}  // namespace oclpp::test::image_command_test
