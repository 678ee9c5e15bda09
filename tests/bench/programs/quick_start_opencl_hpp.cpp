// The quick start in opencl.hpp, for the comparison of compile times.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

int main() {
    const cl::Context context(CL_DEVICE_TYPE_DEFAULT);
    const cl::CommandQueue queue(context);
    const cl::Program program(
        context, "kernel void add(global float* v, float x) { v[get_global_id(0)] += x; }", true);
    std::vector<float> host(1 << 20);
    const std::size_t bytes = host.size() * sizeof(float);
    const cl::Buffer buffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, host.data());

    cl::Kernel add(program, "add");
    add.setArg(0, buffer);
    add.setArg(1, 10.0f);
    queue.enqueueNDRangeKernel(add, cl::NullRange, cl::NDRange(host.size()));
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, host.data());
    return host == std::vector<float>(1 << 20, 10.0f) ? 0 : 1;
}
