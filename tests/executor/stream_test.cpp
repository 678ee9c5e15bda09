// Streams on real devices: results against the host, order, bounds, refusals and failures.
#include <oclpp/executor.hpp>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "executor/steady.hpp"
#include "support/test.hpp"
#include "transfer/staging_policy.hpp"

namespace stream_test {
using namespace oclpp;
using Words = std::vector<cl_uint>;
using Longs = std::vector<cl_ulong>;

constexpr auto source = R"(
    kernel void bump(global uint* v, uint x) { v[get_global_id(0)] += x; }
    kernel void twice(global const uint* from, global uint* to) { to[get_global_id(0)] = 2 * from[get_global_id(0)]; }
    kernel void blend(global const uchar* a, global ulong* b, global uint* c, global const uint* table, ulong first) {
        size_t i = get_global_id(0);
        b[i] = (first + i) * 1000 + c[i];
        c[i] += table[a[i]];
    }
    kernel void group_sums(global const uint* v, global uint* sums, local uint* tile) {
        tile[get_local_id(0)] = v[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0) sums[get_group_id(0)] += tile[0] + tile[1] + tile[2] + tile[3];
    }
    kernel void first_item(global const uint* v, global uint* first) { if (get_global_id(0) == 0) *first = v[0]; }
    kernel void narrow(global uint* v, uchar first) { v[get_global_id(0)] = first; }
    kernel void wide(global uint16* v) { v[get_global_id(0)] += 1; }
    typedef uint4 quad;
    kernel void wide_by_typedef(global quad* v) { v[get_global_id(0)] += 1; }
)";

Words counting(std::size_t len, cl_uint first = 0) {
    Words values(len);
    std::iota(values.begin(), values.end(), first);
    return values;
}

/// A device that is listed twice has two memories, so every driver can run a stream on several.
ExecutorBuilder on_devices(std::size_t count) {
    const std::vector<Device> all = Device::list();
    std::vector<Device> devices;
    for (std::size_t index = 0; index < count; ++index) devices.push_back(all.at(index % all.size()));
    return Executor::builder().devices(devices);
}

struct Rig {
    explicit Rig(const ExecutorBuilder& builder = on_devices(1)) : executor(builder.build()) {}

    /// With one shape of work-group, since PoCL compiles each anew.
    Stream stream(std::string_view kernel) const {
        return executor.stream(program, kernel).local_work_size(4);
    }
    bool knows_signatures() const {
        const Parameter first = program.for_device(executor.devices()[0]).signature("twice").parameters[0];
        return first.is_const && !first.type_name.empty();
    }

    Executor executor;
    ExecutorProgram program = executor.build_program(source);
};

void expect_tiling(const Report& report, std::size_t len, std::size_t chunk) {
    std::size_t next = 0;
    for (const Share& share : report.shares()) {
        EXPECT_EQ(share.begin, std::exchange(next, share.end));
        EXPECT_EQ(share.begin % chunk, 0U);
    }
    EXPECT_EQ(next, len);
}

TEST(Stream, GivesWhatTheHostGives) {
    std::mt19937 random(1);
    for (const std::size_t devices : {1, 3}) {
        const Rig rig(on_devices(devices));
        for (int round = 0; round < 20; ++round) {
            const std::size_t len = 4 * (random() % 300), chunk = 4 * (1 + random() % 90);
            SCOPED_TRACE(testing::Message()
                         << devices << " devices, " << len << " items in chunks of " << chunk);
            std::vector<cl_uchar> a(len);
            Words c(len), table(256);
            std::ranges::generate(a, [&] { return static_cast<cl_uchar>(random()); });
            for (Words* words : {&c, &table})
                std::ranges::generate(*words, [&] { return static_cast<cl_uint>(random()); });
            Longs b(len), expected_b(len);
            Words expected_c(len);
            for (std::size_t i = 0; i < len; ++i) {
                expected_b[i] = i * 1000 + c[i];
                expected_c[i] = c[i] + table[a[i]];
            }

            const auto array = rig.executor.create_array(table);
            Stream stream = rig.stream("blend").args(in(a), out(b), inout(c), in(array), chunk_offset);
            const bool is_fixed = round % 4 != 0;
            if (is_fixed) stream.chunk_len(chunk);
            const Report report = stream.run().get();
            EXPECT_EQ(b, expected_b);
            EXPECT_EQ(c, expected_c);
            expect_tiling(report, len, is_fixed ? chunk : 4);
            if (devices == 1) {
                EXPECT_EQ(report.bytes_moved(), len == 0 ? 0 : len * (1 + 8 + 4 + 4) + 256 * 4);
            }
        }
    }
}

