// Reads and writes, from a std::vector and from page-locked memory, at every size.
#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "peers.hpp"

namespace transfer_bench {
using namespace bench;
namespace compute = boost::compute;

constexpr std::size_t kib = 1024, mib = kib * kib, gib = kib * mib;
const std::string page_locked_c = "raw C, page-locked (limit)";

enum class Way : std::uint8_t { write, read };

std::string name_of(Way way) { return way == Way::write ? "write" : "read"; }

/// Every contender drives the same queue and buffer, and moves the same host memory where it can.
struct Work {
    Work(const oclpp::Context& context, Way way, std::size_t bytes, int operations = 1)
        : way(way), bytes(bytes), operations(operations), queue(context) {}

    void with_oclpp(std::span<char> memory) const {
        if (way == Way::write) return buffer.write(memory).enq();
        buffer.read(memory).enq();
    }

    /// A blocking write may return before it is complete. oclpp's does not, so its equal has `finishes`.
    void with_c(char* memory, bool finishes = true) const {
        cl_command_queue raw = queue.raw();
        if (way == Way::read)
            return check(
                clEnqueueReadBuffer(raw, buffer.raw(), CL_TRUE, 0, bytes, memory, 0, nullptr, nullptr));
        check(clEnqueueWriteBuffer(raw, buffer.raw(), CL_TRUE, 0, bytes, memory, 0, nullptr, nullptr));
        if (finishes) check(clFinish(raw));
    }

    void with_opencl_hpp() {
        if (way == Way::write) {
            hpp_queue.enqueueWriteBuffer(hpp_buffer, CL_TRUE, 0, bytes, host.data());
        } else {
            hpp_queue.enqueueReadBuffer(hpp_buffer, CL_TRUE, 0, bytes, host.data());
        }
    }

    void with_boost_compute() {
        if (way == Way::write) {
            boost_queue.enqueue_write_buffer(boost_buffer, 0, bytes, host.data());
        } else {
            boost_queue.enqueue_read_buffer(boost_buffer, 0, bytes, host.data());
        }
    }

    /// A mapped ALLOC_HOST_PTR buffer, which is what C has too. The first call, in a warm-up, makes it.
    std::span<char> page_locked() {
        pinned.resize(bytes, 1);
        return pinned;
    }

    Way way;
    std::size_t bytes;
    int operations;
    oclpp::Queue queue;
    oclpp::Buffer<char> buffer = oclpp::Buffer<char>::builder().queue(queue).len(bytes).fill_val(1).build();
    std::vector<char> host = std::vector<char>(bytes, 1);
    oclpp::PinnedVector<char> pinned{queue};
    cl::CommandQueue hpp_queue{queue.raw(), true};
    cl::Buffer hpp_buffer{buffer.raw(), true};
    compute::command_queue boost_queue{queue.raw()};
    compute::buffer boost_buffer{buffer.raw()};
};

using Method = std::pair<std::string, std::function<void(Work&)>>;

const Method from_vector{"oclpp", [](Work& work) { work.with_oclpp(work.host); }};
const Method from_pinned{"oclpp, PinnedVector", [](Work& work) { work.with_oclpp(work.page_locked()); }};
const Method raw_c{"raw C", [](Work& work) { work.with_c(work.host.data()); }};
const Method unfinished_c{"raw C, without clFinish",
                          [](Work& work) { work.with_c(work.host.data(), false); }};
const Method limit{page_locked_c, [](Work& work) { work.with_c(work.page_locked().data()); }};
const Method opencl_hpp{"opencl.hpp", &Work::with_opencl_hpp};
const Method boost_compute{"Boost.Compute", &Work::with_boost_compute};

bool fits(std::size_t bytes) {
    const oclpp::Device& device = context().devices().front();
    return bytes < device.max_allocation_bytes() && 3 * bytes <= device.global_memory_bytes();
}

/// These rows show a program that has been transferring for a while; the first write has a row of its own.
void run_in() {
    Work work(context(), Way::write, 16 * mib);
    for (int i = 0; i < 16; ++i) work.with_oclpp(work.host);
}

std::vector<Contender> contenders(Way way, std::size_t bytes, int operations,
                                  const std::vector<Method>& methods) {
    if (!fits(bytes)) return {};
    run_in();
    const auto work = std::make_shared<Work>(context(), way, bytes, operations);
    std::vector<Contender> all;
    for (const Method& method : methods) {
        all.push_back({method.first, [work, move = method.second] {
                           const Timing timing = timed([&] {
                               for (int i = 0; i < work->operations; ++i) move(*work);
                           });
                           work->queue.finish();
                           return timing;
                       }});
    }
    return all;
}

std::string readable_size(std::size_t bytes) {
    if (bytes >= gib) return fmt::format("{} GiB", bytes / gib);
    return bytes >= mib ? fmt::format("{} MiB", bytes / mib) : fmt::format("{} KiB", bytes / kib);
}

void add_large_rows(Way way) {
    constexpr std::size_t bytes = 256 * mib;
    Register({.work = fmt::format("{} a 256 MiB std::vector", way == Way::write ? "write of" : "read into"),
              .target = {.against = {opencl_hpp.first, boost_compute.first},
                         .speed_at_least = way == Way::write ? 3.5 : 2},
              .bytes = bytes,
              .repeats = 11,
              .contenders = [=] {
                  return contenders(way, bytes, 1, {from_vector, opencl_hpp, boost_compute, limit});
              }});
    Register({.work = name_of(way) + ", 256 MiB PinnedVector",
              .target = {.against = {page_locked_c}, .speed_at_least = 0.95},
              .bytes = bytes,
              .repeats = 15,
              .contenders = [=] { return contenders(way, bytes, 1, {from_pinned, limit}); }});
}

void add_size_rows(Way way) {
    std::vector methods{from_vector, raw_c, opencl_hpp, boost_compute, limit};
    if (way == Way::write) methods.insert(methods.begin() + 2, unfinished_c);
    for (std::size_t bytes = 4 * kib; bytes <= gib; bytes *= 4) {
        const int operations = static_cast<int>(std::clamp<std::size_t>(16 * mib / bytes, 1, 100));
        Register({.work = fmt::format("{} by size: {}", name_of(way), readable_size(bytes)),
                  .target = {.time_at_most = 1.05},
                  .operations = static_cast<double>(operations),
                  .bytes = static_cast<double>(bytes) * operations,
                  .repeats = static_cast<int>(std::clamp<std::size_t>(2 * gib / bytes, 5, 31)),
                  .plot = name_of(way),
                  .contenders = [=] { return contenders(way, bytes, operations, methods); }});
    }
}

/// 256 MiB is the least that makes staging slots at once, so it is where they are hardest to pay for.
void add_first_write_row() {
    constexpr std::size_t bytes = 256 * mib;
    const auto in_new_context = [](const Method& method) {
        const auto run = [&method] {
            Work work(oclpp::Context(context().devices().front()), Way::write, bytes);
            return timed([&] { method.second(work); });
        };
        return Contender{.name = method.first, .run = run, .max_repeats = 5};
    };
    Register({.work = "write of 256 MiB, the first in its context",
              .target = {.time_at_most = 1.05},
              .bytes = bytes,
              .contenders = [=] {
                  return fits(bytes) ? std::vector{in_new_context(from_vector), in_new_context(raw_c)}
                                     : std::vector<Contender>();
              }});
}

[[maybe_unused]] const bool registered = [] {
    for (const Way way : {Way::write, Way::read}) add_large_rows(way);
    add_first_write_row();
    for (const Way way : {Way::write, Way::read}) add_size_rows(way);
    return true;
}();

}  // namespace transfer_bench
