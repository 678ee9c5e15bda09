// What waiting through a future costs: in latency for a short kernel, and in processor time for a long one.
#include <ctime>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>

#include "peers.hpp"

namespace future_bench {
using namespace bench;

constexpr std::size_t len = 4096;
constexpr int rounds = 100;

struct Work {
    oclpp::Queue queue{context()};
    oclpp::Buffer<float> buffer =
        oclpp::Buffer<float>::builder().queue(queue).len(len).fill_val(0.0f).build();
    oclpp::Program program = oclpp::Program::builder()
                                 .src(R"(
        kernel void add(global float* v) { v[get_global_id(0)] += 1; }
        kernel void grind(global float* v, ulong steps) {
            float x = v[0];
            for (ulong i = 0; i < steps; ++i) x = 1 - x * x / 2;
            v[0] = x;
        })")
                                 .build(context());
    oclpp::Kernel add = kernel("add").global_work_size(len).arg(buffer).build();
    oclpp::Kernel grind = kernel("grind").global_work_size(1).arg(buffer).build();

    oclpp::KernelBuilder kernel(const char* name) const {
        return oclpp::Kernel::builder().program(program).name(name).queue(queue);
    }
};

void launch_and_get(const Work& work) {
    for (int i = 0; i < rounds; ++i) work.add.cmd().enq_async().get();
}

oclpp::Future<void> await_each_launch(const Work& work) {
    for (int i = 0; i < rounds; ++i) co_await work.add.cmd().enq_async();
}

void launch_and_await(const Work& work) { await_each_launch(work).get(); }

void launch_and_finish(const Work& work) {
    cl_command_queue queue = work.queue.raw();
    cl_kernel add = work.add.raw();
    for (int i = 0; i < rounds; ++i) {
        check(clEnqueueNDRangeKernel(queue, add, 1, nullptr, &len, nullptr, 0, nullptr, nullptr));
        check(clFinish(queue));
    }
}

void launch_and_wait_in_opencl_hpp(const Work& work) {
    const cl::CommandQueue queue(work.queue.raw(), true);
    const cl::Kernel add(work.add.raw(), true);
    for (int i = 0; i < rounds; ++i) {
        cl::Event done;
        queue.enqueueNDRangeKernel(add, cl::NullRange, cl::NDRange(len), cl::NullRange, nullptr, &done);
        done.wait();
    }
}

void launch_and_wait_in_boost_compute(const Work& work) {
    boost::compute::command_queue queue(work.queue.raw());
    const boost::compute::kernel add(work.add.raw());
    for (int i = 0; i < rounds; ++i) queue.enqueue_1d_range_kernel(add, 0, len, 0).wait();
}

Row latency(const char* name, void (*ours)(const Work&)) {
    const auto contenders = [ours] {
        const auto work = std::make_shared<Work>();
        const auto contender = [&](const char* who, void (*run)(const Work&)) {
            return Contender{who, [=] { return timed([&] { run(*work); }); }};
        };
        return std::vector{contender("oclpp", ours), contender("raw C, clFinish", launch_and_finish),
                           contender("opencl.hpp, its event", launch_and_wait_in_opencl_hpp),
                           contender("Boost.Compute, its event", launch_and_wait_in_boost_compute)};
    };
    return {.work = name,
            .target = {.against = {"raw C, clFinish"}, .time_at_most = 2},
            .operations = rounds,
            .repeats = 101,
            .contenders = contenders};
}

/// The processor time so far, in seconds, of each thread that the library has named as its own.
std::map<int, double> library_times() {
    std::map<int, double> times;
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
        std::string name;
        if (!(std::ifstream(thread.path() / "comm") >> name) || name != "oclpp") continue;
        // Linux's number for a thread's clock. The times in /proc move in steps of 10 ms.
        const int id = std::stoi(thread.path().filename());
        timespec time{};
        if (clock_gettime(~id * 8 + 6, &time) == 0)
            times[id] = static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
    }
    return times;
}

/// Waits on both of the paths that involve the library's threads: a coroutine's, and a blocked worker's.
oclpp::Future<void> await_grinding(oclpp::Kernel grind, cl_ulong steps) {
    co_await grind.cmd().arg(1, steps / 2).enq_async();
    grind.cmd().arg(1, steps / 2).enq_async().get();
}

std::vector<Contender> idle_contenders() {
    if (!std::filesystem::exists("/proc/self/task")) return {};
    const auto work = std::make_shared<Work>();
    const auto wait_for = [work](cl_ulong steps) {
        return timed([&] { await_grinding(work->grind, steps).get(); });
    };
    wait_for(2);  // some drivers compile at the first launch
    cl_ulong steps = 1 << 16;
    // Some drivers cap their loops, and so have no long kernels.
    while (wait_for(steps).seconds < 0.5) {
        if ((steps *= 2) > cl_ulong{1} << 36) return {};
    }
    const auto processor_time = [=] {
        auto before = library_times();
        wait_for(steps);
        Timing used;
        for (const auto& [id, seconds] : library_times()) used.seconds += seconds - before[id];
        return used;
    };
    return {{"oclpp's threads", processor_time}, {"the wait", [=] { return wait_for(steps); }}};
}

const Register with_get(latency("launch, then get() on its future", launch_and_get));
const Register with_await(latency("launch, then co_await its future", launch_and_await));
const Register idle({.work = "processor time while a future waits for a long kernel",
                     .target = {.against = {"the wait"}, .time_at_most = 0.05},
                     .repeats = 3,
                     .contenders = idle_contenders});

}  // namespace future_bench
