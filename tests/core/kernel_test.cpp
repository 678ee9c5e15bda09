// Kernels, their arguments and their launches.
#include <algorithm>

#include "rig.hpp"

namespace oclpp::core::kernel_test {

Kernel kernel_named(std::string_view name) { return create_kernel(rig::program(), name); }

/// The rank, and the offset, global size and local size in three dimensions, as the device saw them.
std::vector<cl_uint> range_seen(const Dims& offset, const Dims& global, const Dims& local) {
    const auto out = create_buffer<cl_uint>(rig::context(), {}, 10);
    const auto kernel = kernel_named("describe_range");
    set_kernel_arg(kernel, 0, out);
    enqueue_kernel(rig::queue(), kernel, offset, global, local);
    return rig::download(out);
}

TEST(Kernel, IsFoundByName) {
    std::vector<std::string> names;
    for (const auto& kernel : create_kernels_in_program(rig::program())) {
        names.push_back(get_kernel_info(kernel, kernel_info::function_name));
    }
    std::ranges::sort(names);
    EXPECT_EQ(names, (std::vector<std::string>{"add", "describe_range", "in_pairs", "take_each_kind"}));
    EXPECT_ERROR(kernel_named("ad"), CL_INVALID_KERNEL_NAME, "no kernel 'ad'", "describe_range");
}

TEST(Kernel, TakesEachKindOfArgument) {
    const struct {
        int whole;
        float part;
    } pair{2, 0.5F};
    const auto out = create_buffer<float>(rig::context(), {}, 3);
    const auto kernel = kernel_named("take_each_kind");
    set_kernel_arg(kernel, 0, out);
    set_kernel_arg(kernel, 1, Float3(1, 2, 3));
    set_kernel_arg_bytes(kernel, 2, std::as_bytes(std::span(&pair, 1)));
    set_kernel_arg_local<float>(kernel, 3, 4);
    set_kernel_arg(kernel, 4, nullptr);
    enqueue_task(rig::queue(), kernel);
    EXPECT_EQ(rig::download(out), (std::vector<float>{3, 2.5, -1}));
}

TEST(Kernel, ReadsHalves) {
    SKIP_ON_DEFECT("vload_half_aborts");
    const auto program = create_program_with_source(
        rig::context(),
        "kernel void widen(global const half* in, global float* out) { *out = vload_half(1, in); }");
    build_program(program);
    const auto halves = rig::upload<Half>({0, -1.25});
    const auto out = create_buffer<float>(rig::context(), {}, 1);
    const auto kernel = create_kernel(program, "widen");
    set_kernel_arg(kernel, 0, halves);
    set_kernel_arg(kernel, 1, out);
    enqueue_task(rig::queue(), kernel);
    EXPECT_EQ(rig::download(out).front(), -1.25F);
}

TEST(Kernel, LocalMemoryCountsElements) {
    const auto kernel = kernel_named("take_each_kind");
    const test::CallLog log;
    set_kernel_arg_local<Float4>(kernel, 3, 5);
    EXPECT_EQ(log.calls("clSetKernelArg").at(0).args[2], 80U);
    EXPECT_ERROR(set_kernel_arg_local<Float4>(kernel, 3, SIZE_MAX / 8), CL_INVALID_VALUE, "overflow");
}

TEST(Kernel, ARefusedArgumentIsNamed) {
    const auto kernel = kernel_named("add");
    EXPECT_ERROR(set_kernel_arg(kernel, 2, 1.0F), CL_INVALID_ARG_INDEX, "kernel 'add'", "argument 2");
    EXPECT_ERROR(set_kernel_arg(kernel, 1, 1.0), CL_INVALID_ARG_SIZE, "8 bytes", "argument 1");
    EXPECT_ERROR(enqueue_kernel(rig::queue(), kernel, {}, 8), CL_INVALID_KERNEL_ARGS, "kernel 'add'",
                 "not every argument");
}

TEST(Kernel, LaunchesOverTheGivenRange) {
    EXPECT_EQ(range_seen({5, 0, 7}, {4, 6, 2}, {2, 3, 1}),
              (std::vector<cl_uint>{3, 5, 0, 7, 4, 6, 2, 2, 3, 1}));
    EXPECT_EQ(range_seen({}, {1, 1}, {}), (std::vector<cl_uint>{2, 0, 0, 0, 1, 1, 1, 1, 1, 1}));
}

TEST(Kernel, RefusesARangeThatMakesNoSense) {
    EXPECT_ERROR(range_seen({}, {}, {}), CL_INVALID_GLOBAL_WORK_SIZE, "'describe_range' has no global size");
    EXPECT_ERROR((range_seen({}, {8, 8}, 4)), CL_INVALID_WORK_DIMENSION, "global size {8, 8}, local size 4");
    EXPECT_ERROR((range_seen({1, 1}, 8, {})), CL_INVALID_WORK_DIMENSION, "offset {1, 1}");
    EXPECT_ERROR(range_seen({}, 8, 0), CL_INVALID_WORK_GROUP_SIZE, "a local size is 0");
    EXPECT_ERROR(range_seen({}, 10, 4), CL_INVALID_WORK_GROUP_SIZE, "global size 10, local size 4");
}

TEST(Kernel, LaunchesAndTransfersAskTheDriverNothing) {
    std::vector<float> host(8);
    const auto buffer = rig::upload(host);
    const auto kernel = kernel_named("add");
    const auto& queue = rig::queue();
    const test::CallLog log;
    set_kernel_arg(kernel, 0, buffer);
    set_kernel_arg(kernel, 1, 1.0F);
    enqueue_write_buffer(queue, buffer, Block::yes, 0, host);
    enqueue_kernel(queue, kernel, {}, 8);
    enqueue_copy_buffer(queue, buffer, buffer, 0, 4, 4);
    enqueue_read_buffer(queue, buffer, Block::yes, 0, host);
    EXPECT_EQ(log.names(), (std::vector<std::string>{"clSetKernelArg", "clSetKernelArg",
                                                     "clEnqueueWriteBuffer", "clEnqueueNDRangeKernel",
                                                     "clEnqueueCopyBuffer", "clEnqueueReadBuffer"}));
}

TEST(Kernel, ACloneHasArgumentsOfItsOwn) {
    SKIP_BEFORE(2, 1);
    const auto buffer = rig::upload(std::vector<float>(8));
    const auto kernel = kernel_named("add");
    set_kernel_arg(kernel, 0, buffer);
    set_kernel_arg(kernel, 1, 1.0F);
    const auto clone = clone_kernel(kernel);
    set_kernel_arg(clone, 1, 10.0F);
    enqueue_kernel(rig::queue(), kernel, {}, 8);
    enqueue_kernel(rig::queue(), clone, {}, 8);
    EXPECT_EQ(rig::download(buffer), std::vector<float>(8, 11));
}

TEST(Kernel, DescribesItsParameters) {
    SKIP_BEFORE(1, 2);
    const auto kernel = kernel_named("take_each_kind");
    EXPECT_EQ(get_kernel_arg_info(kernel, 3, arg_info::name), "scratch");
    EXPECT_EQ(get_kernel_arg_info(kernel, 3, arg_info::address_qualifier), AddressQualifier::local);
    EXPECT_EQ(get_kernel_arg_info(kernel, 4, arg_info::type_qualifier), TypeQualifier::is_const);
}

TEST(Kernel, DescribesItsWorkGroups) {
    const auto required = [](std::string_view name) {
        return get_kernel_work_group_info(kernel_named(name), rig::device(),
                                          work_group_info::compile_work_group_size);
    };
    EXPECT_EQ(required("in_pairs"), Dims(2, 1, 1));
    EXPECT_EQ(required("add"), Dims());
}

TEST(Kernel, DescribesItsSubGroups) {
    SKIP_WITHOUT(sub_groups);
    const auto kernel = kernel_named("add");
    const auto size =
        get_kernel_sub_group_info(kernel, rig::device(), sub_group_info::max_sub_group_size_for_ndrange, 32);
    const auto count =
        get_kernel_sub_group_info(kernel, rig::device(), sub_group_info::sub_group_count_for_ndrange, 32);
    ASSERT_NE(size, 0U);
    EXPECT_EQ(count, (32 + size - 1) / size);
    SKIP_ON_DEFECT("no_sub_group_limit");
    EXPECT_GE(get_kernel_sub_group_info(kernel, rig::device(), sub_group_info::max_num_sub_groups), 1U);
}

TEST(Kernel, ANativeKernelGetsItsBuffers) {
    SKIP_WITHOUT(native_kernels);
    const auto a = rig::upload<int>({20});
    const auto b = rig::upload<int>({1});
    const std::vector factors{2};
    enqueue_native_kernel(rig::queue(),
                          [factors](std::span<void* const> buffers) {
                              if (buffers.size() == 2)
                                  *static_cast<int*>(buffers[1]) +=
                                      factors[0] * *static_cast<int*>(buffers[0]);
                          },
                          {a, b});
    EXPECT_EQ(rig::download(b).front(), 41);

    std::atomic<int> calls = 0;
    enqueue_native_kernel(rig::queue(),
                          [&](std::span<void* const> buffers) { calls += buffers.empty() ? 1 : 100; });
    finish(rig::queue());
    EXPECT_EQ(calls, 1);
}

}  // namespace oclpp::core::kernel_test
