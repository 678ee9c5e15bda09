// mandelbrot [WIDTH [FILE]]: streams a picture of the Mandelbrot set out of every device, with a progress
// bar.
#include <oclpp/executor.hpp>

#include <iostream>

#include "arguments.hpp"
#include "picture.hpp"

constexpr auto source = R"(
    kernel void draw(global uchar4* pixels, ulong first, uint width, uint height) {
        uint position = first + get_global_id(0);
        float step = 3.2f / width;
        float2 c = step * (float2)(position % width - 0.7f * width, position / width - 0.5f * height);
        float2 z = 0;
        int count = 0;
        for (; count < 200 && dot(z, z) < 4; ++count) z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;

        uint glow = 255 * count / (count + 12);
        pixels[get_global_id(0)] =
            count == 200 ? (uchar4)(0, 0, 0, 255) : (uchar4)(glow * glow / 255, glow, 96 + glow / 2, 255);
    })";

void show_progress(std::size_t done, std::size_t total) {
    constexpr std::size_t cells = 40;
    const std::size_t filled = cells * done / total;
    std::cout << "\r[" << std::string(filled, '#') << std::string(cells - filled, ' ') << "] "
              << 100 * done / total << '%' << std::flush;
}

int main(int argc, char** argv) try {
    if (argc > 3) throw std::runtime_error("usage: mandelbrot [WIDTH [FILE]]");
    const cl_uint width = argc > 1 ? parse_number(argv[1], "WIDTH", 16, 12'000) : 1600;
    const cl_uint height = width * 3 / 4;
    const std::string path = argc > 2 ? argv[2] : "mandelbrot.png";

    const auto executor = oclpp::Executor::builder().all_devices().build();
    std::vector<oclpp::Uchar4> pixels(std::size_t{width} * height);
    const oclpp::Report report = executor.stream(executor.build_program(source), "draw")
                                     .args(oclpp::out(pixels), oclpp::chunk_offset, width, height)
                                     .on_progress(show_progress)
                                     .run()
                                     .get();
    std::cout << '\n';
    for (const oclpp::Device& device : executor.devices()) {
        std::size_t drawn = 0;
        for (const oclpp::Share& share : report.shares())
            drawn += share.device == device ? share.end - share.begin : 0;
        std::cout << device.name() << " drew " << drawn << " pixels\n";
    }

    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(pixels.data());
    write_png(path,
              {.width = width, .height = height, .channels = 3, .rgba = {bytes, bytes + 4 * pixels.size()}});
    std::cout << "wrote " << path << '\n';
} catch (const std::exception& error) {
    std::cerr << "mandelbrot: " << error.what() << '\n';
    return 1;
}