TEST(Stream, CutsAnyLengthByDefaultOnEveryDevice) {
    SKIP_ON_DEFECT("slow_kernels");
    const Rig rig(on_devices(2));
    test::pretend_equal_devices(rig.executor);
    Words values = counting((1U << 20U) + 1);
    const Report report = rig.executor.stream(rig.program, "bump").args(inout(values), 5).run().get();
    EXPECT_TRUE(values == counting(values.size(), 5));
    expect_tiling(report, values.size(), 1);
    EXPECT_GT(report.shares().size(), 1U);
    EXPECT_EQ(report.why_not_split(), "");
}

TEST(Stream, SkipsADeviceOfWeightZero) {
    const Rig rig(on_devices(2).balance({0, 1}));
    Words values = counting(400);
    const Report report = rig.stream("bump").args(inout(values), 1).chunk_len(8).run().get();
    EXPECT_EQ(values, counting(400, 1));
    ASSERT_EQ(report.shares().size(), 1U);
    EXPECT_EQ(report.shares()[0].device, rig.executor.devices()[1]);
}

TEST(Stream, ReducesEachChunkApartAndCombinesInOrder) {
    const Rig rig(on_devices(3));
    const Words values = counting(404);
    const auto sums = rig.executor.create_array(Words{9, 9});
    rig.stream("group_sums")
        .args(in(values), reduce(sums, 0U, std::plus<>()), local<cl_uint>(4))
        .chunk_len(8)
        .run();
    Words expected(2);
    for (const cl_uint value : values) expected[value / 4 % 2] += value;
    EXPECT_EQ(sums.to_vector(), expected);

    const auto hash = rig.executor.create_array<cl_uint>(1);
    const auto mix = [](cl_uint total, cl_uint next) { return 31 * total + next; };
    rig.stream("first_item").args(in(values), reduce(hash, 0U, mix)).chunk_len(4).run();
    cl_uint in_order = 0;
    for (cl_uint first = 0; first < values.size(); first += 4) in_order = mix(in_order, first);
    EXPECT_EQ(hash.to_vector(), Words{in_order});
}

TEST(Stream, OfNothingLaunchesNothingAndReducesToTheIdentity) {
    const Rig rig;
    const auto total = rig.executor.create_array(Words{1});
    const test::CallLog log;
    const Report report =
        rig.stream("first_item").args(in(Words()), reduce(total, 7U, std::plus<>())).run().get();
    EXPECT_TRUE(report.shares().empty());
    EXPECT_EQ(log.count("clEnqueue*"), 0U);
    EXPECT_EQ(total.to_vector(), Words{7});
}

TEST(Stream, TakesItsTurnAmongTasksAndStreams) {
    const Rig rig(on_devices(2));
    const auto table = rig.executor.create_array<cl_uint>(256);
    const auto bump_table = [&](cl_uint x) {
        return rig.executor.task(rig.program, "bump").args(table, x).global_work_size(256).local_work_size(4);
    };
    const Event gate = Event::user(rig.executor.context());
    Words c(80);
    Longs b(80);
    bump_table(3).ewait(gate).run();
    auto first = rig.stream("blend")
                     .args(in(std::vector<cl_uchar>(80, 1)), out(b), inout(c), in(table), chunk_offset)
                     .chunk_len(8)
                     .run();
    auto second = rig.stream("twice").args(in(c), out(c)).chunk_len(12).run();
    bump_table(100).run();
    EXPECT_FALSE(second.is_ready());
    gate.set_complete();
    rig.executor.finish();
    EXPECT_EQ(c, Words(80, 6));
    EXPECT_EQ(table.to_vector(), Words(256, 103));
}

