// Queues: their builder, markers and barriers.
#include <future>

#include "standard/command_support.hpp"

namespace queue_test {

using namespace oclpp;
using namespace std::chrono_literals;
using QueueTest = test::OnQueue;

TEST_F(QueueTest, TheBuilderTakesContextDeviceAndProperties) {
    const auto devices = context.platform().devices();
    const Context all = Context::builder().devices(devices).build();
    const Queue made =
        Queue::builder().context(all).device(devices.back()).properties(QueueProperties::profiling).build();
    EXPECT_EQ(made.context(), all);
    EXPECT_EQ(made.device(), devices.back());
    EXPECT_EQ(made.properties(), QueueProperties::profiling);
    EXPECT_EQ(made.info(queue_info::properties), QueueProperties::profiling);
    EXPECT_NE(test::printed(made).find("profiling"), std::string::npos);
    EXPECT_ERROR(Queue::builder().device("no such device").build(), CL_DEVICE_NOT_FOUND, "no such device");
}

TEST_F(QueueTest, WithAContextTheDeviceIsChosenAmongItsOwn) {
    for (const Device& device : Device::list()) {
        const auto builder = Queue::builder().context(Context(device));
        EXPECT_EQ(QueueBuilder(builder).device(device.type()).build().device(), device);
        EXPECT_EQ(QueueBuilder(builder).device(device.platform().name()).build().device(), device);
        EXPECT_EQ(QueueBuilder(builder).device(1).build().device(), device);
    }
}

TEST_F(QueueTest, APropertyThatTheDeviceLacksIsNamed) {
    const test::PoseInfo pose(CL_DEVICE_QUEUE_PROPERTIES,
                              cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE});
    EXPECT_ERROR(Queue(context, QueueProperties::out_of_order), CL_INVALID_QUEUE_PROPERTIES, "out_of_order",
                 queue.device().name());
}

TEST_F(QueueTest, ItIsMadeFromEitherHandleAndAnEmptyOneIsRefused) {
    EXPECT_EQ(Queue::retain(queue.raw()), queue);
    const Queue adopted(core::create_command_queue(context.as_core(), queue.device().as_core()));
    EXPECT_EQ(adopted.context(), context);
    fill(8, adopted).wait_for();
    EXPECT_EQ(buffer.to_vector()[0], 8);
    EXPECT_ERROR(Queue().finish(), CL_INVALID_VALUE, "empty Queue");
    EXPECT_ERROR(buffer.cmd().fill(1).queue(Queue()).enq(), CL_INVALID_VALUE, "empty Queue");
}

TEST_F(QueueTest, AMarkerFollowsTheQueueOrItsList) {
    SKIP_WITHOUT_CONCURRENCY();
    const Event gate = Event::user(context);
    const Event filled = fill(1, queue, gate);
    const Event whole = queue.marker(), listed = Queue(context).marker(filled);
    EXPECT_FALSE(whole.wait_for(20ms));
    EXPECT_FALSE(listed.has_ended());
    gate.set_complete();
    listed.wait_for();
    EXPECT_TRUE(filled.is_complete());
    whole.wait_for();
}

TEST_F(QueueTest, ABarrierHoldsBackAnOutOfOrderQueue) {
    SKIP_WITHOUT_CONCURRENCY();
    SKIP_UNLESS(has_out_of_order_queues(), "out-of-order queues");
    const Queue unordered(context, QueueProperties::out_of_order);
    const Event gate = Event::user(context);
    const Event barrier = unordered.barrier(gate), behind = fill(1, unordered);
    EXPECT_FALSE(behind.wait_for(20ms));
    gate.set_complete();
    behind.wait_for();
    EXPECT_TRUE(barrier.is_complete());
}

// Left to itself, PoCL 3.1's `basic` device hangs here, or ends a read before it has read.
TEST(Queues, OfOneDeviceServeSeveralThreadsAtOnce) {
    SKIP_ON_DEFECT("one_host_thread");
    const Context context(Device::list().back());
    const auto count_wrong_reads = [&] {
        const auto buffer = Buffer<int>::builder().queue(Queue(context)).len(4096).build();
        int wrong = 0;
        for (int round = 0; round < 300; ++round) {
            const std::vector<int> written(buffer.len(), round);
            buffer.write(written).enq();
            if (buffer.to_vector() != written) ++wrong;
        }
        return wrong;
    };
    std::vector<std::future<int>> threads(4);
    for (auto& thread : threads) thread = std::async(std::launch::async, count_wrong_reads);
    for (auto& thread : threads) EXPECT_EQ(thread.get(), 0);
}

TEST(QueueOnOpenCl11, MarkersAndBarriersFallBackToTheirOlderForms) {
    const test::PoseVersion pose(1, 1);
    const Queue queue = Queue::builder().build();
    const test::CallLog log;
    queue.marker().wait_for();
    queue.barrier().wait_for();
    EXPECT_EQ(log.names("clEnqueue*"),
              (std::vector<std::string>{"clEnqueueMarker", "clEnqueueBarrier", "clEnqueueMarker"}));
}

}  // namespace queue_test
