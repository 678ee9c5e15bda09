// The cost of launching: alone, with a blocking read, and chained through event lists that only grow.
#include <memory>

#include "peers.hpp"

namespace launch_bench {
using namespace bench;
namespace compute = boost::compute;

constexpr std::size_t len = 4096, bytes = len * sizeof(float);

/// Every contender drives the same queue, kernel and buffer, so that only the wrapper differs.
struct Work {
    oclpp::Queue queue{context()};
    oclpp::Buffer<float> buffer =
        oclpp::Buffer<float>::builder().queue(queue).len(len).fill_val(0.0f).build();
    oclpp::Program program =
        oclpp::Program::builder()
            .src("kernel void add(global float* v, float x) { v[get_global_id(0)] += x; }")
            .build(context());
    oclpp::Kernel add = oclpp::Kernel::builder()
                            .program(program)
                            .name("add")
                            .queue(queue)
                            .global_work_size(len)
                            .args(buffer, 1.0f)
                            .build();
    std::vector<float> host = std::vector<float>(len);
};

// Each of the four has launch(), read(), finish(), and a Chain whose round() launches and reads without
// blocking.
struct Oclpp {
    Work& work;

    void launch() const { work.add.enq(); }
    void read() const { work.buffer.read(work.host).enq(); }
    void finish() const { work.queue.finish(); }

    struct Chain {
        oclpp::EventList launches, reads;

        void round(const Oclpp& with) {
            with.work.add.cmd().ewait(reads).enew(launches).enq();
            with.work.buffer.read(with.work.host).block(false).ewait(launches).enew(reads).enq();
        }
    };
};

struct RawC {
    Work& work;
    cl_command_queue queue = work.queue.raw();
    cl_kernel add = work.add.raw();
    cl_mem buffer = work.buffer.raw();

    void launch() const {
        check(clEnqueueNDRangeKernel(queue, add, 1, nullptr, &len, nullptr, 0, nullptr, nullptr));
    }
    void read() const {
        check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, work.host.data(), 0, nullptr, nullptr));
    }
    void finish() const { check(clFinish(queue)); }

    /// What an expert writes: it waits on the last event only, and keeps no other.
    struct Chain {
        cl_event read = nullptr;

        void round(const RawC& with) {
            cl_event launched = nullptr;
            check(clEnqueueNDRangeKernel(with.queue, with.add, 1, nullptr, &len, nullptr, read ? 1 : 0,
                                         read ? &read : nullptr, &launched));
            if (read) clReleaseEvent(read);
            check(clEnqueueReadBuffer(with.queue, with.buffer, CL_FALSE, 0, bytes, with.work.host.data(), 1,
                                      &launched, &read));
            clReleaseEvent(launched);
        }
        ~Chain() { clReleaseEvent(read); }
    };
};

struct OpenclHpp {
    Work& work;
    cl::CommandQueue queue{work.queue.raw(), true};
    cl::Kernel add{work.add.raw(), true};
    cl::Buffer buffer{work.buffer.raw(), true};

    void launch() const { queue.enqueueNDRangeKernel(add, cl::NullRange, cl::NDRange(len)); }
    void read() const { queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, work.host.data()); }
    void finish() const { queue.finish(); }

    struct Chain {
        std::vector<cl::Event> launches, reads;

        void round(const OpenclHpp& with) {
            with.queue.enqueueNDRangeKernel(with.add, cl::NullRange, cl::NDRange(len), cl::NullRange, &reads,
                                            &launches.emplace_back());
            with.queue.enqueueReadBuffer(with.buffer, CL_FALSE, 0, bytes, with.work.host.data(), &launches,
                                         &reads.emplace_back());
        }
    };
};

struct BoostCompute {
    Work& work;
    compute::command_queue queue{work.queue.raw()};
    compute::kernel add{work.add.raw()};
    compute::buffer buffer{work.buffer.raw()};

    void launch() { queue.enqueue_1d_range_kernel(add, 0, len, 0); }
    void read() { queue.enqueue_read_buffer(buffer, 0, bytes, work.host.data()); }
    void finish() { queue.finish(); }

    struct Chain {
        compute::wait_list launches, reads;

        void round(BoostCompute& with) {
            launches.insert(with.queue.enqueue_1d_range_kernel(with.add, 0, len, 0, reads));
            reads.insert(
                with.queue.enqueue_read_buffer_async(with.buffer, 0, bytes, with.work.host.data(), launches));
        }
    };
};

/// The four contenders, each running `measure` on its own wrapper.
std::vector<Contender> all_four(auto measure) {
    const auto work = std::make_shared<Work>();
    const auto contender = [&](const char* name, auto wrapper) {
        return Contender{name, [work, wrapper, measure]() mutable { return measure(wrapper); }};
    };
    return {contender("oclpp", Oclpp{*work}), contender("raw C", RawC{*work}),
            contender("opencl.hpp", OpenclHpp{*work}), contender("Boost.Compute", BoostCompute{*work})};
}

Row launches(const char* work, int rounds, bool with_read, Target target) {
    const auto measure = [=](auto& wrapper) {
        return timed([&] {
            for (int i = 0; i < rounds; ++i) {
                wrapper.launch();
                if (with_read) wrapper.read();
            }
            wrapper.finish();
        });
    };
    return {.work = work,
            .target = std::move(target),
            .operations = double(rounds),
            .repeats = 101,
            .contenders = [=] { return all_four(measure); }};
}

/// The peers hand the driver both whole lists in every round, which takes quadratic time. One that is still
/// enqueueing after a second stops, and the time for the rounds that it did is a lower bound for all of them.
Row growing_lists(int rounds, int repeats) {
    const auto measure = [=]<class Wrapper>(Wrapper& wrapper) {
        constexpr bool is_peer = std::is_same_v<Wrapper, OpenclHpp> || std::is_same_v<Wrapper, BoostCompute>;
        typename Wrapper::Chain chain;
        const Stopwatch watch;
        int done = 0;
        for (; done < rounds && !(is_peer && watch.seconds() > 1); ++done) chain.round(wrapper);
        wrapper.finish();
        return Timing{.seconds = watch.seconds(), .cut_short = done < rounds};
    };
    const auto contenders = [=] {
        auto four = all_four(measure);
        four[1].name = "raw C, last event only";
        four[2].max_repeats = four[3].max_repeats = 1;
        return four;
    };
    return {.work = "launch and read chained on growing lists, " + std::to_string(rounds) + " rounds",
            .target = {.against = {"raw C, last event only"}, .time_at_most = 1.2},
            .operations = double(rounds),
            .repeats = repeats,
            .contenders = contenders};
}

const Register launch(launches("launch", 1000, false, {.time_at_most = 1.05}));
const Register launch_and_read(launches("launch and blocking read", 100, true, {}));
const Register short_lists(growing_lists(1'000, 101));
const Register long_lists(growing_lists(10'000, 51));

}  // namespace launch_bench