TEST(Stream, ReportsProgressAndTimesAndRunsAgain) {
    const Rig rig(on_devices(1).profiling(true));
    Words values = counting(100);
    std::vector<std::size_t> steps;
    const Stream stream = rig.stream("bump")
                              .args(inout(values), 1)
                              .chunk_len(20)
                              .on_progress([&](std::size_t done, std::size_t total) {
                                  EXPECT_EQ(total, 100U);
                                  steps.push_back(done);
                              });
    stream.run();  // Dropping the future waits.
    EXPECT_EQ(steps, (std::vector<std::size_t>{20, 40, 60, 80, 100}));
    const Report report = stream.run().get();
    EXPECT_EQ(values, counting(100, 2));
    EXPECT_GT(report.read_time().count(), 0);
    EXPECT_GT(report.kernel_time().count(), 0);
}

TEST(Stream, OnAGpuKeepsToFourQueuesAndTheirBuffers) {
    test::wait_for_fresh_devices();
    const test::PoseGpu gpu;
    const Rig rig;
    const Words from = counting(4000);
    Words to(4000);
    const test::CallLog log;
    rig.stream("twice").args(in(from), out(to)).chunk_len(40).run().get();
    EXPECT_EQ(to.back(), 2 * from.back());
    EXPECT_EQ(log.count("clCreateBuffer"), 8U);
    for (const test::Call& call : log.calls("clCreateBuffer")) EXPECT_EQ(call.bytes, 40 * sizeof(cl_uint));
    std::set<cl_command_queue> queues;
    for (const test::Call& call : log.calls("clEnqueueNDRangeKernel")) queues.insert(call.queue);
    EXPECT_EQ(queues.size(), 4U);
    EXPECT_EQ(log.count("clEnqueueWriteBuffer"), 100U);
    EXPECT_EQ(log.count("clEnqueueReadBuffer"), 100U);
}

TEST(Stream, PassesMoreThanTheDeviceHoldsHoweverManyWait) {
    constexpr cl_ulong memory = 16384;
    test::wait_for_fresh_devices();
    const test::PoseGpu gpu;
    const test::PoseInfo size(CL_DEVICE_GLOBAL_MEM_SIZE, memory),
        largest(CL_DEVICE_MAX_MEM_ALLOC_SIZE, memory / 4);
    const Rig rig;
    Words values = counting(memory);
    const std::size_t buffers_before = test::live_count(test::Kind::memory);
    std::size_t most_buffers = 0;
    const Stream stream =
        rig.stream("bump").args(inout(values), 1).on_progress([&](std::size_t, std::size_t) {
            most_buffers = std::max(most_buffers, test::live_count(test::Kind::memory) - buffers_before);
        });
    const test::CallLog log;
    when_all(stream.run(), stream.run(), stream.run()).get();
    EXPECT_TRUE(values == counting(memory, 3));
    ASSERT_GT(most_buffers, 0U);
    for (const test::Call& call : log.calls("clCreateBuffer"))
        EXPECT_LE(most_buffers * call.bytes, memory / 2);
    EXPECT_ERROR(Stream(stream).chunk_len(2048).run(), CL_INVALID_VALUE, "a chunk of 8192 bytes", "4096");
}

TEST(Stream, StagesLargeRangesInBoundedMemory) {
    SKIP_ON_DEFECT("slow_kernels");
    // As on a host with cores to spare, which has already moved enough to repay the slots.
    const struct EagerStaging {
        EagerStaging() { internal::staging_policy() = {.threads = 4, .payback_bytes = 0}; }
        ~EagerStaging() { internal::staging_policy() = {}; }
    } staging;
    test::wait_for_fresh_devices();
    const test::PoseGpu gpu;
    const Rig rig;
    constexpr std::size_t bytes = std::size_t{160} << 20U, stride = 1009;
    std::vector<cl_uint16> values(bytes / sizeof(cl_uint16));
    for (std::size_t i = 0; i < values.size(); i += stride) values[i].s[7] = static_cast<cl_uint>(i);
    const test::CallLog log;
    rig.executor.stream(rig.program, "wide").arg(inout(values)).run().get();
    for (std::size_t i = 0; i < values.size(); i += stride) ASSERT_EQ(values[i].s[7], i + 1);
    std::size_t on_device = 0, page_locked = 0;
    for (const test::Call& call : log.calls("clCreateBuffer"))
        ((call.args[1] & CL_MEM_ALLOC_HOST_PTR) != 0 ? page_locked : on_device) += call.bytes;
    EXPECT_LE(on_device, bytes / 4);
    EXPECT_GT(page_locked, 0U);
    EXPECT_LE(page_locked, std::size_t{128} << 20U);
}

