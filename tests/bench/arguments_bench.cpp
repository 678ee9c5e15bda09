// The cost of giving each launch its own arguments, from one thread and from four that share the kernel.
#include <memory>
#include <mutex>
#include <thread>

#include "peers.hpp"

namespace arguments_bench {
using namespace bench;

constexpr std::size_t len = 4096;
constexpr int launches = 1000;

/// Each launch of a thread takes the other of its two buffers and a new number, so both arguments change.
struct Work {
    explicit Work(int threads) {
        for (int i = 0; i < 2 * threads; ++i) buffers.push_back(pq.create_buffer<float>());
    }

    oclpp::ProQue pq = oclpp::ProQue::builder()
                           .context(context())
                           .src("kernel void add(global float* v, float x) { v[get_global_id(0)] += x; }")
                           .dims(len)
                           .build();
    std::vector<oclpp::Buffer<float>> buffers;
    oclpp::Kernel add = pq.kernel_builder("add").build();
    oclpp::core::Kernel raw_add = oclpp::core::create_kernel(pq.program().as_core(), "add");
};

/// Times `launch(buffer_index, x)`, shared among the threads, up to the end of the last kernel.
Timing launch_from(int threads, const Work& work, auto launch) {
    return timed([&] {
        const auto share = [&](int thread) {
            for (int i = 0; i < launches / threads; ++i) launch(2 * thread + i % 2, float(i));
        };
        std::vector<std::jthread> others;
        for (int thread = 1; thread < threads; ++thread) others.emplace_back(share, thread);
        share(0);
        others.clear();
        work.pq.finish();
    });
}

Timing with_oclpp(int threads, const Work& work) {
    return launch_from(threads, work,
                       [&](int buffer, float x) { work.add.cmd().args(work.buffers[buffer], x).enq(); });
}

Timing with_raw_c(int threads, const Work& work) {
    std::mutex mutex;
    std::vector<cl_mem> buffers;
    for (const auto& buffer : work.buffers) buffers.push_back(buffer.raw());
    cl_kernel add = work.raw_add.raw();
    cl_command_queue queue = work.pq.raw();
    return launch_from(threads, work, [&](int buffer, float x) {
        const std::scoped_lock lock(mutex);
        cl_int status = clSetKernelArg(add, 0, sizeof(cl_mem), static_cast<const void*>(&buffers[buffer]));
        if (status == CL_SUCCESS) status = clSetKernelArg(add, 1, sizeof x, &x);
        if (status == CL_SUCCESS)
            status = clEnqueueNDRangeKernel(queue, add, 1, nullptr, &len, nullptr, 0, nullptr, nullptr);
        if (status != CL_SUCCESS) throw oclpp::Error(status, "a launch in raw C failed");
    });
}

Timing with_opencl_hpp(int threads, const Work& work) {
    std::mutex mutex;
    std::vector<cl::Buffer> buffers;
    for (const auto& buffer : work.buffers) buffers.emplace_back(buffer.raw(), true);
    cl::Kernel add(work.raw_add.raw(), true);
    const cl::CommandQueue queue(work.pq.raw(), true);
    return launch_from(threads, work, [&](int buffer, float x) {
        const std::scoped_lock lock(mutex);
        add.setArg(0, buffers[buffer]);
        add.setArg(1, x);
        queue.enqueueNDRangeKernel(add, cl::NullRange, cl::NDRange(len));
    });
}

Timing with_boost_compute(int threads, const Work& work) {
    std::mutex mutex;
    std::vector<boost::compute::buffer> buffers;
    for (const auto& buffer : work.buffers) buffers.emplace_back(buffer.raw());
    boost::compute::kernel add(work.raw_add.raw());
    boost::compute::command_queue queue(work.pq.raw());
    return launch_from(threads, work, [&](int buffer, float x) {
        const std::scoped_lock lock(mutex);
        add.set_args(buffers[buffer], x);
        queue.enqueue_1d_range_kernel(add, 0, len, 0);
    });
}

Row changed_arguments(int threads) {
    return {.work = "launch with changed arguments, " + std::to_string(threads) +
                    (threads == 1 ? " thread" : " threads"),
            .target = {.against = {"raw C under a mutex"}, .time_at_most = 1.1},
            .operations = launches,
            .repeats = 101,
            .contenders = [=] {
                const auto work = std::make_shared<Work>(threads);
                return std::vector<Contender>{
                    {"oclpp", [=] { return with_oclpp(threads, *work); }},
                    {"raw C under a mutex", [=] { return with_raw_c(threads, *work); }},
                    {"opencl.hpp, likewise", [=] { return with_opencl_hpp(threads, *work); }},
                    {"Boost.Compute, likewise", [=] { return with_boost_compute(threads, *work); }}};
            }};
}

const Register one_thread(changed_arguments(1));
const Register four_threads(changed_arguments(4));

}  // namespace arguments_bench
