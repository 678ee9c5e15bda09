// Gigabytes through a light kernel and back: from ordinary memory, and from page-locked memory.
#include <unistd.h>

#include <atomic>
#include <bit>
#include <cstring>
#include <future>
#include <memory>
#include <thread>

#include <fmt/core.h>

#include <oclpp/executor.hpp>

#include "peers.hpp"

namespace stream_bench {
using namespace bench;
namespace compute = boost::compute;

constexpr std::size_t mib = std::size_t{1} << 20U, full_bytes = 4096 * mib;

/// The peers need it all in one buffer. A CPU device keeps that in host memory too, and is slow besides.
std::size_t stream_bytes() {
    const auto host = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE));
    const oclpp::Device& device = context().devices().front();
    return std::bit_floor(
        std::min<std::uint64_t>({full_bytes, host / (device.shares_host_memory() ? 64 : 8),
                                 device.max_allocation_bytes(), device.global_memory_bytes() / 4}));
}

void fit_to_machine(Row& row) {
    row.bytes = 2.0 * static_cast<double>(stream_bytes());
    if (stream_bytes() < full_bytes)
        row.work += fmt::format(" (cut to {} MiB for this machine)", stream_bytes() / mib);
}

/// All contenders work in one context, with one program.
struct Work {
    oclpp::Executor executor = oclpp::Executor::builder().devices(context().devices()).build();
    oclpp::ExecutorProgram program =
        executor.build_program("kernel void bump(global uint* v) { v[get_global_id(0)] += 1; }");
    std::size_t bytes = stream_bytes(), len = bytes / sizeof(cl_uint);

    oclpp::Buffer<cl_uint> buffer(std::size_t items) const {
        return oclpp::Buffer<cl_uint>::builder().queue(executor.queue()).len(items).fill_val(0).build();
    }
};

/// What raw C needs to work on one piece while others are under way. The library only makes the objects.
struct Lane {
    Lane(const Work& work, std::size_t len)
        : len(len),
          queue(work.executor.context()),
          buffer(work.buffer(len)),
          kernel(oclpp::Kernel::builder()
                     .program(work.program.for_device(work.executor.devices().front()))
                     .name("bump")
                     .arg(buffer)
                     .build()) {}

    void write(const cl_uint* host) const {
        check(clEnqueueWriteBuffer(queue.raw(), buffer.raw(), CL_FALSE, 0, len * sizeof(cl_uint), host, 0,
                                   nullptr, nullptr));
    }
    void read(cl_uint* host) const {
        check(clEnqueueReadBuffer(queue.raw(), buffer.raw(), CL_FALSE, 0, len * sizeof(cl_uint), host, 0,
                                  nullptr, nullptr));
    }
    void pass(cl_uint* host) const {
        write(host);
        check(clEnqueueNDRangeKernel(queue.raw(), kernel.raw(), 1, nullptr, &len, nullptr, 0, nullptr,
                                     nullptr));
        read(host);
        flush();
    }
    void flush() const { check(clFlush(queue.raw())); }
    void finish() const { check(clFinish(queue.raw())); }

    std::size_t len;
    oclpp::Queue queue;
    oclpp::Buffer<cl_uint> buffer;
    oclpp::Kernel kernel;
};

/// Times `pass`, and checks at places all over `host` that it added 1.
template <class Host, class Pass>
Contender checked(const std::string& name, std::shared_ptr<Host> host, Pass pass, int max_repeats = 0) {
    const auto run = [=] {
        constexpr std::size_t stride = 100'003;
        for (std::size_t i = 0; i < host->size(); i += stride) (*host)[i] = static_cast<cl_uint>(i);
        const Timing timing = timed([&] { pass(*host); });
        for (std::size_t i = 0; i < host->size(); i += stride)
            if ((*host)[i] != static_cast<cl_uint>(i + 1))
                throw std::runtime_error(name + " gave a wrong result");
        return timing;
    };
    return {name, run, max_repeats};
}

auto streamed(const Work& work) {
    return [work](auto& host) {
        work.executor.stream(work.program, "bump").arg(oclpp::inout(host)).run().get();
    };
}

