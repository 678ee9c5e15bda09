// Staged transfers, on any driver: it poses as a GPU, and the policy's sizes are scaled down.
#include <algorithm>
#include <cstdlib>
#include <random>
#include <thread>

#include <nlohmann/json.hpp>

#include <oclpp/executor.hpp>

#include "queue/queue_state.hpp"
#include "transfer/staging_policy.hpp"
#include "transfer/staging_slots.hpp"
#include "transfer_support.hpp"

namespace staging_test {
using namespace oclpp;
using namespace transfer_support;
using internal::staging_policy;
using internal::StagingPolicy;

constexpr std::size_t len = 25000, bytes = len * sizeof(int), slot_bytes = 4096;
constexpr std::size_t chunks = (bytes + slot_bytes - 1) / slot_bytes;

struct SmallPolicy : test::Immovable {
    SmallPolicy() {
        staging_policy() = {.threads = 4,
                            .least_bytes = 4096,
                            .slot_bytes = slot_bytes,
                            .piece_bytes = 512,
                            .payback_bytes = 0};
    }
    ~SmallPolicy() { staging_policy() = {}; }
};

class Staging : public testing::Test {
protected:
    /// How many reads and writes the driver was given.
    static std::size_t commands_of(auto transfer) {
        const test::CallLog log;
        transfer();
        return log.count("clEnqueueWriteBuffer") + log.count("clEnqueueReadBuffer");
    }
    static std::size_t commands_of_write(const Buffer<int>& target) {
        return commands_of([&] { target.write(counting(len)).enq(); });
    }
    static Buffer<int> buffer_on(const Queue& queue) {
        return Buffer<int>::builder().queue(queue).len(len).build();
    }
    static void wait_for_call(const test::CallLog& log, const char* name, std::size_t count = 1) {
        while (log.count(name) < count) std::this_thread::yield();
    }

