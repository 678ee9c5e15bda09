// Building an executor, its programs and reports, and the end of its life.
#include <cmath>
#include <sstream>
#include <thread>

#include "executor/rig.hpp"
#include "executor/steady.hpp"

namespace executor_test {
using namespace oclpp;
using test::counting;
using test::Words;

void pause(std::span<std::uint32_t>) { std::this_thread::sleep_for(std::chrono::milliseconds(20)); }

TEST(Executor, TakesTheDefaultPlatformOrTheGivenDevicesOrAll) {
    const Executor usual = Executor::builder().build();
    EXPECT_EQ(usual.devices(), Device::best().platform().devices());
    EXPECT_EQ(usual.queue().device(), Device::best());
    EXPECT_EQ(usual.queue().context(), usual.context());
    EXPECT_EQ(Executor::builder().all_devices().build().devices(), Device::list());
    const std::vector last{Device::list().back()};
    EXPECT_EQ(Executor::builder().all_devices().devices(last).build().devices(), last);
}

TEST(Executor, ItsQueueIsOnAGpuIfItHasOne) {
    SKIP_UNLESS(Device::list().size() > 1 && Device::list(DeviceType::gpu).empty(), "a second CPU device");
    test::wait_for_fresh_devices();
    cl_device_id last = Device::list().back().raw();
    const test::PoseGpu pose(last);
    EXPECT_EQ(Executor::builder().devices(Device::list()).build().queue().device().raw(), last);
}

TEST(Executor, OptionsThatCannotHoldAreRefused) {
    const auto two = [] { return Executor::builder().devices(test::some_devices(2)); };
    EXPECT_ERROR(Executor::builder().devices({}).build(), CL_INVALID_VALUE, "1 to 62 devices", "given 0");
    EXPECT_ERROR(Executor::builder().devices(test::some_devices(63)).build(), CL_INVALID_VALUE, "given 63");
    EXPECT_ERROR(two().balance(std::vector{1.0}).build(), CL_INVALID_VALUE, "1 weights for 2 devices");
    EXPECT_ERROR(two().balance(std::vector{1.0, -2.0}).build(), CL_INVALID_VALUE, "-2");
    EXPECT_ERROR(two().balance(std::vector{1.0, std::nan("")}).build(), CL_INVALID_VALUE, "nan");
    EXPECT_ERROR(two().balance(std::vector{0.0, 0.0}).build(), CL_INVALID_VALUE, "above 0");
}

TEST(Executor, EmptyObjectsAreErrors) {
    const Executor executor = Executor::builder().build();
    EXPECT_FALSE(Executor());
    EXPECT_NE(executor, Executor());
    EXPECT_ERROR(Executor().finish(), CL_INVALID_VALUE, "Executor");
    EXPECT_ERROR(executor.task(ExecutorProgram(), "add"), CL_INVALID_VALUE, "ExecutorProgram");
}

TEST(Executor, AProgramIsBuiltForEveryDevice) {
    const test::Rig& rig = test::rig<3>();
    std::size_t least = SIZE_MAX;
    for (const Device& device : rig.executor.devices()) {
        const Kernel add = Kernel::builder().program(rig.program.for_device(device)).name("add").build();
        least = std::min(least, add.max_work_group_size(device));
    }
    EXPECT_EQ(rig.program.max_work_group_size("add"), least);
    EXPECT_THROW(rig.executor.build_program("kernel void k( {"), BuildError);
    EXPECT_ERROR(rig.executor.build_program(std::vector<std::vector<std::byte>>(2)), CL_INVALID_VALUE,
                 "2 binaries for 3 devices");
}

// PoCL 3.1 shares a kernel's code among like devices that have the same options, and miscounts its users.
TEST(Executor, LikeDevicesGetDistinctProgramsOnlyWhereSharingAborts) {
    const std::vector<Device> devices = Device::list();
    SKIP_UNLESS(devices.size() > 1 && devices[0].name() == devices[1].name(), "a second device like it");
    const test::Rig rig(2);
    const auto options_for = [&](const Device& device) {
        return core::get_program_build_info(rig.program.for_device(device).as_core(), device.as_core(),
                                            build_info::options);
    };
    EXPECT_EQ(options_for(devices[0]) != options_for(devices[1]), test::on_driver("pocl3"));
}

TEST(Executor, AReportHasTimesOnlyWithProfiling) {
    const test::Rig& plain = test::rig<3>();
    const Report untimed = plain.add(plain.zeros(4), 1, false).run().get();
    EXPECT_ERROR(untimed.kernel_time(), CL_PROFILING_INFO_NOT_AVAILABLE, "profiling(true)");
    EXPECT_ERROR(untimed.read_time(), CL_PROFILING_INFO_NOT_AVAILABLE, "profiling(true)");
    std::ostringstream text;
    text << untimed;
    EXPECT_TRUE(text.str().starts_with("0 to 4 on '")) << text.str();
    EXPECT_NE(text.str().find("0 bytes moved (whole: argument 0"), std::string::npos) << text.str();

    const test::Rig timed(
        Executor::builder().devices(test::some_devices(2)).balance(Balance::equal).profiling(true));
    const auto array = timed.zeros(4096);
    Words host(4096);
    const Report reading = timed.add(array, 1).read(array, host).run().get();
    EXPECT_GT(reading.kernel_time().count(), 0);
    EXPECT_GT(reading.read_time().count(), 0);
    const Report whole = timed.add(array, 1, false).run().get();
    EXPECT_GT(whole.kernel_time().count(), 0);
    EXPECT_EQ(whole.read_time().count(), 0);
}

TEST(Executor, DestroyedWithTasksRunningItFinishesThemAndItsArraysLiveOn) {
    Array<std::uint32_t> array;
    Future<Report> last;
    {
        const test::Rig rig(2);
        array = rig.array(counting(8));
        array.on_host(&pause);
        rig.add(array, 1).run();
        last = rig.add(array, 1, false).run();
    }
    EXPECT_TRUE(last.is_ready());
    EXPECT_EQ(array.to_vector(), counting(8, 2));
    array.fill_async(1);
    EXPECT_EQ(array.to_vector(), Words(8, 1));
}

Future<Future<std::vector<std::uint32_t>>> leave_work_behind(test::Rig rig) {
    const auto array = rig.zeros(8);
    co_await array.on_host(&pause);
    array.on_host(&pause);
    rig.add(array, 3).run();
    co_return array.read_async();
}

TEST(Executor, ItsLastCopyMayDieInACoroutine) {
    auto read = leave_work_behind(test::Rig(2)).get();
    EXPECT_TRUE(read.is_ready());
    EXPECT_EQ(read.get(), Words(8, 3));
}

TEST(Executor, ItsLastCopyMayDieInsideItsOwnWork) {
    Promise<void> dropped;
    Future<Words> read;
    {
        const test::Rig rig(1);
        const auto array = rig.zeros(8);
        array.on_host(
            [copy = rig.executor, wait = dropped.future()](std::span<std::uint32_t>) { wait.get(); });
        rig.add(array, 3).run();
        read = array.read_async();
    }
    dropped.set_value();
    EXPECT_EQ(read.get(), Words(8, 3));
}

TEST(Executor, AFailureThatNobodySawGoesToTheHandlerAtTheEnd) {
    Promise<std::exception_ptr> heard;
    auto failure = heard.future();
    ErrorHandler before =
        set_error_handler([&](std::exception_ptr error) { heard.set_value(std::move(error)); });
    Executor::builder().build().create_array<int>(1).on_host(
        [](std::span<int>) { throw std::range_error("lost"); });
    EXPECT_THROW(std::rethrow_exception(failure.get()), std::range_error);
    set_error_handler(std::move(before));
}

}  // namespace executor_test
