// A temporary buffer for one launch: taken from a pool, or made and released each time.
#include <memory>

#include "peers.hpp"

namespace pool_bench {
using namespace bench;
namespace compute = boost::compute;

constexpr std::size_t bytes = std::size_t{16} << 20, len = bytes / sizeof(float);
/// The kernel is brief, so that the row shows what the buffer costs.
constexpr std::size_t items = 4096;
constexpr int rounds = 50;

struct Work {
    void from_pool() const {
        const auto temporary = pool.take<float>(len);
        touch.cmd().arg(0, temporary).enq();
        queue.finish();
    }

    void launch_on(cl_mem buffer) const {
        check(clSetKernelArg(c_kernel, 0, sizeof(cl_mem), &buffer));
        check(
            clEnqueueNDRangeKernel(queue.raw(), c_kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
        check(clFinish(queue.raw()));
    }

    void with_c() const {
        cl_int status = CL_SUCCESS;
        cl_mem temporary = clCreateBuffer(context().raw(), CL_MEM_READ_WRITE, bytes, nullptr, &status);
        check(status);
        launch_on(temporary);
        check(clReleaseMemObject(temporary));
    }

    void with_opencl_hpp() {
        const cl::Buffer temporary(hpp_context, CL_MEM_READ_WRITE, bytes);
        hpp_kernel.setArg(0, temporary);
        hpp_queue.enqueueNDRangeKernel(hpp_kernel, cl::NullRange, cl::NDRange(items));
        hpp_queue.finish();
    }

    void with_boost_compute() {
        const compute::buffer temporary(boost_context, bytes);
        boost_kernel.set_arg(0, temporary);
        boost_queue.enqueue_1d_range_kernel(boost_kernel, 0, items, 0);
        boost_queue.finish();
    }

    void reusing() const { launch_on(kept.raw()); }

    oclpp::Queue queue{context()};
    oclpp::BufferPool pool{queue};
    oclpp::Buffer<float> kept = oclpp::Buffer<float>::builder().queue(queue).len(len).build();
    oclpp::Program program = oclpp::Program::builder()
                                 .src("kernel void touch(global float* v) { v[get_global_id(0)] = 1; }")
                                 .build(context());
    oclpp::Kernel touch =
        oclpp::Kernel::builder().program(program).name("touch").queue(queue).global_work_size(items).build();
    cl::Context hpp_context{context().raw(), true};
    cl::CommandQueue hpp_queue{queue.raw(), true};
    cl::Kernel hpp_kernel{cl::Program(program.raw(), true), "touch"};
    cl_kernel c_kernel = hpp_kernel.get();
    compute::context boost_context{context().raw()};
    compute::command_queue boost_queue{queue.raw()};
    compute::kernel boost_kernel{c_kernel};
};

std::vector<Contender> contenders() {
    const auto work = std::make_shared<Work>();
    const auto repeating = [&](std::string name, std::function<void(Work&)> round) {
        return Contender{std::move(name), [work, round = std::move(round)] {
                             return timed([&] {
                                 for (int i = 0; i < rounds; ++i) round(*work);
                             });
                         }};
    };
    return {repeating("oclpp", &Work::from_pool), repeating("raw C", &Work::with_c),
            repeating("opencl.hpp", &Work::with_opencl_hpp),
            repeating("Boost.Compute", &Work::with_boost_compute),
            repeating("raw C, reusing one (limit)", &Work::reusing)};
}

const Register temporary({.work = "a 16 MiB temporary from the pool, with its launch and finish",
                          .target = {.against = {"raw C", "opencl.hpp", "Boost.Compute"},
                                     .speed_at_least = 5},
                          .operations = rounds,
                          .contenders = contenders});

}  // namespace pool_bench
