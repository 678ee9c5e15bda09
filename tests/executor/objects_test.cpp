// Tasks on the standard tier's own objects, in the order of the executor's queue.
#include <algorithm>
#include <functional>

#include "executor/rig.hpp"

namespace task_objects_test {
using namespace oclpp;
using test::counting;
using test::Words;

test::Rig& rig() { return test::rig<2>(); }
const Queue& queue() { return rig().executor.queue(); }

Buffer<std::uint32_t> buffer_of(const Words& values) {
    return Buffer<std::uint32_t>::builder().queue(queue()).copy_host_slice(values).build();
}

Task on_eight(std::string_view kernel) { return rig().task(kernel).global_work_size(8).local_work_size(4); }

TEST(TaskObjects, ATaskOnABufferRunsWholeOnTheQueueInItsOrder) {
    const auto buffer = buffer_of(Words(8));
    const test::CallLog log;
    buffer.fill(5).enq();
    auto task = on_eight("add").args(buffer, 1).run();
    EXPECT_EQ(buffer.to_vector(), Words(8, 6));
    EXPECT_EQ(log.calls("clEnqueueNDRangeKernel").at(0).queue, queue().raw());
    EXPECT_EQ(log.count("clCreateUserEvent"), 0U);
    EXPECT_EQ(task.get().shares().at(0).device, queue().device());
    EXPECT_EQ(task.get().why_not_split(), "the task uses an object of the executor's queue");
}

TEST(TaskObjects, ATaskThatMustWaitStillKeepsItsPlaceInTheQueue) {
    SKIP_ON_DEFECT("flush_blocks");
    const auto array = rig().array(counting(8));
    const auto buffer = buffer_of(Words(8));
    const Event gate = Event::user(rig().executor.context());
    rig().add(array, 1).ewait(gate).run();
    buffer.fill(99).enq();
    on_eight("copy").args(in(split(array)), buffer).run();
    on_eight("add").args(buffer, 10).run();
    auto read = buffer.read().enq_async();
    buffer.fill(0).enq();
    rig().add(rig().zeros(8), 1).run().get();
    gate.set_complete();
    EXPECT_EQ(read.get(), counting(8, 11));
    EXPECT_EQ(buffer.to_vector(), Words(8));
}

TEST(TaskObjects, DataPassesBetweenBuffersAndArrays) {
    const auto buffer = buffer_of(counting(8));
    const auto array = rig().zeros(8);
    for (std::uint32_t round = 0; round < 10; ++round) {
        on_eight("copy").args(in(buffer), out(array)).run();
        rig().add(array, 1, round % 2 == 0).run();
        on_eight("copy").args(in(array), out(buffer)).run();
    }
    EXPECT_EQ(buffer.to_vector(), counting(8, 10));
}

TEST(TaskObjects, AFailureReachesTasksOnTheSameBufferButNotTheQueue) {
    SKIP_ON_DEFECT("flush_blocks");
    const auto buffer = buffer_of(Words(8)), apart = buffer_of(Words(8));
    const Event gate = Event::user(rig().executor.context());
    auto failing = on_eight("add").args(buffer, 1).ewait(gate).run();
    auto dependant = on_eight("add").args(buffer, 1).run();
    auto unrelated = on_eight("add").args(apart, 1).run();
    gate.set_failed(CL_OUT_OF_HOST_MEMORY);
    EXPECT_ERROR(failing.get(), CL_OUT_OF_HOST_MEMORY, "did not run");
    EXPECT_ERROR(dependant.get(), CL_OUT_OF_HOST_MEMORY, "did not run");
    unrelated.get();
    EXPECT_EQ(apart.to_vector(), Words(8, 1));
}

/// Fails a task that writes `buffer`, and sees it end.
void spoil(const Buffer<std::uint32_t>& buffer) {
    EXPECT_ERROR(on_eight("add").args(buffer, 1U).local_work_size(3).run().get(), CL_INVALID_WORK_GROUP_SIZE);
}

TEST(TaskObjects, ABufferStaysFailedForTasksUntilItIsWrittenWhole) {
    const auto good = buffer_of(counting(8)), buffer = buffer_of(Words(8));
    const std::vector<std::function<void()>> mends{
        [&] { buffer.write(counting(8)).enq(); },
        [&] { buffer.fill(7).enq(); },
        [&] { good.copy(buffer).enq(); },
        [&] { std::ranges::fill(buffer.map().write_invalidate().enq(), 7U); },
        [&] { on_eight("copy").args(in(good), out(buffer)).run(); },
    };
    Words host(8);
    for (const auto& mend : mends) {
        spoil(buffer);
        buffer.fill(0).len(7).enq();
        buffer.copy(buffer_of(Words(8))).enq();
        const auto array = rig().zeros(8);
        EXPECT_ERROR(on_eight("copy").args(in(buffer), out(array)).run().get(), CL_INVALID_WORK_GROUP_SIZE,
                     "kernel 'add'");
        EXPECT_ERROR(array.to_vector(), CL_INVALID_WORK_GROUP_SIZE, "kernel 'add'");
        EXPECT_ERROR(on_eight("add").args(array, 1U).read(buffer, host).run().get(),
                     CL_INVALID_WORK_GROUP_SIZE);
        mend();
        on_eight("add").args(buffer, 1U).read(buffer, host).run().get();
        EXPECT_EQ(host.back(), 8U);
    }
}

TEST(TaskObjects, AKernelThatFailedOnItsDeviceSpoilsWhatItWritesAndNotWhatItReads) {
    const auto from = buffer_of(counting(8)), to = buffer_of(Words(8));
    {
        const test::FailCommand fault("clEnqueueNDRangeKernel");
        EXPECT_ERROR(on_eight("copy").args(in(from), out(to)).run().get(), CL_OUT_OF_RESOURCES);
        EXPECT_ERROR(queue().finish(), CL_OUT_OF_RESOURCES);
    }
    Words host(8);
    EXPECT_ERROR(on_eight("add").args(to, 1U).run().get(), CL_OUT_OF_RESOURCES, "kernel 'copy'");
    EXPECT_ERROR(on_eight("add").args(rig().zeros(8), 1U).read(to, host).run().get(), CL_OUT_OF_RESOURCES);
    on_eight("add").args(from, 1U).read(from, host).run().get();
    EXPECT_EQ(host, counting(8, 1));
}

TEST(TaskObjects, AFailureEndsWithItsBufferThoughTheHandleIsUsedAgain) {
    const BufferPool pool(queue());
    spoil(pool.take<std::uint32_t>(8));
    const auto again = pool.take<std::uint32_t>(8);
    EXPECT_EQ(pool.idle_bytes(), 0U);
    EXPECT_NO_THROW(on_eight("add").args(again, 1U).run().get());
}

TEST(TaskObjects, ReadTakesBuffersOfAnySizeBesideArrays) {
    const auto small = buffer_of(counting(8)), large = buffer_of(Words(5 << 20, 3));
    const auto array = rig().array(counting(8));
    Words host(8), array_host(8), large_host(large.len());
    EXPECT_EQ(on_eight("add").args(small, 1).read(small, host).run().get().bytes_moved(), 32U);
    EXPECT_EQ(host, counting(8, 1));
    on_eight("add").args(large, 1).read(large, large_host).read(array, array_host).run();
    EXPECT_EQ(large_host.front() + large_host.back(), 7U);
    EXPECT_EQ(array_host, counting(8));
    EXPECT_ERROR(on_eight("add").read(large, host), CL_INVALID_VALUE, "host range of 8");
}

TEST(TaskObjects, AnObjectOfAnotherContextIsRefused) {
    const auto foreign = Buffer<std::uint32_t>::builder().context(Context(Device::best())).len(8).build();
    Words host(8);
    EXPECT_ERROR(on_eight("add").arg(foreign), CL_INVALID_CONTEXT, "another context");
    EXPECT_ERROR(on_eight("add").read(foreign, host), CL_INVALID_CONTEXT, "another context");
}

TEST(TaskObjects, ImagesAndSamplers) {
    SKIP_ON_DEFECT("images_abort");
    SKIP_UNLESS(queue().device().supports_images(), "images");
    const auto program = rig().executor.build_program(R"(
        kernel void shift(read_only image2d_t from, sampler_t sampler, write_only image2d_t to) {
            int2 at = (int2)(get_global_id(0), get_global_id(1));
            write_imageui(to, at, read_imageui(from, sampler, at + (int2)(1, 0)));
        })");
    const auto from =
        Image<std::uint32_t>::builder().queue(queue()).dims(2, 1).copy_host_slice(counting(8)).build();
    const auto to = Image<std::uint32_t>::builder().queue(queue()).dims(2, 1).build();
    const auto sampler = Sampler::builder()
                             .context(queue().context())
                             .normalized_coords(false)
                             .addressing_mode(AddressingMode::clamp_to_edge)
                             .build();
    Words host(8);
    rig()
        .executor.task(program, "shift")
        .args(from, sampler, to)
        .global_work_size(2, 1)
        .read(to, host)
        .run()
        .get();
    EXPECT_EQ(host, (Words{4, 5, 6, 7, 4, 5, 6, 7}));
}

TEST(TaskObjects, SharedVirtualMemory) {
    SKIP_UNLESS(queue().device().supports_svm(), "SVM");
    const test::Rig own(Executor::builder().devices({queue().device()}));
    Words host(8);
    for (int round = 0; round < 2; ++round) {
        {
            const auto shared = Svm<std::uint32_t>::builder()
                                    .queue(own.executor.queue())
                                    .copy_host_slice(counting(8))
                                    .build();
            own.task("add")
                .args(shared, 2)
                .global_work_size(8)
                .local_work_size(4)
                .read(shared, host)
                .run()
                .get();
        }
        // The same parameter takes a buffer once the SVM is gone.
        const auto array = own.array(host);
        own.add(array, 1).run();
        EXPECT_EQ(array.to_vector(), counting(8, 3));

        // NVIDIA refuses that, so the launch is made again with a kernel that has never had SVM.
        const test::FailCall refusal("clEnqueueNDRangeKernel", CL_INVALID_KERNEL_ARGS);
        const test::CallLog log;
        own.add(array, 1).run().get();
        const auto launches = log.calls("clEnqueueNDRangeKernel");
        ASSERT_EQ(launches.size(), 2U);
        EXPECT_NE(launches[1].args[1], launches[0].args[1]);
        EXPECT_EQ(log.count("clSetKernelArgSVMPointer"), 0U);
        EXPECT_EQ(array.to_vector(), counting(8, 4));
    }
}

TEST(TaskObjects, Pipes) {
    SKIP_UNLESS(queue().device().supports(Feature::pipes), "pipes");
    const Executor executor = Executor::builder().devices({queue().device()}).build();
    const auto program = executor.build_program(Program::builder().language_version({2, 0}).src(R"(
        kernel void send(global const uint* from, write_only pipe uint to) {
            uint value = from[get_global_id(0)];
            write_pipe(to, &value);
        }
        kernel void sum(read_only pipe uint from, global uint* total) {
            uint value;
            if (read_pipe(from, &value) == 0) atomic_add(total, value);
        })"));
    const auto pipe = Pipe<std::uint32_t>::builder().queue(executor.queue()).max_packets(8).build();
    const auto total = executor.create_array<std::uint32_t>(1);
    executor.task(program, "send").args(executor.create_array(counting(8)), pipe).global_work_size(8).run();
    executor.task(program, "sum").args(pipe, total).global_work_size(8).run();
    EXPECT_EQ(total.to_vector(), Words{28});
}

}  // namespace task_objects_test
