// Launches that cannot work, and what they say.
#include "kernel_support.hpp"

namespace oclpp::test::launch_failure_test {

using std::to_string;

constexpr const char* source = R"(
    kernel void blur(global int* out, local int* tile, int radius) {
        local int own[64];
        const int i = get_local_id(0) % 64;
        if (radius == 12345) {
            own[i] = tile[i];
            barrier(CLK_LOCAL_MEM_FENCE);
            out[i] = own[63 - i];
        }
    }
    kernel __attribute__((reqd_work_group_size(4, 2, 1))) void tiled(global int* out) {
        if (get_global_id(0) == 0 && get_global_id(1) == 0) out[0] = 10 * get_local_size(0) + get_local_size(1);
    }
    kernel void lookup(constant int* table) {})";

const ProQue& pq() {
    return per_suite([] { return ProQue::builder().dims(1000).src(source).build(); });
}

Kernel blur() { return pq().kernel_builder("blur").args(zeroed<int>(pq()), local<int>(64), 1).build(); }

TEST(LaunchFailure, ForgottenArgumentsAreListedInOneError) {
    const Kernel kernel = pq().kernel_builder("blur").args(unset, local<int>(1)).build();
    EXPECT_ERROR(kernel.enq(), CL_INVALID_KERNEL_ARGS, "kernel 'blur'",
                 kernel.checks_args() ? "not set: 0 'out', 2 'radius'" : "not set: 0, 2");
}

TEST(LaunchFailure, ForgottenArgumentsAreListedAfterTheHandleWasHandedOut) {
    const Kernel kernel = pq().kernel_builder("blur").args(unset, local<int>(1), 1).build();
    ASSERT_NE(kernel.raw(), nullptr);
    EXPECT_ERROR(kernel.enq(), CL_INVALID_KERNEL_ARGS, "kernel 'blur'", "not set: 0");
}

TEST(LaunchFailure, ALocalSizeThatDoesNotDivideTheRange) {
    EXPECT_ERROR(blur().cmd().local_work_size(64).enq(), CL_INVALID_WORK_GROUP_SIZE,
                 "kernel 'blur': local size 64 does not divide global size 1000 in dimension 0; 1024 would");
    EXPECT_ERROR(blur().cmd().global_work_size(8, 2).local_work_size(2, 3).enq(), CL_INVALID_WORK_GROUP_SIZE,
                 "local size 3 does not divide global size 2 in dimension 1; 3 would");
}

TEST(LaunchFailure, ALocalSizeThatIsTooLarge) {
    const Kernel kernel = blur();
    const std::size_t most = kernel.max_work_group_size(pq().device());
    const Dims wide(pq().max_work_group_size() / 2, 4);
    EXPECT_ERROR(kernel.cmd().global_work_size(wide).local_work_size(wide).enq(), CL_INVALID_WORK_GROUP_SIZE,
                 "work-groups of " + to_string(wide.len()) + " items", "is " + to_string(most));

    const std::size_t deepest = pq().device().info(device_info::max_work_item_sizes).at(2);
    const Dims deep(1, 1, deepest + 1);
    EXPECT_ERROR(kernel.cmd().global_work_size(deep).local_work_size(deep).enq(),
                 deep.len() > most ? CL_INVALID_WORK_GROUP_SIZE : CL_INVALID_WORK_ITEM_SIZE,
                 "local size " + to_string(deepest + 1) + " in dimension 2 is above " + to_string(deepest));
    EXPECT_ERROR(kernel.cmd().local_work_size(0).enq(), CL_INVALID_WORK_GROUP_SIZE,
                 "local size 0 has no work-items");
}

TEST(LaunchFailure, SizesOfAnotherRank) {
    EXPECT_ERROR(blur().cmd().local_work_size(4, 1).enq(), CL_INVALID_WORK_DIMENSION,
                 "local size {4, 1} is 2-dimensional, but global size 1000 is 1-dimensional");
    EXPECT_ERROR(blur().cmd().global_work_size(4, 4).global_work_offset(1).enq(), CL_INVALID_WORK_DIMENSION,
                 "offset 1 is 1-dimensional", "{4, 4}");
}

TEST(LaunchFailure, TheRequiredSizeIsTheDefaultAndNoOtherIsTaken) {
    const auto out = zeroed<int>(pq(), 1);
    const Kernel tiled = pq().kernel_builder("tiled").arg(out).global_work_size(8, 8).build();
    tiled.enq();
    EXPECT_EQ(out.to_vector(), std::vector{42});
    EXPECT_ERROR(tiled.cmd().local_work_size(2, 4).enq(), CL_INVALID_WORK_GROUP_SIZE,
                 "local size {2, 4} differs from its reqd_work_group_size {4, 2, 1}");
    EXPECT_ERROR(tiled.cmd().global_work_size(8, 3).enq(), CL_INVALID_WORK_GROUP_SIZE,
                 "local size 2 (its reqd_work_group_size) does not divide global size 3 in dimension 1");
    EXPECT_ERROR(tiled.cmd().global_work_size(8).enq(), CL_INVALID_WORK_DIMENSION,
                 "required local size {4, 2}");
}

