// Heat spreads through a plate, on every device at once, and the result is written as a picture.
//   heat [OUT.png [SIDE [STEPS]]]
#include <oclpp/executor.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <string>

#include "arguments.hpp"
#include "picture.hpp"

constexpr auto source = R"(
    // The rim stays cold, and the heaters never cool.
    kernel void diffuse(global const float* from, global const float* heaters, global float* to, uint side) {
        size_t x = get_global_id(0), y = get_global_id(1), i = y * side + x;
        bool on_rim = x == 0 || y == 0 || x + 1 == side || y + 1 == side;
        float mean = on_rim ? 0 : (from[i] + from[i - 1] + from[i + 1] + from[i - side] + from[i + side]) * 0.2f;
        to[i] = fmax(mean, heaters[i]);
    }
    kernel void colour(global const float* heat, global uchar4* pixels) {
        size_t i = get_global_id(0);
        float t = sqrt(heat[i]);
        pixels[i] = convert_uchar4_sat(255 * (float4)(3 * t, 3 * t - 1, 3 * t - 2, 1));
    })";

/// A ring, and a cooler spot off its centre.
std::vector<float> place_heaters(std::size_t side) {
    std::vector<float> heaters(side * side);
    for (std::size_t y = 0; y < side; ++y) {
        for (std::size_t x = 0; x < side; ++x) {
            const double u = double(x) / double(side) - 0.5, v = double(y) / double(side) - 0.5;
            if (std::abs(std::hypot(u, v) - 0.3) < 0.01) heaters[y * side + x] = 1;
            if (std::hypot(u - 0.08, v + 0.05) < 0.04) heaters[y * side + x] = 0.6F;
        }
    }
    return heaters;
}

/// How far `after` is from one step on the host, rim included. It is NaN if any cell is.
float error_of_step(const std::vector<float>& before, const std::vector<float>& after,
                    const std::vector<float>& heaters, std::size_t side) {
    float error = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
        const std::size_t x = i % side, y = i / side;
        const bool on_rim = x == 0 || y == 0 || x + 1 == side || y + 1 == side;
        const float mean =
            on_rim ? 0
                   : (before[i] + before[i - 1] + before[i + 1] + before[i - side] + before[i + side]) / 5;
        const float gap = std::abs(after[i] - std::max(mean, heaters[i]));
        if (std::isnan(gap)) return gap;
        error = std::max(error, gap);
    }
    return error;
}

int main(int argc, char** argv) try {
    const std::string path = argc > 1 ? argv[1] : "heat.png";
    if (argc > 4 || path.starts_with('-')) throw std::runtime_error("usage: heat [OUT.png [SIDE [STEPS]]]");
    const std::size_t side = argc > 2 ? parse_number(argv[2], "SIDE", 3, 10'000) : 96;
    const unsigned steps = argc > 3 ? parse_number(argv[3], "STEPS", 1, 1'000'000) : 40;

    const auto executor = oclpp::Executor::builder().all_devices().build();
    const auto program = executor.build_program(source);
    const std::vector<float> layout = place_heaters(side);
    const auto heaters = executor.create_array(layout);
    auto now = executor.create_array<float>(side * side), before = executor.create_array<float>(side * side);

    // A device gets some rows, and from one step to the next only the rows at their edges move.
    oclpp::Future<oclpp::Report> last;
    for (unsigned step = 0; step < steps; ++step) {
        std::swap(now, before);
        last = executor.task(program, "diffuse")
                   .args(in(split(before).halo(1)), in(split(heaters)), out(split(now)), cl_uint(side))
                   .global_work_size(side, side)
                   .run();
    }

    Picture picture{side, side, 3, std::vector<std::uint8_t>(4 * side * side)};
    const auto pixels = executor.create_array<std::uint8_t>(picture.rgba.size());
    executor.task(program, "colour")
        .args(in(split(now)), out(split(pixels)))
        .global_work_size(side * side)
        .read(pixels, picture.rgba)
        .run()
        .get();
    write_png(path, picture);

    const float error = error_of_step(before.to_vector(), now.to_vector(), layout, side);
    std::cout << "wrote " << path << " after " << steps << " steps\nlast step: rows " << last.get()
              << "\nit differs from the host's by " << error << '\n';
    return error < 1e-5F ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "heat: " << error.what() << '\n';
    return 1;
}
