// Random ranges, rectangles, sub-buffers and image regions, compared with a model on the host.
#include <rapidcheck.h>
#include <algorithm>

#include "rig.hpp"

namespace oclpp::core::regions_test {

using Values = std::vector<int>;

std::size_t pick(std::size_t low, std::size_t high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

/// Where a region lies in a grid of cells, which may have room to spare around it. Pitches count cells.
struct Grid {
    Dims origin;
    std::size_t row = 0;
    std::size_t slice = 0;

    std::size_t at(std::size_t x, std::size_t y, std::size_t z) const {
        const auto [x0, y0, z0] = origin.as_origin();
        return (z0 + z) * slice + (y0 + y) * row + x0 + x;
    }
    /// The fewest cells that hold the region.
    std::size_t end(const Dims& region) const { return at(region[0], region[1] - 1, region[2] - 1); }
};

Grid padded_grid(const Dims& origin, const Dims& region) {
    const auto [x, y, z] = origin.as_origin();
    const std::size_t row = x + region[0] + pick(0, 3);
    return {origin, row, row * (y + region[1] + pick(0, 2))};
}

Grid tight_grid(const Dims& origin, const Dims& extent) { return {origin, extent[0], extent[0] * extent[1]}; }

template <class From, class To>
void copy_model(const From& from, const Grid& from_grid, To& to, const Grid& to_grid, const Dims& region) {
    for (std::size_t i = 0; i < region.len(); ++i) {
        const std::size_t x = i % region[0];
        const std::size_t y = i / region[0] % region[1];
        const std::size_t z = i / region[0] / region[1];
        to[to_grid.at(x, y, z)] = from[from_grid.at(x, y, z)];
    }
}

bool is_refused(const auto& action) {
    const test::CallLog log;
    return test::throws<Error>(action, CL_INVALID_VALUE) && log.count("clEnqueue*") == 0;
}

TEST(Regions, BufferRangesMatchTheModel) {
    EXPECT_TRUE(rc::check([] {
        const auto source = rig::counting(pick(1, 300));
        auto model = rig::counting(pick(1, 300), 1000);
        const auto src = rig::upload(source);
        const auto dst = rig::upload(model);
        const std::size_t len = pick(1, std::min(source.size(), model.size()));
        const std::size_t from = pick(0, source.size() - len);
        const auto part = std::span(source).subspan(from, len);

        const std::size_t copied_to = pick(0, model.size() - len);
        enqueue_copy_buffer(rig::queue(), src, dst, from, copied_to, len);
        std::ranges::copy(part, std::span(model).subspan(copied_to).begin());
        RC_ASSERT(rig::download(dst) == model);

        const std::size_t written_to = pick(0, model.size() - len);
        enqueue_write_buffer(rig::queue(), dst, Block::yes, written_to, part);
        std::ranges::copy(part, std::span(model).subspan(written_to).begin());
        RC_ASSERT(rig::download(dst) == model);

        Values read(len);
        enqueue_read_buffer(rig::queue(), src, Block::yes, from, read);
        RC_ASSERT(std::ranges::equal(read, part));
    }));
}

TEST(Regions, SubBuffersMatchTheModel) {
    const std::size_t step =
        std::max<std::size_t>(get_device_info(rig::device(), device_info::mem_base_addr_align) / 32, 1);
    EXPECT_TRUE(rc::check([step] {
        const std::size_t offset = step * pick(0, 3);
        const std::size_t len = pick(1, 100);
        auto model = rig::counting(offset + len + pick(0, 40));
        const auto parent = rig::upload(model);
        const auto sub = create_sub_buffer(parent, {}, offset, len);
        RC_ASSERT(std::ranges::equal(rig::download(sub), std::span(model).subspan(offset, len)));

        const std::size_t at = pick(0, len - 1);
        const auto written = rig::counting(pick(1, len - at), 5000);
        enqueue_write_buffer(rig::queue(), sub, Block::yes, at, written);
        std::ranges::copy(written, std::span(model).subspan(offset + at).begin());
        RC_ASSERT(rig::download(parent) == model);
        RC_ASSERT(is_refused([&] { create_sub_buffer(parent, {}, offset, model.size() - offset + 1); }));
    }));
}

TEST(Regions, RectanglesMatchTheModel) {
    SKIP_ON_DEFECT("rect_needs_whole_slices");
    EXPECT_TRUE(rc::check([] {
        const Dims region{pick(1, 6), pick(1, 4), pick(1, 3)};
        const auto any_grid = [&] { return padded_grid({pick(0, 3), pick(0, 2), pick(0, 2)}, region); };
        const Grid from = any_grid();
        const Grid to = any_grid();
        // Both sides end with the region's last element, so one element less must be refused.
        const auto source = rig::counting(from.end(region));
        const auto start = rig::counting(to.end(region), 10000);
        auto model = start;
        copy_model(source, from, model, to, region);

        constexpr std::size_t size = sizeof(int);
        const auto& queue = rig::queue();
        const auto read = [&](const Buffer<int>& buffer, std::span<int> host) {
            enqueue_read_buffer_rect(queue, buffer, Block::yes, from.origin, to.origin, region,
                                     from.row * size, from.slice * size, to.row * size, to.slice * size,
                                     host);
        };
        const auto write = [&](std::span<const int> host, const Buffer<int>& buffer) {
            enqueue_write_buffer_rect(queue, buffer, Block::yes, to.origin, from.origin, region,
                                      to.row * size, to.slice * size, from.row * size, from.slice * size,
                                      host);
        };
        const auto copy = [&](const Buffer<int>& src, const Buffer<int>& dst) {
            enqueue_copy_buffer_rect(queue, src, dst, from.origin, to.origin, region, from.row * size,
                                     from.slice * size, to.row * size, to.slice * size);
        };

        const auto src = rig::upload(source);
        auto host = start;
        read(src, host);
        RC_ASSERT(host == model);
        const auto written = rig::upload(start);
        write(source, written);
        RC_ASSERT(rig::download(written) == model);
        const auto copied = rig::upload(start);
        copy(src, copied);
        RC_ASSERT(rig::download(copied) == model);

        RC_ASSERT(is_refused([&] { read(src, std::span(host).subspan(1)); }));
        RC_ASSERT(is_refused([&] { write(std::span(source).subspan(1), written); }));
        if (source.size() == 1 || start.size() == 1) return;
        const auto short_src = create_buffer<int>(rig::context(), {}, source.size() - 1);
        const auto short_dst = create_buffer<int>(rig::context(), {}, start.size() - 1);
        RC_ASSERT(is_refused([&] { read(short_src, host); }));
        RC_ASSERT(is_refused([&] { write(source, short_dst); }));
        RC_ASSERT(is_refused([&] { copy(short_src, copied); }));
        RC_ASSERT(is_refused([&] { copy(src, short_dst); }));
    }));
}

/// An image of random size, whose pixels are four bytes and so one `int`, beside its model.
class ModelledImage {
public:
    explicit ModelledImage(ImageType type) : type_(type) {
        const bool solid = type == ImageType::image3d || type == ImageType::image2d_array;
        extent = {pick(1, 9), type == ImageType::image1d ? 1 : pick(1, 6), solid ? pick(2, 4) : 1};
        region = {pick(1, extent[0]), pick(1, extent[1]), pick(1, extent[2])};
        model = rig::counting(extent.len());
        image = make(model, tight_grid({}, extent));
    }

    /// Another image like this one, from host data.
    Image make(const Values& pixels, const Grid& grid) const {
        const auto [row_pitch, slice_pitch] = pitches(grid);
        const ImageDesc desc{.type = type_,
                             .width = extent[0],
                             .height = extent[1],
                             .depth = extent[2],
                             .array_size = extent[type_ == ImageType::image1d_array ? 1 : 2],
                             .row_pitch = row_pitch,
                             .slice_pitch = slice_pitch};
        return create_image(rig::context(), MemFlags::copy_host_ptr,
                            {ChannelOrder::rgba, ChannelType::unsigned_int8}, desc, pixels);
    }

    /// The row and slice pitch that OpenCL has for `grid`.
    std::pair<std::size_t, std::size_t> pitches(const Grid& grid) const {
        if (type_ == ImageType::image1d_array) return {0, grid.row * sizeof(int)};
        return {grid.row * sizeof(int), extent[2] > 1 ? grid.slice * sizeof(int) : 0};
    }

    /// A random place for the region.
    Grid place() const {
        return tight_grid(
            {pick(0, extent[0] - region[0]), pick(0, extent[1] - region[1]), pick(0, extent[2] - region[2])},
            extent);
    }

    Values pixels_of(const Image& like_this) const {
        Values pixels(extent.len());
        enqueue_read_image(rig::queue(), like_this, Block::yes, {}, extent, 0, 0, pixels);
        return pixels;
    }
    bool matches() const { return pixels_of(image) == model; }

    Dims extent;
    Dims region;
    Values model;
    Image image;

private:
    ImageType type_;
};

class ImageRegions : public testing::TestWithParam<ImageType> {
protected:
    void SetUp() override {
        SKIP_WITHOUT_IMAGES();
        SKIP_BEFORE(1, 2);
    }

    static void check(void (*property)(ModelledImage&)) {
        EXPECT_TRUE(rc::check([&] {
            ModelledImage subject(GetParam());
            property(subject);
        }));
    }
};

TEST_P(ImageRegions, PaddedInitialDataMatchesTheModel) {
    SKIP_ON_DEFECT("initial_pitches_ignored");
    check([](ModelledImage& it) {
        const Grid host = padded_grid({}, it.extent);
        const auto source = rig::counting(host.slice * it.extent[2], 10000);
        copy_model(source, host, it.model, tight_grid({}, it.extent), it.extent);
        RC_ASSERT(it.pixels_of(it.make(source, host)) == it.model);
    });
}

TEST_P(ImageRegions, PaddedReadsAndWritesMatchTheModel) {
    check([](ModelledImage& it) {
        const Grid host = padded_grid({}, it.region);
        const auto pitches = it.pitches(host);
        const Grid from = it.place();
        const auto read = [&](std::span<int> pixels) {
            enqueue_read_image(rig::queue(), it.image, Block::yes, from.origin, it.region, pitches.first,
                               pitches.second, pixels);
        };
        auto pixels = rig::counting(host.end(it.region), 10000);
        auto expected = pixels;
        read(pixels);
        copy_model(it.model, from, expected, host, it.region);
        RC_ASSERT(pixels == expected);
        RC_ASSERT(is_refused([&] { read(std::span(pixels).subspan(1)); }));

        const Grid to = it.place();
        const auto write = [&](std::span<const int> source) {
            enqueue_write_image(rig::queue(), it.image, Block::yes, to.origin, it.region, pitches.first,
                                pitches.second, source);
        };
        pixels = rig::counting(pixels.size(), 20000);
        write(pixels);
        copy_model(pixels, host, it.model, to, it.region);
        RC_ASSERT(it.matches());
        RC_ASSERT(is_refused([&] { write(std::span(pixels).subspan(1)); }));
    });
}

TEST_P(ImageRegions, CopiesMatchTheModel) {
    check([](ModelledImage& it) {
        const auto other_model = rig::counting(it.extent.len(), 10000);
        const auto other = it.make(other_model, tight_grid({}, it.extent));
        const Grid from = it.place();
        const Grid to = it.place();
        enqueue_copy_image(rig::queue(), other, it.image, from.origin, to.origin, it.region);
        copy_model(other_model, from, it.model, to, it.region);
        RC_ASSERT(it.matches());

        const std::size_t dimension = pick(0, 2);
        const Dims outside = to.origin.with(dimension, it.extent[dimension] - it.region[dimension] + 1);
        RC_ASSERT(is_refused(
            [&] { enqueue_copy_image(rig::queue(), other, it.image, from.origin, outside, it.region); }));
        RC_ASSERT(is_refused(
            [&] { enqueue_copy_image(rig::queue(), other, it.image, outside, to.origin, it.region); }));
    });
}

TEST_P(ImageRegions, CopiesThroughABufferMatchTheModel) {
    if (GetParam() == ImageType::image1d_array) {
        SKIP_ON_DEFECT("array_layer_copies");
    }
    check([](ModelledImage& it) {
        const std::size_t offset = pick(0, 5);
        const Grid packed = tight_grid(offset, it.region);
        auto buffer_model = rig::counting(offset + it.region.len(), 10000);
        const auto buffer = rig::upload(buffer_model);
        const Grid from = it.place();
        enqueue_copy_image_to_buffer(rig::queue(), it.image, buffer, from.origin, it.region, offset);
        copy_model(it.model, from, buffer_model, packed, it.region);
        RC_ASSERT(rig::download(buffer) == buffer_model);

        const Grid to = it.place();
        enqueue_copy_buffer_to_image(rig::queue(), buffer, it.image, offset, to.origin, it.region);
        copy_model(buffer_model, packed, it.model, to, it.region);
        RC_ASSERT(it.matches());
        RC_ASSERT(is_refused([&] {
            enqueue_copy_buffer_to_image(rig::queue(), buffer, it.image, offset + 1, to.origin, it.region);
        }));
    });
}

TEST_P(ImageRegions, MappingsMatchTheModel) {
    if (GetParam() == ImageType::image1d_array) {
        SKIP_ON_DEFECT("mapped_layer_ignored");
    }
    check([](ModelledImage& it) {
        const Grid at = it.place();
        const auto mapping = enqueue_map_image(rig::queue(), it.image, Block::yes,
                                               MapFlags::read | MapFlags::write, at.origin, it.region);
        const std::span pixels(reinterpret_cast<int*>(mapping.bytes.data()),
                               mapping.bytes.size() / sizeof(int));
        const std::size_t row_pitch =
            GetParam() == ImageType::image1d_array ? mapping.slice_pitch : mapping.row_pitch;
        const Grid mapped{{}, row_pitch / sizeof(int), mapping.slice_pitch / sizeof(int)};
        const Grid packed = tight_grid({}, it.region);
        RC_ASSERT(pixels.size() == mapped.end(it.region));

        Values seen(it.region.len());
        Values expected(it.region.len());
        copy_model(pixels, mapped, seen, packed, it.region);
        copy_model(it.model, at, expected, packed, it.region);
        const auto written = rig::counting(it.region.len(), 10000);
        copy_model(written, packed, pixels, mapped, it.region);
        copy_model(written, packed, it.model, at, it.region);
        enqueue_unmap_mem_object(rig::queue(), it.image, mapping.bytes.data());
        RC_ASSERT(seen == expected);
        RC_ASSERT(it.matches());
    });
}

INSTANTIATE_TEST_SUITE_P(Each, ImageRegions,
                         testing::Values(ImageType::image1d, ImageType::image1d_array, ImageType::image2d,
                                         ImageType::image2d_array, ImageType::image3d),
                         testing::PrintToStringParamName());

}  // namespace oclpp::core::regions_test