TEST(LaunchFailure, TooMuchLocalMemory) {
    const Kernel kernel = blur();
    const std::size_t limit = pq().device().local_memory_bytes();
    EXPECT_ERROR(kernel.cmd().arg(1, local<int>(limit)).enq(), CL_OUT_OF_RESOURCES, "kernel 'blur'",
                 "local memory", to_string(4 * limit) + " bytes", "has " + to_string(limit));
    kernel.cmd().global_work_size(1).enq();
    pq().finish();
}

TEST(LaunchFailure, TheKernelsOwnLocalVariablesCountToo) {
    SKIP_ON_DEFECT("local_variables_not_reported");
    const std::size_t limit = pq().device().local_memory_bytes();
    EXPECT_ERROR(blur().cmd().arg(1, local<int>(limit / 4)).enq(), CL_OUT_OF_RESOURCES,
                 to_string(limit) + " bytes of local memory for its arguments", "its own variables");
}

TEST(LaunchFailure, IdsPastTheAddressBits) {
    EXPECT_ERROR(blur().cmd().global_work_offset(SIZE_MAX - 5).enq(), CL_INVALID_GLOBAL_OFFSET,
                 "global size 1000 at offset " + to_string(SIZE_MAX - 5), "address bits");
    const PoseInfo narrow(CL_DEVICE_ADDRESS_BITS, cl_uint{32});
    EXPECT_ERROR(blur().cmd().global_work_size(1, std::size_t{1} << 32).enq(), CL_INVALID_GLOBAL_WORK_SIZE,
                 "global size 4294967296", "dimension 1", "4294967295", "32 address bits");
}

TEST(LaunchFailure, AnotherContext) {
    const Queue foreign = Queue::builder().device(pq().device()).build();
    const Kernel kernel = pq().kernel_builder("lookup").arg(nullptr).build();
    EXPECT_ERROR(kernel.cmd().queue(foreign).enq(), CL_INVALID_CONTEXT, "kernel 'lookup'", "another context");
    EXPECT_ERROR(kernel.set_default_queue(foreign), CL_INVALID_CONTEXT, "kernel 'lookup'", "another context");
    EXPECT_ERROR(kernel.set_arg(0, Buffer<int>::builder().queue(foreign).len(4).build()), CL_INVALID_CONTEXT,
                 "the buffer given for argument 0", "another context");
}

TEST(LaunchFailure, AProgramThatWasNotBuiltForTheQueuesDevice) {
    const std::vector<Device> devices = pq().device().platform().devices();
    SKIP_UNLESS(devices.size() > 1, "a second device on its platform");
    const Context context = Context::builder().devices(devices).build();
    const Program program =
        Program::builder().src("kernel void idle() {}").devices({devices[0]}).build(context);
    const Kernel kernel = Kernel::builder().program(program).name("idle").global_work_size(1).build();
    EXPECT_ERROR(kernel.cmd().queue(Queue(context, devices[1])).enq(), CL_INVALID_PROGRAM_EXECUTABLE,
                 "not built for the queue's device '" + devices[1].name(), "but for '" + devices[0].name());
}

TEST(LaunchFailure, AnAllocationThatFailsAtFirstUseGivesTheSizes) {
    const auto data = zeroed<int>(pq(), 1000);
    const Kernel kernel = pq().kernel_builder("blur").args(data, local<int>(1), 1).build();
    const std::string memory = to_string(pq().device().global_memory_bytes()) + " bytes";
    const FailCall fault("clEnqueue*", CL_MEM_OBJECT_ALLOCATION_FAILURE, 1, 2);
    EXPECT_ERROR(kernel.enq(), CL_MEM_OBJECT_ALLOCATION_FAILURE, "kernel 'blur'", "buffer takes 4000 bytes",
                 memory);
    EXPECT_ERROR(data.to_vector(), CL_MEM_OBJECT_ALLOCATION_FAILURE, "buffer takes 4000 bytes", memory);
}

TEST(LaunchFailure, AConstantBufferThatIsTooLarge) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Kernel kernel = pq().kernel_builder("lookup").arg(zeroed<int>(pq(), 100)).build();
    const PoseInfo small(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong{256});
    const FailCall fault("clEnqueueNDRangeKernel");
    EXPECT_ERROR(kernel.enq(), CL_OUT_OF_RESOURCES, "0 'table' is a constant buffer of 400 bytes", "is 256");
}

TEST(LaunchFailure, AnyOtherRefusalKeepsItsStatusAndNamesTheKernel) {
    const Kernel kernel = blur();
    const FailCall fault("clEnqueueNDRangeKernel", CL_OUT_OF_HOST_MEMORY);
    EXPECT_ERROR(kernel.cmd().local_work_size(7).enq(), CL_OUT_OF_HOST_MEMORY, "kernel 'blur'", "1000");
}

}  // namespace oclpp::test::launch_failure_test
