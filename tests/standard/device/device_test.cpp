// Finding and choosing platforms and devices.
#include <barrier>
#include <thread>

#include <fmt/core.h>

#include "standard/command_support.hpp"

namespace device_test {

using namespace oclpp;

TEST(DeviceTest, TheGettersAgreeWithTheDriver) {
    const Device device = Device::best();
    EXPECT_EQ(device.name(), device.info(device_info::name));
    EXPECT_EQ(device.vendor(), device.info(device_info::vendor));
    EXPECT_EQ(device.driver_version(), device.info(device_info::driver_version));
    EXPECT_EQ(device.version(), Version::parse(device.info(device_info::version)));
    EXPECT_EQ(device.compute_units(), device.info(device_info::max_compute_units));
    EXPECT_EQ(device.local_memory_bytes(), device.info(device_info::local_mem_size));
    EXPECT_EQ(device.max_allocation_bytes(), device.info(device_info::max_mem_alloc_size));
    EXPECT_EQ(device.supports_images(),
              device.info(device_info::image_support) && !test::has_defect("images_abort"));
    EXPECT_EQ(device.platform(), Platform::best());
    EXPECT_EQ(device.platform().name(), device.platform().info(platform_info::name));
    EXPECT_EQ(Device::retain(device.raw()), device);
    EXPECT_EQ(Platform(device.platform().as_core()), device.platform());
    EXPECT_TRUE(test::printed(device).starts_with(device.name()));
    EXPECT_ERROR(Device().name(), CL_INVALID_VALUE, "empty Device");
}

// Otherwise `for (const auto& name : Device::best().extensions())` would read freed memory.
static_assert(std::is_same_v<decltype(Device::best().extensions()), std::vector<std::string>>);
static_assert(std::is_same_v<decltype(Device::best().platform().name()), std::string>);

TEST(DeviceTest, ExtensionsAreWholeWords) {
    const test::PoseInfo device_pose(CL_DEVICE_EXTENSIONS, "cl_khr_fp64 cl_x"),
        platform_pose(CL_PLATFORM_EXTENSIONS, "cl_khr_icd");
    const Device device = Device::best();
    EXPECT_TRUE(device.has_extension("cl_khr_fp64"));
    EXPECT_FALSE(device.has_extension("cl_khr_fp6"));
    EXPECT_TRUE(device.platform().has_extension("cl_khr_icd"));
    EXPECT_FALSE(device.platform().has_extension("cl_khr"));
}

TEST(DeviceTest, WithNoDriverListsAreEmptyAndBuildersSayHowToInstallOne) {
    const test::ScratchFolder no_drivers;
    CONTINUE_IN_FRESH_PROCESS("OCL_ICD_VENDORS=" + no_drivers.path());
    EXPECT_TRUE(Platform::list().empty());
    EXPECT_TRUE(Device::list().empty());
    EXPECT_ERROR(ProQue::builder().src("").build(), CL_DEVICE_NOT_FOUND, "no OpenCL driver",
                 "pocl-opencl-icd");
}

TEST(DeviceTest, APlatformWithNoDevicesIsPassedOver) {
    const auto platforms = Platform::list();
    // Mesa's platforms are listed even where they have no device.
    SKIP_UNLESS(Device::list().back().platform() != platforms.front(), "a second platform with a device");
    const test::FailCall first_has_none("clGetDeviceIDs", CL_DEVICE_NOT_FOUND);
    EXPECT_NE(Device::best().platform(), platforms.front());
    EXPECT_TRUE(first_has_none.fired());
}

TEST(DeviceTest, PlatformsWithNoDevicesAreNamedWhenThereIsNoOther) {
    const std::string name = Platform::best().name();
    const test::FailCall none("clGetDeviceIDs", CL_DEVICE_NOT_FOUND, 1, 100);
    EXPECT_TRUE(Device::list().empty());
    EXPECT_ERROR(Device::best(), CL_DEVICE_NOT_FOUND, "no OpenCL device", name);
}

TEST(DeviceTest, PoclWithNoDeviceGetsAHintAtItsCacheFolder) {
    CONTINUE_IN_FRESH_PROCESS();
    const test::PoseInfo pose(CL_PLATFORM_NAME, "Portable Computing Language");
    const test::FailCall none("clGetDeviceIDs", CL_DEVICE_NOT_FOUND, 1, 100);
    EXPECT_ERROR(Device::best(), CL_DEVICE_NOT_FOUND, "set POCL_CACHE_DIR");
}

TEST(DeviceTest, AnOverrideThatMatchesNothingListsTheDevices) {
    CONTINUE_IN_FRESH_PROCESS("OCLPP_DEVICE=tesla-of-1856");
    const Device present = Device::list().front();
    EXPECT_ERROR(Device::best(), CL_DEVICE_NOT_FOUND, "OCLPP_DEVICE=tesla-of-1856", present.name());
    EXPECT_EQ(Context(present).devices().front(), present);
}

TEST(DeviceTest, TheOverrideChoosesTheDefault) {
    CONTINUE_IN_FRESH_PROCESS("OCLPP_DEVICE=chosen ONE");
    cl_device_id last = Device::list().back().raw();
    const test::PoseInfo pose(CL_DEVICE_NAME, "The Chosen One", last);
    EXPECT_EQ(Queue::builder().build().device().raw(), last);
}

TEST(DeviceTest, AGpuIsPreferred) {
    SKIP_UNLESS(Device::list().size() > 1 && Device::list(DeviceType::gpu).empty(),
                "several CPUs, one of which can pose as a GPU");
    cl_device_id last = Device::list().back().raw();
    const test::PoseGpu pose(last);
    EXPECT_EQ(Device::best().raw(), last);
    EXPECT_EQ(Device::list(DeviceType::gpu).size(), 1U);
    EXPECT_NE(DeviceSpecifier(DeviceType::cpu).resolve().raw(), last);
}

TEST(DeviceTest, DevicesOfOneNameStayDistinctAndSelectable) {
    const test::PoseInfo pose(CL_DEVICE_NAME, "twin");
    const auto platforms = Platform::list();
    std::vector<Device> chosen;
    for (std::size_t p = 0; p < platforms.size(); ++p)
        for (std::size_t d = 0; d < platforms[p].devices().size(); ++d)
            chosen.push_back(DeviceSpecifier(fmt::format("{}:{}", p, d)).resolve());
    EXPECT_EQ(chosen, Device::list());
    for (std::size_t i = 1; i < chosen.size(); ++i) EXPECT_NE(chosen[i], chosen[i - 1]);
}

TEST(DeviceTest, AnIndexWrapsAround) {
    const auto devices = Platform::best().devices();
    for (std::size_t i = 0; i < 2 * devices.size() + 1; ++i)
        EXPECT_EQ(DeviceSpecifier(i).resolve(), devices[i % devices.size()]);
    EXPECT_THROW(DeviceSpecifier(-1), Error);
    EXPECT_ERROR(DeviceSpecifier(DeviceType::custom).resolve(), CL_DEVICE_NOT_FOUND, "custom",
                 devices[0].name());
}

TEST(DeviceTest, EightThreadsListTheSameDevicesAsTheProcessStarts) {
    SKIP_ON_DEFECT("one_host_thread");
    CONTINUE_IN_FRESH_PROCESS();
    std::vector<std::vector<Device>> lists(8);
    std::barrier start(8);
    {
        std::vector<std::jthread> threads;
        threads.reserve(lists.size());
        for (auto& list : lists) {
            threads.emplace_back([&] {
                start.arrive_and_wait();
                list = Device::list();
            });
        }
    }
    ASSERT_FALSE(Device::list().empty());
    for (const auto& list : lists) EXPECT_EQ(list, Device::list());
}

TEST(DeviceTest, AnOlderPlatformKeepsWhatItHasAndRefusesTheRestByName) {
    for (const int minor : {1, 2}) {
        const test::PoseVersion pose(1, minor);
        const Queue queue = Queue::builder().build();
        EXPECT_EQ(Buffer<int>::builder().queue(queue).len(3).fill_val(5).build().to_vector(),
                  std::vector(3, 5));
        EXPECT_FALSE(queue.device().supports_svm());
        EXPECT_ERROR(Svm<int>::builder().queue(queue).len(1).build(), CL_INVALID_OPERATION,
                     queue.device().name());
    }
}

TEST(DeviceTest, SubDevicesRunCommands) {
    SKIP_ON_DEFECT("sub_devices_crash");
    const Device device = Device::best();
    SKIP_UNLESS(device.supports(Feature::sub_devices), "sub-devices");
    const auto parts = device.partition(Partition::equally(1));
    ASSERT_EQ(parts.size(), device.compute_units());
    EXPECT_EQ(parts[0].compute_units(), 1U);
    const Queue queue{Context(parts[0])};
    EXPECT_EQ(queue.device(), parts[0]);
    EXPECT_EQ(Buffer<int>::builder().queue(queue).len(3).fill_val(5).build().to_vector(), std::vector(3, 5));
}

TEST(DeviceTest, AContextOfSubDevicesBuildsAndLaunchesOnEach) {
    SKIP_ON_DEFECT("sub_devices_crash");
    const Device device = Device::best();
    SKIP_UNLESS(device.supports(Feature::sub_devices) && device.compute_units() > 1, "two sub-devices");
    auto parts = device.partition(Partition::equally(1));
    parts.resize(2);
    const Context context = Context::builder().devices(parts).build();
    ASSERT_EQ(context.devices(), parts);
    const auto source =
        Program::builder().src("typedef int count; kernel void k(global count* v) { *v += 7; }");
    const Program first = source.build(context), second = source.build(context);
    EXPECT_TRUE(second.from_cache());
    for (const Program& program :
         {first, second, Program::builder().binaries(first.binaries()).build(context)}) {
        for (const Device& part : parts) {
            const ProQue pro_que(program, Queue(context, part), 1);
            EXPECT_EQ(pro_que.device(), part);
            const auto buffer = pro_que.create_buffer<int>();
            pro_que.kernel_builder("k").arg(buffer).build().enq();
            EXPECT_EQ(buffer.to_vector(), std::vector{7});
        }
    }
}

// Or a loop over them would outlive them.
static_assert(!std::is_reference_v<decltype(Context().devices())>);
static_assert(!std::is_reference_v<decltype(Program().devices())>);
static_assert(!std::is_reference_v<decltype(Kernel().signature())>);

}  // namespace device_test