TEST(Stream, RefusesWhatCannotHoldBeforeAnythingRuns) {
    const Rig rig;
    Words eight(8), twelve(12), many(1000);
    const auto array = rig.executor.create_array<cl_uint>(8);
    const auto buffer = Buffer<cl_uint>::builder().queue(rig.executor.queue()).len(8).build();
    const auto twice = [&] { return rig.stream("twice"); };
    const auto bump = [&] { return rig.stream("bump").args(inout(eight), 1); };
    const std::span window(twelve);
    const Rig other;
    const Stream by_typedef = rig.stream("wide_by_typedef");  // Resolving the typedef runs a kernel.
    const test::CallLog log;

    EXPECT_ERROR(twice().args(in(eight), out(twelve)).run(), CL_INVALID_VALUE, "8 and 12 elements");
    EXPECT_ERROR(twice().args(in(window.first(8)), out(window.last(8))).run(), CL_INVALID_VALUE, "overlap");
    EXPECT_ERROR(twice().args(in(eight)).run(), CL_INVALID_KERNEL_ARGS, "not set");
    EXPECT_ERROR(twice().args(in(eight), array), CL_INVALID_VALUE, "argument 1", "reduce()");
    EXPECT_ERROR(twice().args(split(array)), CL_INVALID_VALUE, "split");
    EXPECT_ERROR(twice().args(buffer), CL_INVALID_ARG_VALUE, "Array");
    EXPECT_ERROR(twice().args(in(array), reduce(array, 0U, std::plus<>())).run(), CL_INVALID_VALUE,
                 "same array");
    EXPECT_ERROR(twice().args(in(array), in(array)).run(), CL_INVALID_VALUE, "needs a host range");
    EXPECT_ERROR(twice().args(in(other.executor.create_array<cl_uint>(8))), CL_INVALID_CONTEXT,
                 "another executor");
    EXPECT_ERROR(rig.executor.stream(other.program, "bump"), CL_INVALID_CONTEXT, "another executor");
    EXPECT_ERROR(bump().chunk_len(0).run(), CL_INVALID_VALUE, "chunk_len");
    EXPECT_ERROR(bump().chunk_len(6).run(), CL_INVALID_WORK_GROUP_SIZE, "does not divide chunk_len 6");
    EXPECT_ERROR(bump().local_work_size(3).run(), CL_INVALID_WORK_GROUP_SIZE, "length 8");
    EXPECT_ERROR(bump().local_work_size(0).run(), CL_INVALID_WORK_GROUP_SIZE, "at least 1");
    if (rig.knows_signatures()) {
        EXPECT_ERROR(twice().args(out(eight)), CL_INVALID_VALUE, "'from' cannot be written");
        EXPECT_ERROR(twice().args(in(std::vector<float>(8))), CL_INVALID_ARG_VALUE, "float");
        EXPECT_ERROR(rig.stream("wide").args(inout(eight)), CL_INVALID_VALUE, "points to vectors");
        EXPECT_ERROR(Stream(by_typedef).args(inout(eight)), CL_INVALID_VALUE, "points to vectors");
        EXPECT_ERROR(rig.stream("narrow").args(out(many), chunk_offset).chunk_len(100).run(),
                     CL_INVALID_ARG_VALUE, "900");
    }
    EXPECT_EQ(log.count("clEnqueue*"), 0U);
}

static_assert(!std::convertible_to<Words&, detail::StreamArg>, "a range needs a direction");
static_assert(!std::convertible_to<Out<Words>, detail::StreamArg>, "results would be lost with a temporary");
static_assert(!std::convertible_to<InOut<const Words&>, detail::StreamArg>);
// These hold an address or nothing, and must not pass for a struct's value.
static_assert(!std::convertible_to<In<Int2&>, detail::StreamArg>);
static_assert(!std::convertible_to<In<Words&>, detail::TaskArg>);
static_assert(!std::convertible_to<InOut<Array<int>&>, detail::TaskArg>);
static_assert(!std::convertible_to<ChunkOffset, detail::TaskArg>);
static_assert(!std::convertible_to<In<Buffer<int>&>, KernelArg>);

