// Platforms, devices, contexts and their discovery.

#include <algorithm>
#include <bit>
#include <memory>

#include "rig.hpp"

#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

namespace oclpp::core::device_test {

TEST(Platform, TheDefaultIsTheFirstWithADevice) {
    const auto platforms = get_platform_ids();
    const auto first =
        std::ranges::find_if(platforms, [](const Platform& p) { return !get_device_ids(p).empty(); });
    ASSERT_NE(first, platforms.end());
    EXPECT_EQ(default_platform(), *first);
    EXPECT_GE(platform_version(*first), (Version{1, 1}));
}

TEST(Platform, NoDriverIsAnEmptyList) {
    const test::FailCall no_driver("clGetPlatformIDs", CL_PLATFORM_NOT_FOUND_KHR, 1, 2);
    EXPECT_TRUE(get_platform_ids().empty());
    EXPECT_ERROR(default_platform(), CL_PLATFORM_NOT_FOUND_KHR, "install");
}

TEST(Platform, NoDeviceIsAnEmptyList) {
    const auto platform = rig::platform();
    {
        const test::PoseGpu only_gpus;
        EXPECT_TRUE(get_device_ids(platform, DeviceType::accelerator).empty());
    }
    const test::FailCall no_devices("clGetDeviceIDs", CL_DEVICE_NOT_FOUND, 1, 100);
    EXPECT_ERROR(default_platform(), CL_DEVICE_NOT_FOUND, get_platform_info(platform, platform_info::name));
}

TEST(Platform, ExtensionNamesAreWholeWords) {
    const test::PoseInfo platform_pose(CL_PLATFORM_EXTENSIONS, "cl_a_long  cl_b ");
    const test::PoseInfo device_pose(CL_DEVICE_EXTENSIONS, " cl_c_long");
    EXPECT_TRUE(has_extension(rig::platform(), "cl_b") && has_extension(rig::device(), "cl_c_long"));
    EXPECT_FALSE(has_extension(rig::platform(), "cl_a") || has_extension(rig::device(), "cl_c"));
    EXPECT_FALSE(has_extension(rig::platform(), ""));
}

TEST(Platform, LooksUpExtensionFunctionsByType) {
    SKIP_BEFORE(1, 2);
    test::PoseGlSharing gl;
    const auto ask = get_extension_function_address_for_platform<decltype(&clGetGLContextInfoKHR)>(
        rig::platform(), "clGetGLContextInfoKHR");
    ASSERT_NE(ask, nullptr);
    const auto properties = ContextProperties().platform(rig::platform()).gl_context(&gl);
    std::size_t size = 0;
    EXPECT_EQ(ask(properties.raw(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, 0, nullptr, &size), CL_SUCCESS);
    EXPECT_EQ(size, sizeof(cl_device_id));
    EXPECT_EQ(get_extension_function_address_for_platform<void (*)()>(rig::platform(), "clNoSuchThing"),
              nullptr);
}

TEST(Platform, LooksUpExtensionFunctionsTheOldWay) {
    const test::PoseGlSharing gl;
    EXPECT_NE(get_extension_function_address<void (*)()>("clGetGLContextInfoKHR"), nullptr);
    EXPECT_EQ(get_extension_function_address<void (*)()>("clNoSuchThing"), nullptr);
}

TEST(Platform, BuildsAgainAfterUnloadingTheCompiler) {
    SKIP_BEFORE(1, 2);
    const test::CallLog log;
    unload_platform_compiler(rig::platform());
    unload_compiler();
    EXPECT_EQ(log.count("clUnloadPlatformCompiler"), 1U);
    EXPECT_TRUE(rig::adds(rig::program()));
}

TEST(Device, IsListedUnderItsType) {
    const auto device = rig::device();
    const auto type = get_device_info(device, device_info::type) & ~DeviceType::default_device;
    EXPECT_EQ(get_device_ids(rig::platform(), type).front(), device);
    EXPECT_GE(device_version(device), (Version{1, 1}));
}

TEST(Device, DividesEquallyAndByCounts) {
    SKIP_WITHOUT(sub_devices);
    const auto device = rig::device();
    const auto units = get_device_info(device, device_info::max_compute_units);
    const auto parts = create_sub_devices(device, Partition::equally(1));
    ASSERT_EQ(parts.size(), units);
    EXPECT_EQ(get_device_info(parts.back(), device_info::parent_device), device);
    EXPECT_EQ(get_device_info(parts.back(), device_info::max_compute_units), 1U);
    EXPECT_EQ(create_sub_devices(device, Partition::by_counts({1})).size(), 1U);
    EXPECT_THROW(create_sub_devices(device, Partition::by_counts({units, 1})), Error);
}

TEST(Device, APartitionIsAWellFormedList) {
    const auto raw = [](const Partition& partition) {
        return std::vector(partition.raw().begin(), partition.raw().end());
    };
    using List = std::vector<std::intptr_t>;
    EXPECT_EQ(raw(Partition::by_counts({3, 1})), (List{CL_DEVICE_PARTITION_BY_COUNTS, 3, 1, 0, 0}));
    EXPECT_EQ(raw(Partition::by_affinity_domain(AffinityDomain::numa)),
              (List{CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, CL_DEVICE_AFFINITY_DOMAIN_NUMA, 0}));
    EXPECT_ERROR((Partition::by_counts({3, 0, 1})), CL_INVALID_DEVICE_PARTITION_COUNT, "{3, 0, 1}");
    EXPECT_ERROR(Partition::equally(0), CL_INVALID_VALUE, "at least one");
}

TEST(Device, ItsClocksAdvance) {
    SKIP_WITHOUT(host_timer);
    const auto before = get_device_and_host_timer(rig::device());
    EXPECT_NE(before.device, 0U);
    EXPECT_NE(before.host, 0U);
    EXPECT_GE(get_host_timer(rig::device()), before.host);
}

TEST(Context, HoldsItsDevices) {
    const auto devices = get_device_ids(rig::platform());
    const auto context = create_context(ContextProperties().platform(rig::platform()), devices);
    EXPECT_EQ(get_context_info(context, context_info::devices), devices);
    const auto by_type = create_context_from_type({}, DeviceType::all);
    EXPECT_EQ(get_context_info(by_type, context_info::num_devices), devices.size());
    EXPECT_ERROR(create_context({}, {}), CL_INVALID_VALUE, "no device");
    const test::PoseGpu only_gpus;
    EXPECT_ERROR(create_context_from_type({}, DeviceType::accelerator), CL_DEVICE_NOT_FOUND, "accelerator");
}

TEST(Context, RefusesADeviceOfAnotherPlatform) {
    const auto properties = ContextProperties().platform(rig::platform());
    const auto device = rig::device();
    const test::PoseInfo foreign(CL_DEVICE_PLATFORM, std::uintptr_t{8});
    EXPECT_ERROR(create_context(properties, device), CL_INVALID_DEVICE, "not of the context's platform");
}

TEST(Context, EachPropertyIsListedOnce) {
    EXPECT_EQ(ContextProperties().raw(), nullptr);
    int handle = 0;
    const auto address = reinterpret_cast<cl_context_properties>(&handle);
    const auto properties = ContextProperties()
                                .interop_user_sync(false)
                                .gl_context(&handle)
                                .egl_display(&handle)
                                .glx_display(&handle)
                                .wgl_hdc(&handle)
                                .cgl_sharegroup(&handle)
                                .interop_user_sync(true);
    const std::vector<cl_context_properties> expected{CL_CONTEXT_INTEROP_USER_SYNC,
                                                      1,
                                                      CL_GL_CONTEXT_KHR,
                                                      address,
                                                      CL_EGL_DISPLAY_KHR,
                                                      address,
                                                      CL_GLX_DISPLAY_KHR,
                                                      address,
                                                      CL_WGL_HDC_KHR,
                                                      address,
                                                      CL_CGL_SHAREGROUP_KHR,
                                                      address,
                                                      0};
    EXPECT_EQ(std::vector(properties.raw(), properties.raw() + expected.size()), expected);
    EXPECT_FALSE(properties.platform());
}

TEST(Context, PassesOnTheDriversReports) {
    std::string heard;
    const test::CallLog log;
    const auto context =
        create_context({}, rig::device(), [&](std::string_view message, std::span<const std::byte> data) {
            heard = std::string(message) + std::to_string(data.size());
        });
    // No driver reports on demand, so this test calls what the driver was given.
    const auto args = log.calls("clCreateContext").at(0).args;
    const auto notify = std::bit_cast<void (*)(const char*, const void*, std::size_t, void*)>(args[3]);
    notify("trouble ", "abc", 3, std::bit_cast<void*>(args[4]));
    EXPECT_EQ(heard, "trouble 3");
}

TEST(Context, ItsCallbacksEndWithIt) {
    SKIP_BEFORE(3, 0);
    std::atomic<int> destroyed = 0;
    std::shared_ptr<void> token(nullptr, [&](void*) { ++destroyed; });
    auto context = create_context({}, rig::device(), [own = std::move(token)](auto, auto) {});
    set_context_destructor_callback(context, [&] { ++destroyed; });
    EXPECT_EQ(destroyed, 0);
    context = {};
    EXPECT_TRUE(rig::reaches(destroyed, 2));
}

}  // namespace oclpp::core::device_test
