// blur [IN [OUT]]: blurs a PNG or JPEG on the best device and writes an 8-bit PNG. With no input, it draws
// one. A JPEG has no checksum, so damage inside its data can pass unnoticed; its EXIF orientation is ignored.
#include <oclpp/oclpp.hpp>

#include <chrono>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <optional>

#include "kernels.hpp"
#include "picture.hpp"

namespace {

oclpp::Image<std::uint8_t> make_image(const oclpp::ProQue& pro_que, const Picture& picture,
                                      oclpp::MemFlags flags) {
    return oclpp::Image<std::uint8_t>::builder()
        .queue(pro_que.queue())
        .flags(flags)
        .channel_type(oclpp::ChannelType::unorm_int8)
        .dims(picture.width, picture.height)
        .build();
}

Picture draw(const oclpp::ProQue& pro_que) {
    Picture picture{.width = 512, .height = 384, .channels = 3};
    auto image = make_image(pro_que, picture, oclpp::MemFlags::write_only);
    pro_que.kernel_builder("draw").arg(image).global_work_size(picture.width, picture.height).build().enq();
    picture.rgba = image.to_vector();
    return picture;
}

Picture decode_for(const oclpp::Device& device, const PictureFile& file) {
    file.require_at_most(device.info(oclpp::device_info::image2d_max_width),
                         device.info(oclpp::device_info::image2d_max_height),
                         device.max_allocation_bytes() / 4);
    return file.decode();
}

void print_time(const char* step, const oclpp::Event& event) {
    const std::chrono::duration<double, std::milli> time = event.duration();
    std::cout << step << std::fixed << std::setprecision(3) << time.count() << " ms\n";
}

void blur(const std::optional<PictureFile>& input, const std::string& output) {
    auto pro_que =
        oclpp::ProQue::builder().src(blur_source).queue_properties(oclpp::QueueProperties::profiling).build();
    Picture picture = input ? decode_for(pro_que.device(), *input) : draw(pro_que);

    auto src = make_image(pro_que, picture, oclpp::MemFlags::read_only);
    auto dst = make_image(pro_que, picture, oclpp::MemFlags::write_only);
    auto clamped = oclpp::Sampler::builder()
                       .context(pro_que.context())
                       .addressing_mode(oclpp::AddressingMode::clamp_to_edge)
                       .build();
    auto kernel = pro_que.kernel_builder("blur").args(clamped, src, dst).build();

    oclpp::Event uploaded, blurred, downloaded;
    src.cmd().write(picture.rgba).enew(uploaded).enq();
    kernel.cmd().global_work_size(picture.width, picture.height).enew(blurred).enq();
    dst.cmd().read(picture.rgba).enew(downloaded).enq();
    write_png(output, picture);

    std::cout << "device    " << pro_que.device() << '\n';
    print_time("upload    ", uploaded);
    print_time("kernel    ", blurred);
    print_time("download  ", downloaded);
    std::cout << "wrote     " << output << " (" << picture.width << " x " << picture.height << ")\n";
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> args(argv + 1, argv + argc);
    const bool wants_help = !args.empty() && (args[0] == "-h" || args[0] == "--help");
    if (wants_help || args.size() > 2) {
        (wants_help ? std::cout : std::cerr) << "usage: blur [IN.png|IN.jpg [OUT.png]]\n";
        return wants_help ? 0 : 2;
    }
    blur(args.empty() ? std::nullopt : std::optional(PictureFile(args[0])),
         args.size() > 1 ? args[1] : "blurred.png");
} catch (const std::exception& error) {
    std::cerr << "blur: " << error.what() << '\n';
    return 1;
}