/// The range is freed as soon as the future has failed, and nothing may be enqueued after that.
template <class Fault>
void expect_clean_failure(const Rig& rig, std::string_view function, std::size_t nth) {
    SCOPED_TRACE(function);
    auto values = std::make_unique<Words>(4000);
    const Stream stream = rig.stream("bump").args(inout(*values), 1).chunk_len(4);
    test::CallLog log;
    {
        const Fault fault(function, CL_OUT_OF_RESOURCES, nth);
        auto future = stream.run();
        EXPECT_ERROR(future.get(), CL_OUT_OF_RESOURCES, "stream of kernel 'bump'", "items ");
        EXPECT_LT(std::ranges::count(*values, 1U), 4000);
        log.clear();
        values.reset();
    }
    Words later = counting(8);
    rig.stream("bump").args(inout(later), 1).run().get();
    EXPECT_EQ(later, counting(8, 1));
    EXPECT_EQ(log.count("clEnqueue*"), 3U);
}

TEST(Stream, FailsOnlyOnceNothingTouchesItsRanges) {
    test::wait_for_fresh_devices();
    const test::PoseGpu gpu;
    const Rig rig(on_devices(2));
    expect_clean_failure<test::FailCall>(rig, "clCreateBuffer", 2);
    for (const char* function : {"clEnqueueWriteBuffer", "clEnqueueNDRangeKernel", "clEnqueueReadBuffer"}) {
        expect_clean_failure<test::FailCall>(rig, function, 9);
        expect_clean_failure<test::FailCommand>(rig, function, 9);
    }
}

TEST(Stream, IsStoppedByWhatProgressThrowsAndFailsWhatItReduces) {
    const Rig rig;
    const auto total = rig.executor.create_array<cl_uint>(1);
    int calls = 0;
    const auto stop = [&](std::size_t, std::size_t) {
        ++calls;
        throw Error(CL_INVALID_OPERATION, "enough");
    };
    Stream stream =
        rig.stream("first_item").args(in(Words(400, 1)), reduce(total, 0U, std::plus<>())).chunk_len(4);
    const test::CallLog log;
    stream.on_progress(stop).run();
    EXPECT_ERROR(rig.executor.finish(), CL_INVALID_OPERATION, "enough");
    EXPECT_EQ(calls, 1);
    EXPECT_LE(log.count("clEnqueueNDRangeKernel"), 5U);
    EXPECT_ERROR(total.to_vector(), CL_INVALID_OPERATION, "enough");

    stream.on_progress(nullptr).run();
    EXPECT_EQ(total.to_vector(), Words{100});
}

TEST(Stream, DoesNotRunWithoutTheArrayItReads) {
    const Rig rig;
    const auto array = rig.executor.create_array<cl_uint>(8);
    auto spoiled = array.on_host([](std::span<cl_uint>) { throw Error(CL_INVALID_VALUE, "spoiled"); });
    Words to(8, 5);
    EXPECT_ERROR(rig.stream("twice").args(in(array), out(to)).run().get(), CL_INVALID_VALUE, "spoiled");
    EXPECT_EQ(to, Words(8, 5));
    EXPECT_ERROR(spoiled.get(), CL_INVALID_VALUE, "spoiled");
}

TEST(Stream, PageLockedRangesGoWithoutBlockingTransfers) {
    const Rig rig;
    PinnedVector<cl_uint> values(64, rig.executor.queue());
    std::iota(values.begin(), values.end(), 0U);
    const test::CallLog log;
    rig.stream("bump").arg(inout(values)).arg(5U).chunk_len(8).run().get();
    EXPECT_EQ(Words(values.begin(), values.end()), counting(64, 5));
    const auto reads = log.calls("clEnqueueReadBuffer");
    EXPECT_EQ(reads.size(), 8U);
    for (const test::Call& read : reads) EXPECT_FALSE(read.blocking);
}

}  // namespace stream_test
