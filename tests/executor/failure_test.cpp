// A failed task fails its dependants and nothing else.
#include <functional>
#include <stdexcept>

#include "executor/rig.hpp"

namespace task_failure_test {
using namespace oclpp;
using test::counting;
using test::Words;

test::Rig& one() { return test::rig<1>(); }
test::Rig& two() { return test::rig<2>(); }

Task copy(const test::Rig& rig, const Array<std::uint32_t>& from, const Array<std::uint32_t>& to) {
    return rig.task("copy").args(in(split(from)), out(split(to))).global_work_size(8).local_work_size(4);
}

void spoil(const Array<std::uint32_t>& array) {
    EXPECT_THROW(array.on_host([](std::span<std::uint32_t>) { throw std::range_error("spoilt"); }).get(),
                 std::range_error);
}

TEST(TaskFailure, ReachesWhatNeedsTheResultAndNothingElse) {
    for (const test::Rig& rig : {one(), two()}) {
        const auto source = rig.array(counting(8)), first = rig.zeros(8), second = rig.zeros(8),
                   apart = rig.zeros(8);
        const Event gate = Event::user(rig.executor.context());
        auto failing = copy(rig, source, first).ewait(gate).run();
        auto dependant = copy(rig, first, second).run();
        auto later_writer = rig.add(source, 1).run();
        auto unrelated = rig.add(apart, 1).run();
        gate.set_failed(CL_OUT_OF_HOST_MEMORY);

        EXPECT_ERROR(failing.get(), CL_OUT_OF_HOST_MEMORY, "kernel 'copy'",
                     "an event that it waits for failed");
        EXPECT_ERROR(dependant.get(), CL_OUT_OF_HOST_MEMORY, "kernel 'copy'");
        EXPECT_ERROR(second.to_vector(), CL_OUT_OF_HOST_MEMORY, "kernel 'copy'");
        EXPECT_EQ(source.to_vector(), counting(8, 1));
        EXPECT_EQ(apart.to_vector(), Words(8, 1));
        rig.executor.finish();
    }
}

TEST(TaskFailure, AnArrayStaysFailedUntilItIsWrittenWhole) {
    const test::Rig& rig = two();
    const auto good = rig.array(counting(8)), array = rig.zeros(8);
    const std::vector<std::function<void()>> mends{
        [&] { array.write_async(counting(8)); },
        [&] { array.fill_async(7); },
        [&] { good.copy_async(array); },
        [&] { copy(rig, good, array).run(); },
        [&] {
            rig.task("tally")
                .args(good, reduce(array, 0, std::plus<>()), 8)
                .global_work_size(8)
                .local_work_size(4)
                .run();
        },
    };
    for (const auto& mend : mends) {
        spoil(array);
        EXPECT_THROW(rig.add(array, 1).run().get(), std::range_error);
        EXPECT_THROW(
            rig.task("copy").args(in(good), out(split(array).part_len(1))).global_work_size(4).run().get(),
            std::range_error);
        EXPECT_THROW(array.read_async(0, 1).get(), std::range_error);
        mend();
        EXPECT_EQ(array.to_vector().back(), 7U);
    }
}

TEST(TaskFailure, AFailedReaderLeavesTheArrayGood) {
    const auto array = one().array(counting(8));
    EXPECT_THROW(array.on_host([](std::span<const std::uint32_t>) { throw std::range_error("no"); }).get(),
                 std::range_error);
    one().add(array, 1).run();
    EXPECT_EQ(array.to_vector(), counting(8, 1));
}

TEST(TaskFailure, FinishThrowsTheFirstFailureThatNobodySawOnce) {
    const auto seen = one().zeros(8), unseen = one().zeros(8);
    spoil(seen);
    one().executor.finish();
    unseen.on_host([](std::span<std::uint32_t>) { throw std::length_error("unseen"); });
    one().add(unseen, 1).run();
    EXPECT_THROW(one().executor.finish(), std::length_error);
    one().executor.finish();
}

TEST(TaskFailure, AUserEventThatIsDroppedUnsetFailsTheTask) {
    auto task = one().add(one().zeros(8), 1).ewait(Event::user(one().executor.context())).run();
    EXPECT_ERROR(task.get(), CL_INVALID_EVENT, "an event that it waits for failed");
}

TEST(TaskFailure, AnOperationThatThrowsFailsItsReduction) {
    const auto sums = two().zeros(2);
    const auto refuse = [](std::uint32_t, std::uint32_t) -> std::uint32_t { throw std::range_error("no"); };
    auto task = two()
                    .task("tally")
                    .args(split(two().zeros(8)), reduce(sums, 0, refuse), 2)
                    .global_work_size(8)
                    .local_work_size(4)
                    .run();
    EXPECT_THROW(task.get(), std::range_error);
    EXPECT_THROW(static_cast<void>(sums.to_vector()), std::range_error);
}

TEST(TaskFailure, AMistakeInTheArgumentsIsThrownAtOnceAndSpoilsNothing) {
    SKIP_UNLESS(one().program.for_device(one().executor.devices()[0]).signature("add").is_known(),
                "argument info");
    const auto array = one().array(counting(8));
    EXPECT_ERROR(one().task("add").args(array, 1.5), CL_INVALID_ARG_VALUE, "kernel 'add'", "'x'", "double");
    EXPECT_ERROR(one().task("add").arg(one().executor.create_array<float>(8)), CL_INVALID_ARG_VALUE, "'v'",
                 "float");
    EXPECT_ERROR(one().task("add").args(array, 1, 2), CL_INVALID_ARG_INDEX, "takes 2 arguments");
    EXPECT_ERROR(one().task("add").args(array, unset), CL_INVALID_KERNEL_ARGS, "argument 1");
    EXPECT_ERROR(one().task("stir").arg(array).global_work_size(8).run(), CL_INVALID_KERNEL_ARGS,
                 "1 'to', 2 'len'");
    EXPECT_ERROR(one().task("add").args(array, 1).run(), CL_INVALID_GLOBAL_WORK_SIZE, "no global size");
    EXPECT_ERROR(one().add(array, 1).global_work_offset(SIZE_MAX).run(), CL_INVALID_GLOBAL_OFFSET,
                 "overflows");
    EXPECT_ERROR(two().add(array, 1), CL_INVALID_CONTEXT, "another executor");
    EXPECT_ERROR(two().executor.task(one().program, "add"), CL_INVALID_CONTEXT, "another executor");
    EXPECT_ERROR(one().task("stir").arg(out(array)), CL_INVALID_ARG_VALUE, "'from' is only read", "out()");
    EXPECT_ERROR(one().task("absent"), CL_INVALID_KERNEL_NAME, "'absent'", "'add'");
    EXPECT_EQ(array.to_vector(), counting(8));
}

TEST(TaskFailure, ALaunchThatTheDriverRefusesIsTheFuturesFailure) {
    const auto array = two().zeros(8);
    auto task = two().add(array, 1).local_work_size(3).run();
    EXPECT_ERROR(task.get(), CL_INVALID_WORK_GROUP_SIZE, "kernel 'add'");
    EXPECT_ERROR(array.to_vector(), CL_INVALID_WORK_GROUP_SIZE, "kernel 'add'");
}

TEST(TaskFailure, AKernelThatFailsOnItsDeviceLeavesTheDeviceUsable) {
    for (const test::Rig& rig : {one(), two()}) {
        const auto array = rig.zeros(8), apart = rig.array(counting(8));
        const test::FailCommand fault("clEnqueueNDRangeKernel");
        auto failing = rig.add(array, 1).run();
        auto dependant = rig.add(array, 1).run();
        EXPECT_ERROR(dependant.get(), CL_OUT_OF_RESOURCES, "kernel 'add'");
        EXPECT_ERROR(failing.get(), CL_OUT_OF_RESOURCES, "kernel 'add'");
        rig.add(apart, 1).run();
        rig.add(apart, 1, false).run();
        EXPECT_EQ(apart.to_vector(), counting(8, 2));
    }
}

/// A little of everything. It throws, or gives the right result.
Words pipeline(const test::Rig& rig) {
    const auto values = rig.array(counting(8)), sums = rig.zeros(8), copied = rig.zeros(8);
    Words host(8);
    rig.add(values, 1).run();
    rig.add(values, 1, false).run();
    rig.task("tally")
        .args(split(values), reduce(sums, 0, std::plus<>()), 8)
        .global_work_size(8)
        .local_work_size(4)
        .run();
    rig.add(sums, 1).run();
    sums.copy_async(copied);
    rig.add(copied, 1).read(copied, host).run().get();
    return host;
}

template <class Fault>
void fail_each_in_turn() {
    for (const test::Rig& rig : {one(), two()}) {
        const Words expected = counting(8, 4);
        ASSERT_EQ(pipeline(rig), expected);
        for (std::size_t nth = 1, misses = 0; misses < 3;
             nth += test::on_driver("pocl") && !test::on_driver("nvidia") ? 1 : 11) {
            SCOPED_TRACE(nth);
            {
                const Fault fault("*", CL_OUT_OF_RESOURCES, nth);
                try {
                    EXPECT_EQ(pipeline(rig), expected);
                } catch (const Error&) {
                    EXPECT_TRUE(fault.fired());
                }
                try {
                    rig.executor.finish();
                } catch (const Error&) {
                    EXPECT_TRUE(fault.fired());
                }
                misses += fault.fired() ? 0 : 1;
            }
            ASSERT_EQ(pipeline(rig), expected);
        }
    }
}

TEST(TaskFailure, AnyCallMayFailAndTheExecutorGoesOn) { fail_each_in_turn<test::FailCall>(); }

TEST(TaskFailure, AnyCommandMayFailAndTheExecutorGoesOn) { fail_each_in_turn<test::FailCommand>(); }

}  // namespace task_failure_test
