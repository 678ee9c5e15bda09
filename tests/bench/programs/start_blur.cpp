// start_blur oclpp|opencl.hpp [EXTRA_SOURCE]: builds the blur example's program, launches it once, and prints
// the seconds that took. Both ways get the same context, queue and images, made before the clock starts.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#include <CL/opencl.hpp>
#include <chrono>
#include <iostream>

#include <oclpp/oclpp.hpp>

#include "blur/kernels.hpp"

namespace {

// Small, so that the time is that of starting and not of blurring.
constexpr std::size_t side = 16;

struct Scene {
    oclpp::Queue queue = oclpp::Queue::builder().build();
    oclpp::Sampler sampler = oclpp::Sampler::builder()
                                 .context(queue.context())
                                 .addressing_mode(oclpp::AddressingMode::clamp_to_edge)
                                 .build();
    oclpp::Image<std::uint8_t> src = image();
    oclpp::Image<std::uint8_t> dst = image();

    oclpp::Image<std::uint8_t> image() const {
        return oclpp::Image<std::uint8_t>::builder()
            .queue(queue)
            .channel_type(oclpp::ChannelType::unorm_int8)
            .dims(side, side)
            .build();
    }
};

/// Prints the time since it was made, before the program and kernel are released.
struct Clock {
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    void print() const {
        std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
    }
};

void with_oclpp(const Scene& scene, const std::string& source) {
    const Clock clock;
    const auto program = oclpp::Program::builder().src(source).build(scene.queue.context());
    auto kernel = oclpp::Kernel::builder()
                      .program(program)
                      .name("blur")
                      .queue(scene.queue)
                      .args(scene.sampler, scene.src, scene.dst)
                      .global_work_size(side, side)
                      .build();
    kernel.enq();
    scene.queue.finish();
    clock.print();
}

void with_opencl_hpp(const Scene& scene, const std::string& source) {
    const cl::Context context(scene.queue.context().raw(), true);
    const cl::CommandQueue queue(scene.queue.raw(), true);
    const Clock clock;
    const cl::Program program(context, source, true);
    cl::Kernel kernel(program, "blur");
    kernel.setArg(0, cl::Sampler(scene.sampler.raw(), true));
    kernel.setArg(1, cl::Image2D(scene.src.raw(), true));
    kernel.setArg(2, cl::Image2D(scene.dst.raw(), true));
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(side, side));
    queue.finish();
    clock.print();
}

}  // namespace

int main(int argc, char** argv) try {
    const std::string source = std::string(blur_source) + (argc > 2 ? argv[2] : "");
    (argc > 1 && std::string(argv[1]) == "oclpp" ? with_oclpp : with_opencl_hpp)(Scene(), source);
} catch (const std::exception& error) {
    std::cerr << "start_blur: " << error.what() << '\n';
    return 1;
}
