// A program with an OpenCL target version of its own, or with opencl.hpp, compiles and reaches newer calls.
#ifdef OPENCL_HPP_FIRST
#include <CL/opencl.hpp>
#endif

#include <oclpp/core.hpp>

#ifdef OPENCL_HPP_LAST
#include <CL/opencl.hpp>
#endif

int main() {
    using oclpp::Half;
    namespace core = oclpp::core;
    const auto device = core::get_device_ids(core::default_platform()).front();
    const auto context = core::create_context({}, device);
    const auto buffer = core::create_buffer<Half>(context, oclpp::MemFlags::read_write, 3);
    if (core::supports(device, oclpp::Feature::svm)) {
        core::svm_free(context, core::svm_alloc<int>(context, oclpp::MemFlags::read_write, 1).data());
    }
    return core::get_mem_object_info(buffer, oclpp::mem_info::size) == 6 ? 0 : 1;
}