/// Each thread copies pieces through a page-locked slot of its own.
auto staged_by_hand(const Work& work) {
    constexpr std::size_t piece = 4 * mib / sizeof(cl_uint);
    using Staged = std::pair<Lane, oclpp::PinnedVector<cl_uint>>;
    const auto lanes = std::make_shared<std::vector<Staged>>();
    for (unsigned i = 0; i < std::clamp(std::thread::hardware_concurrency(), 2U, 16U); ++i)
        lanes->emplace_back(Lane(work, piece), oclpp::PinnedVector<cl_uint>(piece, work.executor.queue()));
    return [lanes](std::vector<cl_uint>& host) {
        std::atomic<std::size_t> next = 0;
        const auto drive = [&](Staged& staged) {
            auto& [lane, slot] = staged;
            for (std::size_t at = 0; (at = next.fetch_add(piece)) < host.size();) {
                std::memcpy(slot.data(), &host[at], piece * sizeof(cl_uint));
                lane.pass(slot.data());
                lane.finish();
                std::memcpy(&host[at], slot.data(), piece * sizeof(cl_uint));
            }
        };
        std::vector<std::future<void>> threads;
        for (Staged& staged : *lanes)
            threads.push_back(std::async(std::launch::async, drive, std::ref(staged)));
        for (auto& thread : threads) thread.get();
    };
}

std::vector<Contender> from_vector() {
    const Work work;
    const auto host = std::make_shared<std::vector<cl_uint>>(work.len);
    const Lane whole(work, work.len);
    const auto opencl_hpp = [whole](std::vector<cl_uint>& values) {
        const cl::CommandQueue queue(whole.queue.raw(), true);
        const cl::Buffer buffer(whole.buffer.raw(), true);
        queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(cl_uint), values.data());
        queue.enqueueNDRangeKernel(cl::Kernel(whole.kernel.raw(), true), cl::NullRange,
                                   cl::NDRange(values.size()));
        queue.enqueueReadBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(cl_uint), values.data());
    };
    const auto boost_compute = [whole](std::vector<cl_uint>& values) {
        compute::command_queue queue(whole.queue.raw());
        const compute::buffer buffer(whole.buffer.raw());
        queue.enqueue_write_buffer(buffer, 0, values.size() * sizeof(cl_uint), values.data());
        queue.enqueue_1d_range_kernel(compute::kernel(whole.kernel.raw()), 0, values.size(), 0);
        queue.enqueue_read_buffer(buffer, 0, values.size() * sizeof(cl_uint), values.data());
    };
    opencl_hpp(*host);  // One warm-up serves both peers, which share their objects.
    return {checked("oclpp", host, streamed(work)), checked("opencl.hpp", host, opencl_hpp, 3),
            checked("Boost.Compute", host, boost_compute, 3),
            checked("hand-tuned C", host, staged_by_hand(work))};
}

std::vector<Contender> from_pinned() {
    const Work work;
    const auto host = std::make_shared<oclpp::PinnedVector<cl_uint>>(work.len, work.executor.queue());
    const std::size_t piece = std::min(32 * mib, work.bytes / 8) / sizeof(cl_uint);
    const std::vector<Lane> lanes{{work, piece}, {work, piece}, {work, piece}, {work, piece}};
    const auto by_hand = [lanes, piece](oclpp::PinnedVector<cl_uint>& values) {
        for (std::size_t at = 0; at < values.size(); at += piece)
            lanes[at / piece % lanes.size()].pass(&values[at]);
        for (const Lane& lane : lanes) lane.finish();
    };
    // One half goes up while the other comes down, and then the reverse: the same bytes, and no kernel.
    const auto link = [host, up = Lane(work, work.len / 2), down = Lane(work, work.len / 2)] {
        return timed([&] {
            for (const std::size_t from : {std::size_t{0}, up.len}) {
                up.write(host->data() + from);
                up.flush();
                down.read(host->data() + (up.len - from));
                down.finish();
                up.finish();
            }
        });
    };
    return {checked("oclpp", host, streamed(work)),
            checked("hand-tuned C", host, by_hand),
            {"the link, both ways at once", link}};
}

const Register vector_row({.work = "stream of 4 GiB through a light kernel, from std::vector",
                           .target = {.against = {"opencl.hpp", "Boost.Compute"}, .speed_at_least = 3},
                           .repeats = 7,
                           .fit = fit_to_machine,
                           .contenders = from_vector});

const Register pinned_row({.work = "stream of 4 GiB through a light kernel, from PinnedVector",
                           .target = {.against = {"the link, both ways at once"}, .speed_at_least = 0.85},
                           .repeats = 15,
                           .fit = fit_to_machine,
                           .contenders = from_pinned});

}  // namespace stream_bench
