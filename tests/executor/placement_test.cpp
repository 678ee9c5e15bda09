// Which devices get a task: only those that have room for it, in shares that follow measured speed.
#include "executor/program_set.hpp"
#include "executor/rig.hpp"
#include "executor/steady.hpp"

namespace placement_test {
using namespace oclpp;
using internal::exec::KernelRecord;
using test::counting;
using test::Words;

constexpr auto source = R"(
    kernel void look_up(constant uint* table, global uint* v, local uint* tile) {
        local uint own[256];
        size_t i = get_global_id(0), lane = get_local_id(0);
        own[table[0] + 64 * lane] = tile[lane] = table[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        v[i] = (own[64 * lane] + tile[lane]) / 2;
    })";

/// Two devices with equal shares, of which the first claims to have `bytes` of some memory.
struct Cramped {
    Cramped(cl_uint key, cl_ulong bytes) : pose(key, bytes, first) {}

    /// The number of shares of a task with a table of `len` elements and a tile of `tile_len`.
    std::size_t shares(std::size_t len, std::size_t tile_len) const {
        const auto values = executor.create_array<std::uint32_t>(8);
        const Report report =
            executor.task(program, "look_up")
                .args(executor.create_array(counting(len)), split(values), local<cl_uint>(tile_len))
                .global_work_size(8)
                .local_work_size(4)
                .run()
                .get();
        EXPECT_EQ(values.to_vector(), counting(8));
        EXPECT_EQ(report.shares().back().device, executor.devices()[1]);
        return report.shares().size();
    }

    cl_device_id first = Device::list().front().raw();
    test::PoseInfo pose;
    Executor executor = Executor::builder().devices(test::some_devices(2)).balance(Balance::equal).build();
    ExecutorProgram program = executor.build_program(source);
};

TEST(Placement, ADeviceThatCannotHoldAnArrayGetsNoShare) {
    SKIP_UNLESS(Device::list().size() > 1, "a second device");
    test::wait_for_fresh_devices();
    cl_device_id small = Device::list().front().raw();
    const test::PoseInfo pose(CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong{1} << 20U, small);
    const test::Rig two(2);
    const Report report = two.add(two.zeros(300'000), 1).run().get();
    EXPECT_EQ(report.why_not_split(), "only one device may run it");
    EXPECT_EQ(report.shares().front().device, two.executor.devices()[1]);
}

TEST(Placement, ADeviceWithTooLittleLocalMemoryGetsNoShare) {
    SKIP_UNLESS(Device::list().size() > 1, "a second device");
    test::wait_for_fresh_devices();
    const Cramped cramped(CL_DEVICE_LOCAL_MEM_SIZE, 4096);
    EXPECT_EQ(cramped.shares(8, 4), 2U);
    EXPECT_EQ(cramped.shares(8, 1025), 1U);
    EXPECT_EQ(cramped.shares(8, 1000), 1U) << "the kernel's own variables count too";

    Words results(64);
    const Report report =
        cramped.executor.stream(cramped.program, "look_up")
            .args(cramped.executor.create_array(counting(8)), out(results), local<cl_uint>(1025))
            .local_work_size(4)
            .chunk_len(8)
            .run()
            .get();
    for (const Share& share : report.shares()) EXPECT_EQ(share.device, cramped.executor.devices()[1]);
}

TEST(Placement, ADeviceWithTooLittleConstantMemoryGetsNoShare) {
    SKIP_UNLESS(Device::list().size() > 1, "a second device");
    const Cramped cramped(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 1024);
    EXPECT_EQ(cramped.shares(256, 4), 2U);
    EXPECT_EQ(cramped.shares(257, 4), 1U);
}

TEST(Placement, AStreamThatFitsNoDeviceIsRefusedWithTheLimit) {
    const test::PoseInfo pose(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong{1024});
    const Executor executor = Executor::builder().devices(test::some_devices(1)).build();
    const ExecutorProgram program = executor.build_program(source);
    SKIP_UNLESS(program.for_device(executor.devices()[0]).signature("look_up").is_known(), "argument info");
    Words results(8);
    const auto stream = [&](std::size_t len, std::size_t tile_len) {
        return executor.stream(program, "look_up")
            .args(executor.create_array<cl_uint>(len), out(results), local<cl_uint>(tile_len))
            .run();
    };
    EXPECT_ERROR(stream(257, 4), CL_INVALID_VALUE, "an array of 1028 bytes", "1024", "constant memory");
    EXPECT_ERROR(stream(8, 1 << 28), CL_INVALID_VALUE, "1073741824 bytes of local arguments");
}

/// An executor with measured shares, whose measures are the test's. Its times are hours, so that no real
/// one, of a link or a queue, can change a placement.
class MeasuredBalance : public testing::Test {
protected:
    static constexpr std::size_t len = 64;

    /// What the planner knows of the task that run() submits.
    template <class Use>
    auto with_record(Use use) const {
        const auto kernel = detail::Access::state(rig.program).kernel("add");
        const std::scoped_lock lock(kernel->engine->planning);
        return use(kernel->record_for(len));
    }

    void pretend_hours_per_item(double first, double second) const {
        with_record([&](KernelRecord& record) {
            for (int launch = 0; launch < 4; ++launch) {
                record.speeds.record(0, first * 3600);
                record.speeds.record(1, second * 3600);
            }
        });
    }

    /// The length of each share.
    std::vector<std::size_t> run() {
        std::vector<std::size_t> lens;
        for (const Share& share : rig.add(array, 1).run().get().shares())
            lens.push_back(share.end - share.begin);
        EXPECT_EQ(array.to_vector(), counting(len, ++runs));
        return lens;
    }

    test::Rig rig{Executor::builder().devices(test::some_devices(2))};
    Array<std::uint32_t> array = rig.array(counting(len));
    std::uint32_t runs = 0;
};

TEST_F(MeasuredBalance, SharesFollowTheSpeedsAndEachShareIsTimed) {
    using Lens = std::vector<std::size_t>;
    pretend_hours_per_item(1, 3);
    EXPECT_EQ(run(), (Lens{48, 16}));
    const std::vector<internal::exec::DeviceSpeed> nominal(2);
    for (const std::size_t device : {0, 1})
        EXPECT_LT(
            with_record([&](KernelRecord& record) { return record.speeds.time_per_item(device, nominal); }),
            3600);

    pretend_hours_per_item(7, 1);
    EXPECT_EQ(run(), (Lens{8, 56}));
    pretend_hours_per_item(1, 1000);
    EXPECT_EQ(run(), Lens{64});
}

TEST_F(MeasuredBalance, AFirstSmallTaskStaysWholeAndALargeOneIsRightHoweverItIsShared) {
    EXPECT_EQ(rig.add(array, 1).run().get().why_not_split(), "sharing would not pay");

    const std::size_t large = test::has_defect("slow_kernels") ? 1 << 10 : 1 << 20;
    const auto values = rig.array(counting(large));
    for (int step = 0; step < 12; ++step) rig.add(values, 1).run();
    EXPECT_TRUE(values.to_vector() == counting(large, 12));
}

}  // namespace placement_test
