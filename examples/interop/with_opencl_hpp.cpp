// A program written with opencl.hpp has oclpp build one kernel in its context, and launches that as its own.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#include <CL/opencl.hpp>

#include <oclpp/oclpp.hpp>

#include <iostream>

constexpr auto source = R"(
    kernel void scale(global float* values, float factor, float offset) {
        values[get_global_id(0)] = values[get_global_id(0)] * factor + offset;
    })";

/// Built through oclpp's cache, with `values` and `factor` checked and bound. The kernel outlives the oclpp
/// objects, so the caller must keep `values` alive.
cl::Kernel make_scale(const cl::Context& context, const cl::Buffer& values, float factor) {
    const auto program = oclpp::Program::builder().src(source).build(oclpp::Context::retain(context()));
    const auto kernel = oclpp::Kernel::builder()
                            .program(program)
                            .name("scale")
                            .args(oclpp::Buffer<float>::retain(values()), factor)
                            .build();
    return cl::Kernel(kernel.raw(), true);  // Without `true`, opencl.hpp would take our reference.
}

int main() try {
    const cl::Device device(oclpp::Device::best().raw(), true);
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device);
    std::vector<float> host{1, 2, 3, 4};
    const cl::Buffer values(queue, host.begin(), host.end(), false);

    cl::Kernel scale = make_scale(context, values, 10.0F);
    scale.setArg(2, 0.5F);
    queue.enqueueNDRangeKernel(scale, cl::NullRange, host.size());
    cl::copy(queue, values, host.begin(), host.end());

    if (host != std::vector{10.5F, 20.5F, 30.5F, 40.5F}) throw std::runtime_error("the values are wrong");
    std::cout << "opencl.hpp ran our kernel\n";
} catch (const std::exception& error) {
    std::cerr << "with_opencl_hpp: " << error.what() << '\n';
    return 1;
}
