// On-device queues, and the property lists of queues on the host.
#include "memory_support.hpp"

namespace oclpp::test::device_queue_test {

class DeviceQueues : public testing::Test {
protected:
    void SetUp() override { SKIP_UNLESS(device().supports(Feature::device_queues), "on-device queues"); }

    static DeviceQueueBuilder builder() { return DeviceQueue::builder().context(context()); }
};

TEST_F(DeviceQueues, LetAKernelEnqueueAKernel) {
    const DeviceQueue fallback = builder().properties(QueueProperties::on_device_default).build();
    const Program program = Program::builder()
                                .src(R"(kernel void parent(queue_t queue, global int* x) {
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(4), ^{ x[get_global_id(0)] += 1; }); })")
                                .option("-cl-std=CL2.0")
                                .build(context());
    const auto buffer = holding(counting(4));
    const Kernel kernel = Kernel::builder()
                              .program(program)
                              .name("parent")
                              .queue(queue())
                              .global_work_size(1)
                              .args(builder().build(), buffer)
                              .build();
    kernel.enq();
    EXPECT_EQ(buffer.to_vector(), counting(4, 1));
}

TEST_F(DeviceQueues, HandTheirOptionsToTheDriver) {
    const DeviceQueue made =
        builder().device(device()).size_bytes(8192).properties(QueueProperties::profiling).build();
    EXPECT_EQ(made.info(queue_info::size), 8192U);
    EXPECT_TRUE(
        has(made.info(queue_info::properties), QueueProperties::on_device | QueueProperties::profiling));
    EXPECT_EQ(made.device(), device());
    const std::size_t most = device().info(device_info::queue_on_device_max_size);
    EXPECT_ERROR(builder().size_bytes(most + 1).build(), CL_INVALID_VALUE, std::to_string(most),
                 device().name());
}

TEST_F(DeviceQueues, AreMadeOnTheChosenDevice) {
    SKIP_UNLESS(device().supports(Feature::sub_devices) && device().info(device_info::max_compute_units) > 1,
                "two sub-devices");
    const auto parts = device().partition(Partition::by_counts({1, 1}));
    const Context both = Context::builder().devices(parts).build();
    EXPECT_EQ(DeviceQueue::builder().context(both).device(1).build().device(), parts[1]);
}

TEST_F(DeviceQueues, ReplaceTheDefault) {
    const DeviceQueue first = builder().properties(QueueProperties::on_device_default).build();
    EXPECT_EQ(DeviceQueue(queue().info(queue_info::device_default)), first);
    const DeviceQueue second = builder().build();
    second.make_default();
    EXPECT_EQ(DeviceQueue(queue().info(queue_info::device_default)), second);

    const FailCall refusal("clSetDefaultDeviceCommandQueue", CL_INVALID_OPERATION);
    EXPECT_ERROR(first.make_default(), CL_INVALID_OPERATION, "cannot be replaced");
}

TEST_F(DeviceQueues, GoToTheCoreTierAndBack) {
    const DeviceQueue made = builder().build();
    EXPECT_EQ(DeviceQueue::retain(made.raw()).context(), context());
    EXPECT_EQ(DeviceQueue::adopt(made.as_core().detach()), made);
    EXPECT_EQ(printed(made), "DeviceQueue on " + printed(device()));
    EXPECT_ERROR(Queue(made.as_core()), CL_INVALID_COMMAND_QUEUE, "DeviceQueue");
}

TEST(DeviceQueueMistakes, AreNamed) {
    EXPECT_ERROR(DeviceQueue::builder().build(), CL_INVALID_CONTEXT, "context(…)");
    EXPECT_ERROR(DeviceQueue::builder().context(context()).device("no such device").build(),
                 CL_DEVICE_NOT_FOUND, "no such device");
    EXPECT_ERROR(DeviceQueue(queue().as_core()), CL_INVALID_DEVICE_QUEUE, "on the host");
    EXPECT_ERROR(Queue(context(), QueueProperties::on_device), CL_INVALID_QUEUE_PROPERTIES, "DeviceQueue");
    EXPECT_EQ(printed(DeviceQueue()), "empty DeviceQueue");
}

TEST(QueuePropertyLists, ReachTheDriver) {
    const auto builder =
        Queue::builder().context(context()).property(CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE);
    EXPECT_EQ(builder.build().info(queue_info::properties), QueueProperties::profiling);

    SKIP_UNLESS((context().platform().version() >= Version{2, 0}), "OpenCL 2.0");
    // No driver here has an extension with a key of its own, but all but NVIDIA refuse an unknown one.
    const CallLog log;
    const auto unknown = QueueBuilder(builder).property(0x7FFF, 1);
    if (on_driver("nvidia")) {
        EXPECT_NO_THROW(unknown.build());
    } else {
        EXPECT_THROW(unknown.build(), Error);
    }
    EXPECT_EQ(log.count("clCreateCommandQueueWithProperties"), 1U);
}

}  // namespace oclpp::test::device_queue_test
