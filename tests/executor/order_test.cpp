// The order of tasks, their overlap, and what a long backlog costs.
#include <latch>
#include <set>
#include <thread>

#include "executor/rig.hpp"
#include "executor/steady.hpp"
#include "standard/async/async_support.hpp"

namespace order_test {
using namespace oclpp;
using test::counting;
using test::Words;

test::Rig& one() { return test::rig<1>(); }
test::Rig& two() { return test::rig<2>(); }

Task copy(const test::Rig& rig, const Array<std::uint32_t>& from, const Array<std::uint32_t>& to) {
    return rig.task("copy")
        .args(in(split(from)), out(split(to)))
        .global_work_size(from.len())
        .local_work_size(4);
}

TEST(Order, ATaskWaitsOnlyForThoseThatItSharesWrittenDataWith) {
    for (const test::Rig& rig : {one(), two()}) {
        const auto source = rig.array(counting(8)), held = rig.zeros(8), free = rig.zeros(8);
        const Event gate = Event::user(rig.executor.context());
        const test::CallLog log;
        auto reader = copy(rig, source, held).ewait(gate).run();
        copy(rig, source, free).run().get();
        auto writer = rig.add(source, 10).run();
        auto follower = rig.add(held, 1).run();
        rig.add(free, 2).run().get();
        EXPECT_FALSE(reader.is_ready() || writer.is_ready() || follower.is_ready());

        gate.set_complete();
        EXPECT_EQ(held.to_vector(), counting(8, 1));
        EXPECT_EQ(source.to_vector(), counting(8, 10));
        EXPECT_EQ(free.to_vector(), counting(8, 2));
        // They waited on the host: the driver saw no task behind the user's event.
        EXPECT_EQ(log.count("clCreateUserEvent"), 0U);
        for (const test::Call& call : log.calls("clEnqueueNDRangeKernel"))
            EXPECT_TRUE(call.wait_list.empty());
    }
}

TEST(Order, ATaskWaitsForEveryEventOfAnyContext) {
    const Context other(Device::best());
    const auto array = one().zeros(8);
    for (std::size_t last = 0; last < 3; ++last) {
        const std::vector events{Event::user(other), Event::user(other),
                                 Event::user(one().executor.context())};
        auto task = one()
                        .add(array, 1)
                        .ewait({events[0], events[1]})
                        .ewait(Event())
                        .ewait(std::vector{events[2]})
                        .run();
        for (std::size_t i = 1; i < 3; ++i) events[(last + i) % 3].set_complete();
        EXPECT_FALSE(task.wait_for(std::chrono::milliseconds(5)));
        events[last].set_complete();
        task.get();
    }
    EXPECT_EQ(array.to_vector(), Words(8, 3));
}

// In a suite of its own: the executor that other tests have used may yet set a callback for one of their
// tasks.
TEST(QueuedWork, ATaskBehindItOnItsDeviceIsEnqueuedAtOnce) {
    const auto array = one().zeros(8);
    one().executor.finish();
    std::vector<Future<Report>> tasks;
    const test::CallLog log;
    for (std::size_t count = 1; count <= 20; ++count) {
        tasks.push_back(one().add(array, 1).run());
        ASSERT_EQ(log.count("clEnqueueNDRangeKernel"), count);
        if (count == 4) {
            EXPECT_EQ(log.count("clSetEventCallback"), 0U);
        }
    }
    EXPECT_EQ(array.to_vector(), Words(8, 20));
}

TEST(Order, WorkEndsWithNobodyPollingOrFlushing) {
    for (const test::Rig& rig : {one(), two()}) {
        const auto array = rig.array(counting(8));
        const auto done = std::make_shared<std::latch>(1);
        std::uint32_t last = 0;
        for (int count = 0; count < 3; ++count) rig.add(array, 1).run();
        array.on_host([&last, done](std::span<const std::uint32_t> values) {
            last = values.back();
            done->count_down();
        });
        done->wait();
        EXPECT_EQ(last, 10U);
    }
}

TEST(Order, ReadersOfOneArrayOverlap) {
    const auto array = one().zeros(8);
    std::latch both(2);
    const auto meet = [&](std::span<const std::uint32_t> values) {
        both.arrive_and_wait();
        return values.size();
    };
    EXPECT_EQ(when_all(array.on_host(meet), array.on_host(meet)).get(), std::tuple(8, 8));
}

TEST(Order, IndependentTasksGoToDifferentDevices) {
    const test::Rig twins(Executor::builder().devices({Device::best(), Device::best()}));
    test::pretend_equal_devices(twins.executor);
    const auto held = twins.array(counting(8));
    const Event gate = Event::user(twins.executor.context());
    twins.task("add").args(held, 0).global_work_size(0).ewait(gate).run();
    // No task may end before the last is placed, or its device would be free for the next as well.
    const auto placed = std::make_shared<std::latch>(1);
    held.on_host([&twins, placed](std::span<std::uint32_t>) {
        for (const auto& slot : detail::Access::state(twins.executor).slots)
            slot.feeder.post([placed] { placed->wait(); });
    });
    const test::CallLog log;
    std::vector<Array<std::uint32_t>> arrays;
    for (int count = 0; count < 8; ++count) {
        arrays.push_back(twins.zeros(8));
        twins.task("copy").args(in(held), arrays.back()).global_work_size(8).local_work_size(4).run();
    }
    held.on_host(
        [placed](std::span<const std::uint32_t>) { placed->count_down(); });  // It starts after them.
    gate.set_complete();
    for (const auto& array : arrays) EXPECT_EQ(array.to_vector(), counting(8));
    std::set<cl_command_queue> queues;
    for (const test::Call& call : log.calls("clEnqueueNDRangeKernel")) queues.insert(call.queue);
    EXPECT_EQ(queues.size(), 2U);
}

TEST(Order, ReadFillsTheHostRangeAndDroppingItsFutureWaits) {
    for (const test::Rig& rig : {one(), two()}) {
        const auto array = rig.array(counting(16)), other = rig.zeros(8);
        Words host(16), other_host(8);
        rig.add(other, 4).run();
        rig.add(array, 1).read(array, host).read(other, other_host).run();
        EXPECT_EQ(host, counting(16, 1));
        EXPECT_EQ(other_host, Words(8, 4));
        EXPECT_EQ(rig.add(array, 1).read(array, std::span(host)).run().get().bytes_moved(), 16 * 4U);
        EXPECT_ERROR(rig.add(array, 1).read(array, other_host), CL_INVALID_VALUE, "16 elements",
                     "host range of 8");
    }
}

TEST(Order, ManyThreadsShareAnExecutorAndItsArrays) {
    SKIP_ON_DEFECT("one_host_thread");
    const test::Rig& rig = two();
    const auto shared = rig.zeros(16);
    std::vector<std::jthread> threads;
    for (std::uint32_t thread = 1; thread <= 4; ++thread) {
        threads.emplace_back([&, thread] {
            const auto own = rig.zeros(16);
            for (int count = 0; count < 25; ++count) {
                rig.add(shared, thread, count % 2 == 0).run();
                rig.add(own, 1, false).run();
            }
            EXPECT_EQ(own.to_vector(), Words(16, 25));
        });
    }
    threads.clear();
    EXPECT_EQ(shared.to_vector(), Words(16, 250));
}

TEST(Order, TenThousandTasksInFlightEndAndLeaveNothingBehind) {
    const test::Rig& rig = one();
    const auto array = rig.zeros(4), table = rig.array(counting(4));
    const std::size_t events = test::live_count(test::Kind::event);
    const Event gate = Event::user(rig.executor.context());
    rig.add(array, 0).ewait(gate).run();
    const Task step = rig.task("gather").args(table, array, 4).global_work_size(4).local_work_size(4);
    const std::uint32_t pairs = test::launches_slowly() ? 250 : 5'000;
    for (std::uint32_t count = 0; count < pairs; ++count) {
        step.run();
        rig.add(array, 4).run();
    }
    gate.set_complete();
    rig.executor.finish();
    EXPECT_EQ(array.to_vector(), Words(4, 4 * pairs));
    // The standard tier lets go of a queue's ended events as later ones come.
    for (int count = 0; count < 3; ++count) rig.add(array, 0).run().get();
    EXPECT_TRUE(
        async_support::eventually([&] { return test::live_count(test::Kind::event) < events + 100; }));
}

TEST(Order, AFailureRunsDownTenThousandTasksInFlatStack) {
    const auto array = two().zeros(8);
    const Event gate = Event::user(two().executor.context());
    two().add(array, 1).ewait(gate).run();
    for (int count = 0; count < 10'000; ++count) two().add(array, 1).run();
    gate.set_failed(CL_OUT_OF_HOST_MEMORY);
    EXPECT_ERROR(two().executor.finish(), CL_OUT_OF_HOST_MEMORY, "kernel 'add' did not run");
}

}  // namespace order_test
