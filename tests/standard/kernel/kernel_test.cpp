// Kernel itself: its builder, defaults, binding, launches, clones and handles.
#include <sstream>
#include <thread>

#include "kernel_support.hpp"

namespace oclpp::test::kernel_test {

using Ints = std::vector<int>;

const ProQue& pq() {
    return per_suite([] {
        return ProQue::builder()
            .dims(4)
            .src(R"(
            kernel void add(global int* data, int amount) { data[get_global_id(0)] += amount; }
            kernel void shape(global int* out) {
                if (get_group_id(0) + get_group_id(1) + get_local_id(0) + get_local_id(1) != 0) return;
                out[0] = get_global_size(0), out[1] = get_local_size(0), out[2] = get_global_id(0);
                out[3] = get_global_size(1), out[4] = get_local_size(1), out[5] = get_global_id(1);
            }
            kernel void take_ends(global int* data, int16 from) {
                data[get_global_id(0)] += get_global_id(0) == 0 ? from.s0 : from.sf;
            })")
            .build();
    });
}

Kernel adder(const Buffer<int>& data, int amount) {
    return pq().kernel_builder("add").args(data, amount).build();
}

TEST(Kernel, ProQueGivesItsQueueAndDims) {
    const auto data = zeroed<int>(pq(), 6);
    const Kernel add = adder(data, 3);
    add.enq();
    EXPECT_EQ(data.to_vector(), (Ints{3, 3, 3, 3, 0, 0}));
    EXPECT_EQ(add.default_queue(), pq().queue());
    EXPECT_EQ(add.program(), pq().program());
    EXPECT_EQ(add.arg_count(), 2U);
    EXPECT_EQ(add.info(kernel_info::function_name), "add");
    EXPECT_GE(add.max_work_group_size(pq().device()), 1U);
    EXPECT_EQ((std::ostringstream() << add).str(), "Kernel 'add' (2 arguments)");
}

TEST(Kernel, SizesComeFromTheBuilderTheSettersOrTheLaunch) {
    const auto out = zeroed<int>(pq(), 6);
    const Kernel shape = pq().kernel_builder("shape")
                             .arg(out)
                             .global_work_size(8, 6)
                             .local_work_size(2, 3)
                             .global_work_offset(5, 7)
                             .build();
    shape.enq();
    EXPECT_EQ(out.to_vector(), (Ints{8, 2, 5, 6, 3, 7}));

    shape.cmd().global_work_size(12, 9).global_work_offset(1, 2).enq();
    EXPECT_EQ(out.to_vector(), (Ints{12, 2, 1, 9, 3, 2}));
    shape.cmd().local_work_size(4, 1).enq();
    EXPECT_EQ(out.to_vector(), (Ints{8, 4, 5, 6, 1, 7}));

    shape.set_default_global_work_size(4, 2);
    shape.set_default_local_work_size({4, 1});
    shape.set_default_global_work_offset({9, 8});
    shape.enq();
    EXPECT_EQ(out.to_vector(), (Ints{4, 4, 9, 2, 1, 8}));
    EXPECT_EQ(shape.default_global_work_size(), Dims(4, 2));
    EXPECT_EQ(shape.default_local_work_size(), Dims(4, 1));
    EXPECT_EQ(shape.default_global_work_offset(), Dims(9, 8));
}

TEST(Kernel, TheQueueComesFromTheBuilderTheSetterOrTheLaunch) {
    const Queue second(pq().context()), third(pq().context());
    const Kernel add = pq().kernel_builder("add").queue(second).args(zeroed<int>(pq()), 1).build();
    const CallLog log;
    add.enq();
    second.finish();
    add.cmd().queue(third).enq();
    third.finish();
    add.set_default_queue(pq().queue());
    add.enq();
    pq().finish();
    const auto launches = log.calls("clEnqueueNDRangeKernel");
    ASSERT_EQ(launches.size(), 3U);
    EXPECT_EQ(launches[0].queue, second.raw());
    EXPECT_EQ(launches[1].queue, third.raw());
    EXPECT_EQ(launches[2].queue, pq().queue().raw());
}

TEST(Kernel, ALaunchWaitsForEventsAndGivesOne) {
    const auto data = zeroed<int>(pq());
    const Event gate = Event::user(pq().context());
    Event launched;
    EventList list;
    const CallLog log;
    adder(data, 1).cmd().ewait(gate).enew(launched).enew(list).enq();
    EXPECT_EQ(log.calls("clEnqueueNDRangeKernel").at(0).wait_list.size(), 1U);
    EXPECT_EQ(list.last(), launched);
    gate.set_complete();
    launched.wait_for();
    EXPECT_EQ(data.to_vector(), Ints(4, 1));
}

TEST(Kernel, ALaunchThatIsHeldBackKeepsItsOwnArguments) {
    const auto data = zeroed<int>(pq());
    const Event gate = Event::user(pq().context());
    {
        const Kernel add = adder(data, 1);
        add.cmd().ewait(gate).enq();
        add.cmd().arg(1, 10).enq();
        add.set_arg(1, 100);
        add.enq();
        add.cmd().arg(0, zeroed<int>(ProQue(pq().program(), Queue(pq().context())))).enq();
    }
    gate.set_complete();
    EXPECT_EQ(data.to_vector(), Ints(4, 111));
}

TEST(Kernel, SaysWhatItsBuilderLacks) {
    EXPECT_ERROR(Kernel::builder().name("add").build(), CL_INVALID_VALUE, "program(");
    EXPECT_ERROR(pq().kernel_builder("ad").build(), CL_INVALID_KERNEL_NAME, "'ad'", "'add', 'shape'");
    EXPECT_ERROR(pq().kernel_builder("shape").args(nullptr, 1).build(), CL_INVALID_ARG_INDEX, "takes 1",
                 "given 2");
    const Kernel bare = Kernel::builder().program(pq().program()).name("shape").arg(nullptr).build();
    EXPECT_ERROR(bare.cmd().global_work_size(1).enq(), CL_INVALID_COMMAND_QUEUE, "'shape' has no queue");
    EXPECT_ERROR(bare.cmd().queue(pq().queue()).enq(), CL_INVALID_GLOBAL_WORK_SIZE,
                 "'shape' has no global size");
    EXPECT_THROW(Kernel().enq(), Error);
    EXPECT_THROW(bare.set_arg(0, Buffer<int>()), Error);
}

TEST(Kernel, RebindsByIndexAndByLabel) {
    const auto first = zeroed<int>(pq()), second = zeroed<int>(pq());
    const Kernel add = pq().kernel_builder("add").arg_named("target", first).arg_named("step", unset).build();
    add.set_arg("step", 1);
    add.enq();
    Kernel(add).set_arg("target", second);
    add.set_arg(1, 20);
    add.enq();
    EXPECT_EQ(first.to_vector(), Ints(4, 1));
    EXPECT_EQ(second.to_vector(), Ints(4, 20));
    EXPECT_ERROR(add.set_arg("stop", 1), CL_INVALID_ARG_INDEX, "no argument 'stop'", "'target'", "'step'");
    EXPECT_ERROR(add.set_arg(2, 1), CL_INVALID_ARG_INDEX, "takes 2", "no argument 2");
    EXPECT_ERROR(pq().kernel_builder("add").arg_named("x", first).arg_named("x", 1).build(), CL_INVALID_VALUE,
                 "label 'x'");
}

TEST(Kernel, ArgumentsOfALaunchHoldForThatLaunchOnly) {
    const auto bound = zeroed<int>(pq()), other = zeroed<int>(pq());
    const Kernel add = adder(bound, 1);
    add.cmd().arg(1, 10).enq();
    add.cmd().args(other, 100).enq();
    add.cmd().args(unset, 1000).enq();
    add.cmd().args(other).enq();
    add.enq();
    EXPECT_EQ(bound.to_vector(), Ints(4, 1011));
    EXPECT_EQ(other.to_vector(), Ints(4, 101));
}

TEST(Kernel, AnUnsetArgumentIsNotFilledByAnEarlierLaunch) {
    const auto data = zeroed<int>(pq());
    const Kernel add = pq().kernel_builder("add").args(unset, 2).build();
    add.cmd().arg(0, data).enq();
    EXPECT_ERROR(add.enq(), CL_INVALID_KERNEL_ARGS, "not set: 0");
    add.set_arg(0, data);
    add.enq();
    add.set_arg(1, unset);
    EXPECT_ERROR(add.enq(), CL_INVALID_KERNEL_ARGS, "not set: 1");
    EXPECT_EQ(data.to_vector(), Ints(4, 4));
}

TEST(Kernel, OneArgumentGivenTwiceDoesNotStandForAnother) {
    const Kernel add = pq().kernel_builder("add").build();
    add.cmd().args(zeroed<int>(pq()), 1).enq();
    EXPECT_ERROR(add.cmd().arg(1, 2).arg(1, 3).enq(), CL_INVALID_KERNEL_ARGS, "not set: 0");
    pq().finish();
}

TEST(Kernel, ALargeValueIsSetAgainOnlyIfAByteOfItChanged) {
    const auto data = zeroed<int>(pq());
    Int16 from(1);
    const Kernel pick = pq().kernel_builder("take_ends").args(data, from).build();
    {
        const CallLog log;
        pick.cmd().arg(1, from).enq();
        EXPECT_EQ(log.count("clSetKernelArg"), 0U);
    }
    from[15] = 10;
    const auto launch = pick.cmd().arg(1, from);
    from[15] = 100;
    launch.enq();
    pick.enq();
    EXPECT_EQ(data.to_vector(), (Ints{3, 12, 12, 12}));
}

TEST(Kernel, AnArgumentThatWasMovedFromIsUnset) {
    KernelArg data = zeroed<int>(pq());
    const KernelArg taken = std::move(data);
    EXPECT_EQ(taken.kind(), ArgKind::buffer);
    EXPECT_EQ(data.kind(), ArgKind::unset);  // NOLINT(bugprone-use-after-move)
}

TEST(Kernel, KeepsABoundTemporaryAliveUntilItIsLetGo) {
    cl_mem handle = nullptr;
    const Kernel add = [&] {
        const auto temporary = zeroed<int>(pq());
        handle = temporary.raw();
        return adder(temporary, 7);
    }();
    add.enq();
    EXPECT_EQ(Buffer<int>::retain(handle, pq().queue()).to_vector(), Ints(4, 7));
    add.set_arg(0, unset);
    EXPECT_EQ(references(handle), 0U);
}

TEST(Kernel, ANewBufferAtAFreedOnesAddressIsStillANewArgument) {
    const Kernel add = pq().kernel_builder("add").args(unset, 5).build();
    for (int round = 0; round < 8; ++round) {
        const auto data = zeroed<int>(pq());
        const CallLog log;
        add.cmd().arg(0, data).enq();
        EXPECT_EQ(log.count("clSetKernelArg"), 1U);
        EXPECT_EQ(data.to_vector(), Ints(4, 5));
    }
}

TEST(Kernel, ACloneHasArgumentsAndDefaultsOfItsOwn) {
    const auto data = zeroed<int>(pq());
    const Kernel original = pq().kernel_builder("add").arg(data).arg_named("step", 1).build();
    const Kernel clone = original.clone();
    EXPECT_NE(clone, original);
    clone.enq();
    clone.set_arg("step", 10);
    clone.set_default_global_work_size(2);
    clone.enq();
    original.enq();
    EXPECT_EQ(data.to_vector(), (Ints{12, 12, 2, 2}));
}

TEST(Kernel, ItsHandleHasTheBoundArguments) {
    const auto data = zeroed<int>(pq());
    const Kernel add = adder(data, 1);
    add.cmd().arg(1, 10).enq();
    const core::Kernel handle = add.as_core();
    core::enqueue_kernel(pq().queue().as_core(), handle, {}, 4);
    add.cmd().arg(1, 100).enq();
    core::enqueue_kernel(pq().queue().as_core(), handle, {}, 4);
    EXPECT_EQ(data.to_vector(), Ints(4, 112));
    EXPECT_EQ(Kernel::retain(add.raw()), add);

    core::set_kernel_arg(handle, 1, 5000);
    add.set_arg(1, 1);
    add.enq();
    EXPECT_EQ(data.to_vector(), Ints(4, 113));
}

TEST(Kernel, AnAdoptedKernelKeepsArgumentsThatItNeverSaw) {
    const auto data = zeroed<int>(pq());
    core::Kernel handle = core::create_kernel(pq().program().as_core(), "add");
    core::set_kernel_arg(handle, 0, data.as_core());
    const Kernel add = Kernel::adopt(handle.detach());
    add.set_default_queue(pq().queue());
    add.set_default_global_work_size(4);
    add.set_arg(1, 3);
    add.enq();
    const bool driver_clones = pq().device().platform().version() >= Version{2, 1};
    if (driver_clones) add.clone().enq();
    EXPECT_EQ(data.to_vector(), Ints(4, driver_clones ? 6 : 3));
}

TEST(Kernel, ListsAProgramsKernelsUnbound) {
    const std::vector<Kernel> kernels = Kernel::list(pq().program());
    ASSERT_EQ(kernels.size(), 3U);
    EXPECT_EQ(kernels[0].name(), "add");
    EXPECT_EQ(kernels[1].name(), "shape");
    const auto data = zeroed<int>(pq());
    kernels[0].cmd().queue(pq().queue()).global_work_size(4).args(data, 9).enq();
    EXPECT_EQ(data.to_vector(), Ints(4, 9));
}

TEST(Kernel, AnEmptyLaunchRunsNothingAndStillGivesAnEvent) {
    const Kernel add = adder(zeroed<int>(pq(), 0), 1);
    Event event;
    const CallLog log;
    add.cmd().global_work_size(0).enq();
    add.cmd().global_work_size(4, 0).enew(event).enq();
    event.wait_for();
    EXPECT_EQ(log.count("clEnqueueNDRangeKernel"), 0U);
}

TEST(Kernel, FourThreadsNeverLoseOrMixUpALaunch) {
    SKIP_ON_DEFECT("one_host_thread");
    constexpr int launches = 200;
    const Kernel add = pq().kernel_builder("add").build();
    std::vector<Buffer<int>> buffers;
    for (int i = 0; i < 4; ++i) buffers.push_back(zeroed<int>(pq()));
    std::vector<std::jthread> threads;
    for (int i = 0; i < 4; ++i) {
        threads.emplace_back([&, i] {
            for (int launch = 0; launch < launches; ++launch) add.cmd().args(buffers[i], i + 1).enq();
        });
    }
    threads.clear();
    for (int i = 0; i < 4; ++i) EXPECT_EQ(buffers[i].to_vector(), Ints(4, launches * (i + 1)));
}

}  // namespace oclpp::test::kernel_test
