// A program with an OpenCL target version of its own, or with opencl.hpp, compiles and reaches newer calls.
#ifdef OPENCL_HPP_FIRST
#include <CL/opencl.hpp>
#endif

// Macros of <X11/X.h>, which <GL/glx.h> includes, and of <complex.h>.
#define Complex 0
#define I _Complex_I

#include <oclpp/oclpp.hpp>

#undef I

#ifdef OPENCL_HPP_LAST
#include <CL/opencl.hpp>
#endif

#include <utility>

int main() {
    using oclpp::Half;
    namespace core = oclpp::core;
    const auto device = core::get_device_ids(core::default_platform()).front();
    const auto context = core::create_context({}, device);
    const auto buffer = core::create_buffer<Half>(context, oclpp::MemFlags::read_write, 3);
    if (core::supports(device, oclpp::Feature::svm)) {
        core::svm_free(context, core::svm_alloc<int>(context, oclpp::MemFlags::read_write, 1).data());
    }
    // g++ prints a note for a function that takes a vector this wide by value.
    const oclpp::Long8 sizes = -~oclpp::Long8(2) * 2 + oclpp::Long8(0);
    return std::cmp_equal(core::get_mem_object_info(buffer, oclpp::mem_info::size), sizes[7]) ? 0 : 1;
}
