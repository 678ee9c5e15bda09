// What the tests of images share. Their pixels are Uchar4, which every driver stores exactly.
#pragma once
#include "memory_support.hpp"

namespace oclpp::test {

using Pixels = std::vector<Uchar4>;

inline ImageBuilder<Uchar4> pixels(const Dims& dims, const Queue& on = queue()) {
    return Image<Uchar4>::builder().queue(on).dims(dims).channel_type(ChannelType::unsigned_int8);
}

class ImageTest : public testing::Test {
protected:
    void SetUp() override { SKIP_UNLESS(device().supports_images(), "images"); }
};

/// A test that runs for each of the six kinds.
class ImageKindTest : public ImageTest, public testing::WithParamInterface<ImageType> {
protected:
    static ImageType type() { return GetParam(); }

    static Dims dims() {
        if (type() == ImageType::image1d || type() == ImageType::image1d_buffer) return 23;
        return type() == ImageType::image2d || type() == ImageType::image1d_array ? Dims(9, 7)
                                                                                  : Dims(7, 5, 4);
    }

    static Image<Uchar4> image_of(const Pixels& values) {
        auto builder = pixels(dims()).image_type(type());
        if (type() == ImageType::image1d_buffer) return builder.buffer(holding(values)).build();
        return builder.copy_host_slice(values).build();
    }

    /// A host array that holds `region` with padding, and its pitches in bytes.
    struct Padded {
        Dims shape;
        std::size_t row_pitch = 0, slice_pitch = 0;
    };

    static Padded pad(Random& random, const Dims& region) {
        const std::size_t width = region[0] + random.between(0, 3), row = width * sizeof(Uchar4);
        if (region.rank() == 1) return {width, row};
        if (region.rank() == 3) {
            const std::size_t height = region[1] + random.between(0, 2);
            return {{width, height, region[2]}, row, height * row};
        }
        if (type() == ImageType::image2d || random.between(0, 2) == 0) return {{width, region[1]}, row};
        // The layers of a 1D array lie a slice apart, with or without a row pitch.
        if (random.between(0, 1) == 0) return {{width, region[1]}, 0, row};
        return {{2 * width, region[1]}, row, 2 * row};
    }
};

inline auto all_image_types() {
    using enum ImageType;
    return testing::Values(image1d, image1d_buffer, image1d_array, image2d, image2d_array, image3d);
}

}  // namespace oclpp::test