    SmallPolicy policy;
    test::PoseGpu gpu;
    Queue queue = Queue::builder().build();
    Buffer<int> buffer = buffer_on(queue);
    std::vector<int> host = counting(len);
};

TEST_F(Staging, LargeTransfersGoInChunks) {
    EXPECT_EQ(commands_of_write(buffer), chunks);
    EXPECT_EQ(commands_of([&] { EXPECT_EQ(buffer.to_vector(), host); }), chunks);
}

TEST_F(Staging, EndsAtASynchronisationPoint) {
    const test::CallLog log;
    buffer.write(host).enq();
    auto names = log.names();
    std::erase(names, "clReleaseEvent");
    EXPECT_EQ(names.back(), "clWaitForEvents");
}

TEST_F(Staging, DoesNotWriteToAMappedBuffer) {
    const auto mapped = buffer.map().read().len(1).enq();
    EXPECT_ERROR(buffer.write(host).enq(), CL_INVALID_OPERATION, "mapped for reading");
}

TEST_F(Staging, AnyRangeArrivesAndNothingElseIsTouched) {
    std::mt19937 random(1);
    const auto device = buffer.reinterpret<char>();
    std::vector<char> model(bytes), source(bytes);
    device.write(model).enq();
    for (int round = 0; round < 20; ++round) {
        const std::size_t count = 4096 + random() % (bytes - 4096);
        const std::size_t offset = random() % (bytes - count), from = random() % (bytes - count);
        std::ranges::generate(source, [&] { return static_cast<char>(random()); });
        const auto part = std::span(source).subspan(from, count);
        device.write(part).offset(offset).enq();
        std::ranges::copy(part, &model[offset]);

        auto expected = source;
        std::copy_n(model.begin(), count, &expected[from]);
        device.read(part).offset(0).enq();
        ASSERT_EQ(source, expected);
        ASSERT_EQ(device.to_vector(), model);
    }
}

TEST_F(Staging, OnlyAWriteOfAllOfItMendsABufferThatAFailedTaskWrote) {
    const auto executor = Executor::builder().devices({queue.device()}).build();
    const auto program = executor.build_program("kernel void mark(global int* v) { v[0] = -1; }");
    const auto spoilt = buffer_on(executor.queue());
    const auto mark = [&] { executor.task(program, "mark").args(spoilt).global_work_size(1).run().get(); };
    {
        const test::FailCall refusal("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES);
        EXPECT_ERROR(mark(), CL_OUT_OF_RESOURCES);
    }
    EXPECT_EQ(commands_of([&] { spoilt.write(std::span(host).subspan(1)).offset(1).enq(); }), chunks);
    EXPECT_EQ(commands_of([&] { spoilt.read(host).enq(); }), chunks);
    EXPECT_ERROR(mark(), CL_OUT_OF_RESOURCES);

    EXPECT_EQ(commands_of_write(spoilt), chunks);
    EXPECT_NO_THROW(mark());
}

TEST_F(Staging, OtherTransfersGoStraightThrough) {
    Event event;
    const PinnedVector<int> pinned(len, queue);
    EXPECT_EQ(commands_of([&] { buffer.write(std::span(host).first(1000)).offset(0).enq(); }), 1U);
    EXPECT_EQ(commands_of([&] { buffer.write(host).enew(event).enq(); }), 1U);
    EXPECT_EQ(commands_of([&] { buffer.write(host).enq_async().get(); }), 1U);
    EXPECT_EQ(commands_of([&] { buffer.write(host).block(false).enq(); }), 1U);
    EXPECT_EQ(commands_of([&] { buffer.write(pinned).enq(); }), 1U);

    queue.set_staging(false);
    EXPECT_EQ(commands_of_write(buffer), 1U);
    queue.set_staging(true);
    staging_policy().threads = StagingPolicy::least_threads - 1;
    EXPECT_EQ(commands_of_write(buffer), 1U);
}

TEST_F(Staging, ADeviceInHostMemoryNeedsNone) {
    buffer = {};
    queue = {};
    const test::PoseInfo unified(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool{CL_TRUE});
    EXPECT_EQ(commands_of_write(buffer_on(Queue::builder().build())), 1U);
}

TEST_F(Staging, SlotsAreMadeOnceTheyWouldHavePaid) {
    staging_policy().payback_bytes = 3 * bytes;
    EXPECT_EQ(commands_of_write(buffer), 1U);
    EXPECT_EQ(commands_of_write(buffer), 1U);
    EXPECT_EQ(test::live_count(test::Kind::memory), 1U);
    EXPECT_EQ(commands_of_write(buffer), chunks);
    EXPECT_EQ(commands_of_write(buffer), chunks);
    EXPECT_EQ(test::live_count(test::Kind::memory), 2U);
}

TEST_F(Staging, SlotsAreBoundedOverAllContextsAndGoWithTheirOwn) {
    staging_policy().most_bytes_per_device = staging_policy().ring_bytes();
    const auto elsewhere = buffer_on(Queue::builder().build());
    EXPECT_EQ(commands_of_write(buffer), chunks);
    EXPECT_EQ(commands_of_write(elsewhere), 1U);
    {
        const auto& state = detail::Access::state(queue);
        const auto only_ring = internal::StagingSlots::of(state).lease(state, bytes);
        EXPECT_EQ(commands_of_write(buffer), 1U);
    }
    buffer = {};
    queue = {};
    EXPECT_EQ(commands_of_write(elsewhere), chunks);
}

TEST_F(Staging, SlotsThatCannotBeMadeAreNoError) {
    const test::FailCall fault("clCreateBuffer", CL_OUT_OF_HOST_MEMORY);
    EXPECT_EQ(commands_of_write(buffer), 1U);
    EXPECT_EQ(buffer.to_vector(), host);
}

TEST_F(Staging, ALargeHostSliceIsStagedWithoutWaitingForTheQueue) {
    const Hold hold(queue);
    Buffer<int> made;
    EXPECT_EQ(commands_of([&] { made = Buffer<int>::builder().queue(queue).copy_host_slice(host).build(); }),
              chunks);
    hold.release();
    EXPECT_EQ(made.to_vector(), host);
}

// In both, an earlier read fills the memory that the write sends.
TEST_F(Staging, AWriteStartsAfterTheQueuesEarlierCommandsAndItsWaitList) {
    SKIP_ON_DEFECT("one_host_thread");
    const auto source = buffer_on(queue);
    for (const Queue& reader : {queue, Queue(queue.context())}) {
        const auto fresh = counting(len, reader == queue ? 1 : 2);
        source.write(fresh).enq();
        const Hold hold(reader);
        Event filled;
        if (reader == queue) {
            core::enqueue_read_buffer(queue.as_core(), source.as_core(), Block::no, 0, host);
        } else {
            source.read(host).queue(reader).block(false).enew(filled).enq();
        }
        const test::CallLog log;
        std::jthread writer([&] { buffer.write(host).ewait(filled).enq(); });
        wait_for_call(log, "clWaitForEvents");
        EXPECT_EQ(log.count("clEnqueueWriteBuffer"), 0U);
        hold.release();
        writer.join();
        EXPECT_EQ(log.count("clEnqueueWriteBuffer"), chunks);
        EXPECT_EQ(buffer.to_vector(), fresh);
    }
}

TEST_F(Staging, BehindAUserEventAWriteKeepsItsPlace) {
    SKIP_ON_DEFECT("one_host_thread");
    const Event gate = Event::user(queue.context());
    const test::CallLog log;
    std::jthread writer([&] { buffer.write(host).ewait(gate).enq(); });
    wait_for_call(log, "clEnqueueWriteBuffer");
    gate.set_complete();
    writer.join();
    EXPECT_EQ(log.count("clEnqueueWriteBuffer"), 1U);
    EXPECT_EQ(buffer.to_vector(), host);
}

TEST_F(Staging, AUserEventThatHoldsAnotherQueueIsNoObstacle) {
    const Event gate = Event::user(queue.context());
    const Queue other(queue.context());
    const Event held = other.barrier(gate);
    EXPECT_EQ(commands_of_write(buffer), chunks);
    gate.set_complete();
    held.wait_for();
}

TEST_F(Staging, AWaitingTransferHoldsNoOtherThreadUp) {
    SKIP_ON_DEFECT("one_host_thread");
    const auto other = buffer_on(queue);
    const Hold hold(queue);
    const test::CallLog log;
    std::jthread writer([&] { buffer.write(host).enq(); });
    wait_for_call(log, "clWaitForEvents");
    other.write(host).block(false).enq();
    hold.release();
    writer.join();
    EXPECT_EQ(buffer.to_vector(), host);
    EXPECT_EQ(other.to_vector(), host);
}

TEST_F(Staging, NoCommandOfAnotherThreadSeesHalfATransfer) {
    SKIP_ON_DEFECT("one_host_thread");
    buffer.fill(0).enq();
    for (int round = 1; round <= 10; ++round) {
        const test::CallLog log;
        const std::jthread writer([&] { buffer.write(std::vector(len, round)).enq(); });
        wait_for_call(log, "clEnqueueWriteBuffer", 2);
        EXPECT_EQ(buffer.read().enq_async().get(), std::vector(len, round));
    }
}

TEST_F(Staging, ManyThreadsTransferAtOnce) {
    SKIP_ON_DEFECT("one_host_thread");
    staging_policy().threads = 12;
    std::vector<std::jthread> threads;
    for (int thread = 0; thread < 5; ++thread) {
        threads.emplace_back([&, thread] {
            const auto own = buffer_on(thread < 2 ? queue : Queue(queue.context()));
            for (int round = 0; round < 4; ++round) {
                const auto values = counting(len, 100 * thread + round);
                own.write(values).enq();
                EXPECT_EQ(own.to_vector(), values);
            }
        });
    }
}

TEST_F(Staging, WorksOutOfOrder) {
    SKIP_UNLESS(has(queue.device().info(device_info::queue_properties), QueueProperties::out_of_order),
                "out-of-order queues");
    const auto unordered = buffer_on(Queue(queue.context(), QueueProperties::out_of_order));
    Event filled;
    unordered.fill(9).enew(filled).enq();
    EXPECT_EQ(commands_of([&] { unordered.write(host).ewait(filled).enq(); }), chunks);
    EXPECT_EQ(unordered.to_vector(), host);
}

template <class Fault>
void expect_error_half_way(const Buffer<int>& buffer, std::vector<int>& host) {
    {
        const Fault fault("clEnqueueWriteBuffer", CL_OUT_OF_RESOURCES, chunks / 2);
        EXPECT_ERROR(buffer.write(host).enq(), CL_OUT_OF_RESOURCES);
    }
    {
        const Fault fault("clEnqueueReadBuffer", CL_OUT_OF_RESOURCES, chunks / 2);
        EXPECT_ERROR(buffer.to_vector(), CL_OUT_OF_RESOURCES);
    }
    buffer.write(host).enq();
    EXPECT_EQ(buffer.to_vector(), host);
    EXPECT_EQ(test::live_count(test::Kind::memory), 2U) << "the one ring is used again";
}

TEST_F(Staging, ACallThatFailsHalfWayIsThrown) { expect_error_half_way<test::FailCall>(buffer, host); }
TEST_F(Staging, ACommandThatFailsHalfWayIsThrown) { expect_error_half_way<test::FailCommand>(buffer, host); }

TEST_F(Staging, AnEarlierFailureIsReportedOnce) {
    const test::FailCommand fault("clEnqueueCopyBuffer", CL_OUT_OF_RESOURCES);
    Event copied;
    buffer_on(queue).cmd().copy(buffer).enew(copied).enq();
    EXPECT_ERROR(buffer.write(host).enq(), CL_OUT_OF_RESOURCES, "copy");
    EXPECT_ERROR(buffer.write(host).ewait(copied).enq(), CL_OUT_OF_RESOURCES, "was not enqueued");
    EXPECT_EQ(commands_of_write(buffer), chunks);
}

TEST_F(Staging, ATraceShowsOneTransfer) {
    if (test::role() == "traced") {
        EXPECT_EQ(commands_of_write(buffer), chunks);
        std::exit(HasFailure() ? 1 : 0);  // The trace still holds events, which would count as leaked.
    }
    const test::ScratchFolder folder;
    const auto child = test::Process::this_test("traced", {"OCLPP_TRACE=" + folder / "trace.json"}).wait();
    ASSERT_EQ(child.status, 0) << child.output;
    std::vector<std::size_t> written;
    for (const auto& record : nlohmann::json::parse(test::read_file(folder / "trace.json")))
        if (record.value("name", "") == "write") written.push_back(record.at("args").at("bytes"));
    EXPECT_EQ(written, std::vector{bytes});
}

TEST_F(Staging, CanBeTurnedOffForAnExecutor) {
    const auto commands_with = [&](bool staging) {
        const Executor executor = Executor::builder().devices({queue.device()}).staging(staging).build();
        EXPECT_EQ(executor.queue().staging(), staging);
        const auto program = executor.build_program("kernel void touch(global int* v) {}");
        const auto array = executor.create_array(host);
        return commands_of([&] {
            executor.task(program, "touch").arg(array).global_work_size(1).run().get();
            executor.stream(program, "touch").arg(inout(host)).chunk_len(len).run().get();
        });
    };
    EXPECT_EQ(commands_with(false), 3U);
    EXPECT_GT(commands_with(true), chunks);
}

}  // namespace staging_test
