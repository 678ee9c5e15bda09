// Lists the 2D image formats of the default device, then sends a picture through one of them.
#include <oclpp/oclpp.hpp>

#include <algorithm>
#include <cstdint>
#include <iostream>

int main() try {
    const auto queue = oclpp::Queue::builder().build();
    if (!queue.device().supports_images()) {
        std::cout << "the device lacks images\n";
        return 77;
    }
    const auto formats = queue.context().image_formats(oclpp::ImageType::image2d);
    for (const auto& format : formats)
        std::cout << format << ": " << format.pixel_bytes() << " bytes a pixel\n";

    const oclpp::ImageFormat wanted{.order = oclpp::ChannelOrder::rgba,
                                    .type = oclpp::ChannelType::unorm_int8};
    if (std::ranges::count(formats, wanted) == 0) {
        std::cerr << "the list lacks " << wanted << ", which every device with images must have\n";
        return 1;
    }
    auto image = oclpp::Image<std::uint8_t>::builder()
                     .queue(queue)
                     .channel_order(wanted.order)
                     .channel_type(wanted.type)
                     .dims(2, 1)
                     .build();
    const std::vector<std::uint8_t> red_and_blue{255, 0, 0, 255, 0, 0, 255, 255};
    image.cmd().write(red_and_blue).enq();
    return image.to_vector() == red_and_blue ? 0 : 1;
} catch (const oclpp::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
