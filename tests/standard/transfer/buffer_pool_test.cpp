// BufferPool: what it reuses, when, and in what order.
#include <thread>

#include "transfer/pool_state.hpp"
#include "transfer_support.hpp"

namespace buffer_pool_test {
using namespace oclpp;
using namespace transfer_support;

class Pool : public testing::Test {
protected:
    Queue queue = Queue::builder().build();
    BufferPool pool{queue};
};

TEST_F(Pool, SizeClassesCoverARequestAndWasteLittle) {
    for (std::size_t bytes = 256; bytes < SIZE_MAX / 2; bytes += bytes / 7 + 1) {
        const std::size_t capacity = internal::size_class(bytes);
        EXPECT_GE(capacity, bytes);
        EXPECT_LE(capacity - bytes, capacity / 5);
        EXPECT_EQ(internal::size_class(capacity), capacity);
    }
    EXPECT_EQ(internal::size_class(SIZE_MAX), SIZE_MAX);
}

TEST_F(Pool, GivesTheLengthAskedFor) {
    const auto buffer = pool.take<int>(1000);
    EXPECT_EQ(buffer.default_queue(), queue);
    buffer.write(counting(1000)).enq();
    EXPECT_EQ(buffer.to_vector(), counting(1000));
    EXPECT_ERROR(buffer.write(counting(1)).offset(1000).enq(), CL_INVALID_VALUE);
    EXPECT_EQ(pool.take<int>(0).len(), 0U);
}

TEST_F(Pool, ReusesWithinASizeClassOnly) {
    const test::CallLog log;
    cl_mem first = pool.take<int>(1000).raw();
    EXPECT_EQ(pool.idle_bytes(), 4096U);
    const auto again = pool.take<double>(500);
    EXPECT_EQ(again.raw(), first);
    EXPECT_EQ(log.count("clCreateBuffer"), 1U);
    EXPECT_EQ(pool.idle_bytes(), 0U);
    EXPECT_NE(pool.take<int>(1000).raw(), first);
    EXPECT_EQ(pool.take<int>(10).len(), 10U);
    EXPECT_EQ(log.count("clCreateBuffer"), 3U);
}

TEST_F(Pool, MemoryReturnsWithItsLastHolder) {
    const auto holds_memory = [&](auto make_holder) {
        pool.clear();
        {
            const auto holder = make_holder(pool.take<int>(1024));
            if (pool.idle_bytes() != 0) return false;
        }
        queue.finish();
        return pool.idle_bytes() == 4096;
    };
    const auto program = Program::builder().src("kernel void k(global int* v) {}").build(queue.context());
    EXPECT_TRUE(holds_memory([](const Buffer<int>& b) { return b.reinterpret<float>(); }));
    EXPECT_TRUE(holds_memory([](const Buffer<int>& b) { return b.create_sub_buffer(0, 8); }));
    EXPECT_TRUE(holds_memory([](const Buffer<int>& b) { return b.cmd().map().enq(); }));
    EXPECT_TRUE(holds_memory(
        [&](const Buffer<int>& b) { return Kernel::builder().program(program).name("k").arg(b).build(); }));

    const auto kernel = Kernel::builder().program(program).name("k").queue(queue).global_work_size(1).build();
    kernel.cmd().arg(0, pool.take<int>(1024)).enq();
    EXPECT_EQ(pool.idle_bytes(), 4096U) << "an argument of one launch is no holder";
    queue.finish();
}

TEST_F(Pool, KeepsToItsLimitByDroppingTheOldest) {
    pool = BufferPool(queue, 10240);
    static_cast<void>(pool.take<char>(4096));
    static_cast<void>(pool.take<char>(2048));
    static_cast<void>(pool.take<char>(8192));
    static_cast<void>(pool.take<char>(16384));
    EXPECT_EQ(pool.idle_bytes(), 2048U + 8192U);
    EXPECT_EQ(test::live_count(test::Kind::memory), 2U);
    pool.clear();
    EXPECT_EQ(test::live_count(test::Kind::memory), 0U);
}

TEST_F(Pool, GivesMemoryBackWhenAnyAllocationFails) {
    for (const bool from_pool : {true, false}) {
        pool.clear();
        static_cast<void>(pool.take<int>(1024));
        const test::FailCall fault("clCreateBuffer", CL_MEM_OBJECT_ALLOCATION_FAILURE);
        const auto buffer =
            from_pool ? pool.take<int>(5000) : Buffer<int>::builder().queue(queue).len(5000).build();
        EXPECT_TRUE(fault.fired());
        EXPECT_EQ(test::live_count(test::Kind::memory), 1U);
    }
    const test::FailCall fault("clCreateBuffer", CL_MEM_OBJECT_ALLOCATION_FAILURE);
    EXPECT_ERROR(pool.take<int>(10), CL_MEM_OBJECT_ALLOCATION_FAILURE);
}

/// `make` must empty `pool` and succeed when `call` finds no memory, and fail once there is none to give
/// back.
void expect_room_is_made(const BufferPool& pool, const char* call, const auto& make) {
    static_cast<void>(pool.take<int>(1024));
    {
        const test::FailCall fault(call, CL_MEM_OBJECT_ALLOCATION_FAILURE);
        EXPECT_TRUE(make());
        EXPECT_TRUE(fault.fired());
        EXPECT_EQ(pool.idle_bytes(), 0U);
    }
    const test::FailCall fault(call, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    EXPECT_ERROR(make(), CL_MEM_OBJECT_ALLOCATION_FAILURE);
}

TEST_F(Pool, GivesMemoryBackForAnImage) {
    SKIP_UNLESS(queue.device().supports_images(), "images");
    expect_room_is_made(pool, "clCreateImage*",
                        [&] { return Image<float>::builder().queue(queue).dims(4, 4).build(); });
}

TEST_F(Pool, GivesMemoryBackForAPipe) {
    SKIP_UNLESS(queue.device().supports(Feature::pipes), "pipes");
    expect_room_is_made(pool, "clCreatePipe",
                        [&] { return Pipe<int>::builder().queue(queue).max_packets(4).build(); });
}

TEST_F(Pool, GivesMemoryBackWhenTheFirstUseOfABufferFindsNone) {
    static_cast<void>(pool.take<int>(1024));
    const auto buffer = pool.take<int>(5000);
    const test::FailCall fault("clEnqueueWriteBuffer", CL_MEM_OBJECT_ALLOCATION_FAILURE);
    buffer.write(counting(5000)).enq();
    EXPECT_EQ(pool.idle_bytes(), 0U);
    EXPECT_EQ(buffer.to_vector(), counting(5000));
}

TEST_F(Pool, ItsBuffersOutliveIt) {
    const auto buffer = std::exchange(pool, {}).take<int>(100);
    buffer.write(counting(100)).enq();
    EXPECT_EQ(buffer.to_vector(), counting(100));
    EXPECT_ERROR(pool.take<int>(1), CL_INVALID_VALUE, "BufferPool");
}

TEST_F(Pool, TheNextUserRunsAfterTheLastOnEveryQueue) {
    SKIP_ON_DEFECT("flush_blocks");
    const Queue second(queue.context()), third(queue.context());
    const auto ones = std::vector(1024, 1), twos = std::vector(1024, 2);
    for (const auto& [earlier, later] : {std::pair(second, queue), {queue, second}, {second, third}}) {
        const Hold hold(earlier);
        pool.take<int>(1024).write(ones).block(false).queue(earlier).enq();
        const auto buffer = pool.take<int>(1024);
        EXPECT_EQ(pool.idle_bytes(), 0U);
        const auto written = buffer.write(twos).queue(later).enq_async();
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        EXPECT_FALSE(written.is_ready());
        hold.release();
        earlier.finish();
        later.finish();
        EXPECT_EQ(buffer.to_vector(), twos);
    }
}

TEST_F(Pool, DoesNotMakeANewUserWaitForAUserEvent) {
    const Queue other(queue.context());
    const Event gate = Event::user(queue.context());
    pool.take<int>(1024).fill(1).queue(other).ewait(gate).enq();
    const auto buffer = pool.take<int>(1024);
    buffer.write(counting(1024)).enq();
    gate.set_complete();
    other.finish();
    EXPECT_EQ(buffer.to_vector(), counting(1024));
}

TEST_F(Pool, ServesManyThreads) {
    SKIP_ON_DEFECT("one_host_thread");
    std::vector<std::jthread> threads;
    for (int thread = 0; thread < 4; ++thread) {
        threads.emplace_back([&, thread] {
            const Queue own(queue.context());
            const auto values = counting(1024, thread);
            std::vector<std::vector<int>> results(20, std::vector<int>(1024));
            for (auto& result : results) {
                const auto buffer = pool.take<int>(1024);
                buffer.write(values).queue(own).block(false).enq();
                buffer.read(result).queue(own).block(false).enq();
            }
            own.finish();
            for (const auto& result : results) EXPECT_EQ(result, values);
        });
    }
}

}  // namespace buffer_pool_test
