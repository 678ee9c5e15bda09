// Tasks in shares: `split`, `halo`, `reduce`, and the kernels that must run whole.
#include <functional>
#include <map>
#include <numeric>

#include "executor/rig.hpp"

namespace split_test {
using namespace oclpp;
using test::counting;
using test::Words;
using Cuts = std::vector<std::size_t>;

test::Rig& rig() { return test::rig<3>(); }

bool has_argument_info() {
    return rig().program.for_device(rig().executor.devices()[0]).signature("add").is_known();
}

Cuts cuts_of(const Report& report) {
    Cuts cuts{report.shares().front().begin};
    for (const Share& share : report.shares()) {
        EXPECT_EQ(share.begin, cuts.back());
        cuts.push_back(share.end);
    }
    return cuts;
}

TEST(Split, SharesAreEqualInWholeWorkGroupsAndInTheOrderOfTheDevices) {
    const auto array = rig().array(counting(40));
    const Report report = rig().add(array, 5).run().get();
    EXPECT_EQ(cuts_of(report), (Cuts{0, 12, 28, 40}));
    for (std::size_t i = 0; i < 3; ++i) EXPECT_EQ(report.shares()[i].device, rig().executor.devices()[i]);
    EXPECT_EQ(report.why_not_split(), "");
    EXPECT_EQ(array.to_vector(), counting(40, 5));
    EXPECT_EQ(rig().add(rig().zeros(4), 5).run().get().why_not_split(), "the range is too short to cut");
}

TEST(Split, WeightsFixTheShares) {
    const test::Rig weighted(Executor::builder().devices(test::some_devices(3)).balance({1, 0, 3}));
    const Report report = weighted.add(weighted.zeros(64), 1).run().get();
    EXPECT_EQ(cuts_of(report), (Cuts{0, 16, 64}));
    EXPECT_EQ(report.shares()[1].device, weighted.executor.devices()[2]);
}

TEST(Split, TwoDevicesNeverSeeOneMemoryObject) {
    const auto array = rig().array(counting(24));
    const test::CallLog log;
    rig().add(array, 1).run().get();
    std::map<std::uintptr_t, int> buffers_by_context;
    for (const test::Call& call : log.calls("clCreateBuffer")) ++buffers_by_context[call.args[0]];
    EXPECT_EQ(buffers_by_context.size(), 3U);
    EXPECT_EQ(log.count("clCreateUserEvent"), 0U);
    EXPECT_EQ(rig().executor.context().devices().size(), 1U);
}

TEST(Split, IdsMeanWhatTheyMeanOnOneDeviceInTwoAndThreeDimensions) {
    const auto expect_ids = [](const Dims& shape, const Dims& global, const Dims& local, const Dims& offset,
                               const Cuts& cuts) {
        const auto array = rig().array(Words(shape.len(), 1));
        const std::size_t layer = shape.len() / shape[shape.rank() - 1];
        const Report report = rig()
                                  .task("ids")
                                  .args(split(array).part_len(layer), cl_uint(shape[0]), cl_uint(shape[1]))
                                  .global_work_size(global)
                                  .local_work_size(local)
                                  .global_work_offset(offset)
                                  .run()
                                  .get();
        EXPECT_EQ(cuts_of(report), cuts);
        Words expected(shape.len(), 1);
        const auto first = offset.as_origin();
        for (std::size_t z = first[2]; z < first[2] + global[2]; ++z)
            for (std::size_t y = first[1]; y < first[1] + global[1]; ++y)
                for (std::size_t x = first[0]; x < first[0] + global[0]; ++x)
                    expected[(z * shape[1] + y) * shape[0] + x] =
                        std::uint32_t(x + 100 * y + 10000 * z + 1000000 * global[0]);
        EXPECT_EQ(array.to_vector(), expected);
    };
    expect_ids({7, 9}, {4, 6}, {2, 2}, {2, 1}, {1, 3, 5, 7});
    expect_ids({5, 6, 8}, {4, 4, 7}, {2, 2, 1}, {1, 1, 1}, {1, 3, 6, 8});
}

TEST(Split, InTheSteadyStateOnlyHalosMove) {
    auto from = rig().array(counting(48)), to = rig().zeros(48);
    Words expected = counting(48);
    for (int step = 0; step < 4; ++step) {
        const Report report = rig()
                                  .task("stir")
                                  .args(in(split(from).halo(1, 2)), split(to), 48, 1, 2)
                                  .global_work_size(48)
                                  .local_work_size(4)
                                  .run()
                                  .get();
        constexpr std::size_t halos = 2 * (1 + 2) * 4;
        EXPECT_EQ(report.bytes_moved(), halos + (step == 0 ? 48 * 4 : 0));
        std::swap(from, to);
        const Words before = expected;
        for (std::size_t i = 0; i < 48; ++i)
            expected[i] = 3 * before[i] + (i >= 1 ? before[i - 1] : 1) + 7 * (i + 2 < 48 ? before[i + 2] : 2);
    }
    EXPECT_EQ(from.to_vector(), expected);
}

TEST(Split, PartLenServesAPaddedRange) {
    const auto from = rig().array(Words(9, 1)), to = rig().zeros(9);
    const Report report = rig()
                              .task("stir")
                              .args(split(from).part_len(1), out(split(to).part_len(1)), 9, 0, 0)
                              .global_work_size(24)
                              .local_work_size(4)
                              .run()
                              .get();
    EXPECT_EQ(cuts_of(report), (Cuts{0, 8, 16, 24}));
    EXPECT_EQ(report.bytes_moved(), 9 * 4U);
    EXPECT_EQ(to.to_vector(), Words(9, 11));
}

TEST(Split, AnArrayThatIsOnlyReadGoesToEveryDeviceOnce) {
    SKIP_UNLESS(has_argument_info(), "argument info");
    const auto table = rig().array(counting(10)), to = rig().zeros(24);
    const Task task = rig().task("gather").args(table, split(to), 10).global_work_size(24).local_work_size(4);
    EXPECT_EQ(task.run().get().bytes_moved(), 3 * 10 * 4U);
    EXPECT_EQ(to.to_vector()[23], (7 * 23 + 3) % 10U);
    EXPECT_EQ(task.run().get().bytes_moved(), 0U);
}

TEST(Split, InAndOutOverrideTheSignature) {
    const auto from = rig().array(counting(24)), to = rig().array(counting(24, 100));
    const auto copy = [](const auto& source, const auto& target) {
        return rig().task("copy").args(source, target).global_work_size(24).local_work_size(4).run().get();
    };
    const Report shared = copy(in(from), out(split(to)));
    EXPECT_EQ(shared.shares().size(), 3U);
    EXPECT_EQ(shared.bytes_moved(), 3 * 24 * 4U);
    EXPECT_EQ(to.to_vector(), counting(24));
    EXPECT_EQ(copy(in(split(from).halo(1)), split(to)).bytes_moved(), 0U);
    EXPECT_EQ(copy(in(from), out(to)).bytes_moved(), 0U);
    EXPECT_TRUE(copy(from, split(to)).why_not_split().ends_with("is written, and neither split nor reduced"));
}

TEST(Split, AKernelThatCouldTellRunsWhole) {
    const auto array = rig().zeros(24);
    const Report sized = rig().task("from_end").arg(split(array)).global_work_size(24).run().get();
    EXPECT_EQ(cuts_of(sized), (Cuts{0, 24}));
    EXPECT_EQ(sized.why_not_split(), "the kernel uses get_global_size");
    EXPECT_EQ(array.to_vector().front(), 23U);

    Task grouped = rig().task("place_in_group").arg(split(array)).global_work_size(24);
    EXPECT_EQ(grouped.run().get().why_not_split(),
              "the kernel uses get_local_id, and no local size is given");
    EXPECT_EQ(grouped.local_work_size(4).run().get().shares().size(), 3U);
    EXPECT_EQ(array.to_vector().back(), 3U);
}

TEST(Split, MacrosFromTheBuilderCountAndAProgramWithNoSourceRunsWhole) {
    const Executor& executor = rig().executor;
    const auto array = rig().zeros(24);
    const auto program =
        executor.build_program(Program::builder()
                                   .option("-DN=get_global_size(0)")
                                   .src("kernel void k(global uint* v) { v[get_global_id(0)] = N; }"));
    EXPECT_EQ(executor.task(program, "k").arg(split(array)).global_work_size(24).run().get().shares().size(),
              1U);

    const auto loaded = executor.build_program(rig().program.binaries());
    const Report report = executor.task(loaded, "add")
                              .args(split(array), 1)
                              .global_work_size(24)
                              .local_work_size(4)
                              .run()
                              .get();
    EXPECT_EQ(report.why_not_split(), "the kernel's source is not known");
    EXPECT_EQ(array.to_vector(), Words(24, 25));
}

TEST(Split, ReduceCombinesTheSharesCopiesInOrderAndMovesOnlyThose) {
    SKIP_ON_DEFECT("atomics_abort");
    const auto values = rig().array(counting(24)), sums = rig().array({7, 7});
    const auto run = [&](std::uint32_t identity, auto op) {
        return rig()
            .task("tally")
            .args(split(values), reduce(sums, identity, op), 2)
            .global_work_size(24)
            .local_work_size(4)
            .run()
            .get();
    };
    run(0, std::plus<>());
    EXPECT_EQ(sums.to_vector(), (Words{132, 144}));
    EXPECT_EQ(run(1, [](std::uint32_t a, std::uint32_t b) { return 100 * a + b; }).bytes_moved(), 3 * 2 * 4U);
    EXPECT_EQ(sums.to_vector(), (Words{13'45'77, 17'49'81}));
}

TEST(Split, AReducingKernelMayIndexByGroupAndTakeLocalMemory) {
    const auto values = rig().array(counting(24)), most = rig().zeros(6);
    const auto larger = [](std::uint32_t a, std::uint32_t b) { return std::max(a, b); };
    const Report report = rig()
                              .task("group_max")
                              .args(split(values), reduce(most, 0, larger), local<std::uint32_t>(4))
                              .global_work_size(24)
                              .local_work_size(4)
                              .run()
                              .get();
    EXPECT_EQ(report.shares().size(), 3U);
    EXPECT_EQ(most.to_vector(), (Words{19, 23, 0, 0, 0, 0}));
}

TEST(Split, AReductionOfNothingIsTheIdentity) {
    const auto sums = rig().array({7, 7});
    rig()
        .task("tally")
        .args(split(rig().zeros(0)), reduce(sums, 3, std::plus<>()), 2)
        .global_work_size(0)
        .run();
    EXPECT_EQ(sums.to_vector(), (Words{3, 3}));
}

TEST(Split, ADeclarationThatCannotHoldIsRefusedBeforeAnythingRuns) {
    SKIP_UNLESS(has_argument_info(), "argument info");
    const auto a = rig().array(counting(24)), b = rig().zeros(24);
    const auto stir = [](const auto& from, const auto& to, int items = 24) {
        return rig().task("stir").args(from, to, 24, 0, 0).global_work_size(items).run();
    };
    const test::CallLog log;
    EXPECT_ERROR(stir(split(a), split(b), 25), CL_INVALID_VALUE, "kernel 'stir': argument 0 'from'",
                 "25 steps", "24 elements");
    EXPECT_ERROR(stir(a, split(b).halo(1)), CL_INVALID_VALUE, "'to' has a halo, but is written");
    EXPECT_ERROR(stir(split(a).halo(1), split(a)), CL_INVALID_VALUE, "the same array");
    EXPECT_ERROR(stir(a, reduce(a, 0, std::plus<>())), CL_INVALID_VALUE, "the same array");
    EXPECT_ERROR(split(a).halo(-1), CL_INVALID_VALUE, "-1");
    EXPECT_EQ(log.count("clEnqueue*"), 0U);
    EXPECT_EQ(a.to_vector(), counting(24));
}

}  // namespace split_test
