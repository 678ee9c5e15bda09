// A context, queue and buffer made with the C API, for the tests of the test support itself.
#pragma once

#include "support/test.hpp"

namespace oclpp::test {

/// The first device of any platform.
inline cl_device_id first_device(cl_device_type type = CL_DEVICE_TYPE_ALL) {
    cl_platform_id platforms[16] = {};
    clGetPlatformIDs(16, platforms, nullptr);
    cl_device_id device = nullptr;
    for (cl_platform_id platform : platforms)
        if (platform && clGetDeviceIDs(platform, type, 1, &device, nullptr) == CL_SUCCESS) return device;
    return nullptr;
}

struct Raw : Immovable {
    explicit Raw(const cl_context_properties* properties = nullptr)
        : context(clCreateContext(properties, 1, &device, nullptr, nullptr, nullptr)) {}
    ~Raw() {
        clFinish(queue);
        clReleaseMemObject(buffer);
        clReleaseCommandQueue(queue);
        clReleaseContext(context);
    }

    cl_int write(const int& value, cl_bool block, cl_event* event = nullptr) const {
        return clEnqueueWriteBuffer(queue, buffer, block, 0, sizeof value, &value, 0, nullptr, event);
    }
    cl_int read(int& value, const std::vector<cl_event>& wait = {}) const {
        return clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value,
                                   static_cast<cl_uint>(wait.size()), wait.empty() ? nullptr : wait.data(),
                                   nullptr);
    }

    cl_device_id device = first_device();
    cl_context context;
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(int), nullptr, nullptr);
};

}  // namespace oclpp::test
