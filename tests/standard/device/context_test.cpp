// Contexts and their builder.
#include <algorithm>
#include <future>

#include "standard/command_support.hpp"

namespace context_test {

using namespace oclpp;

TEST(ContextTest, TheBuilderChoosesDevices) {
    EXPECT_EQ(Context::builder().build().devices(), std::vector{Device::best()});
    for (const Platform& platform : Platform::list()) {
        const auto devices = platform.devices();
        if (devices.empty()) continue;
        EXPECT_EQ(Context::builder().platform(platform).build().platform(), platform);
        EXPECT_EQ(Context::builder().platform(platform).devices(DeviceType::all).build().devices(), devices);
        EXPECT_EQ(Context::builder().platform(platform).device(devices.size() - 1).build().devices(),
                  std::vector{devices.back()});
        EXPECT_EQ(Context::builder().devices({devices.back(), devices.back()}).build().devices(),
                  std::vector{devices.back()});
    }
    EXPECT_ERROR(Context::builder().devices(std::vector<Device>()).build(), CL_INVALID_VALUE, "empty");
}

TEST(ContextTest, DevicesOfTwoPlatformsAreRefused) {
    const auto devices = Device::list();
    SKIP_UNLESS(devices.front().platform() != devices.back().platform(), "a second platform");
    EXPECT_ERROR(Context::builder().devices(devices).build(), CL_INVALID_DEVICE,
                 devices.back().platform().name());
    EXPECT_ERROR(Queue(Context(devices.front()), devices.back()), CL_INVALID_DEVICE, devices.back().name());
}

TEST(ContextTest, PropertiesReachTheDriver) {
    const auto builder = Context::builder().properties(ContextProperties().property(0x7FFF, 1));
    // Oclgrind takes a property that it does not know; the others refuse it.
    if (test::on_driver("oclgrind")) {
        EXPECT_EQ(std::ranges::count(builder.build().info(context_info::properties), 0x7FFF), 1);
    } else {
        EXPECT_THROW(builder.build(), Error);
    }
}

TEST(ContextTest, ItIsMadeFromEitherHandle) {
    const Context context = Context::builder().build();
    EXPECT_EQ(Context::retain(context.raw()), context);
    EXPECT_EQ(Context::adopt(context.as_core().detach()), context);
    EXPECT_EQ(context.info(context_info::num_devices), 1U);
    EXPECT_EQ(test::printed(context), "Context of " + test::printed(Device::best()));
    EXPECT_ERROR(Context().devices(), CL_INVALID_VALUE, "empty Context");
}

TEST(ContextTest, ItListsImageFormats) {
    const Context context = Context::builder().build();
    SKIP_UNLESS(context.devices()[0].supports_images(), "images");
    EXPECT_EQ(
        std::ranges::count(context.image_formats(), ImageFormat{ChannelOrder::rgba, ChannelType::unorm_int8}),
        1);
}

TEST(ContextTest, TheDriversErrorReportsReachTheCallback) {
    using Notify = void(CL_CALLBACK*)(const char*, const void*, std::size_t, void*);
    const auto message = std::make_shared<std::promise<std::string>>();
    const test::CallLog log;
    const Context context =
        Context::builder()
            .on_error([message](std::string_view text) { message->set_value(std::string(text)); })
            .build();
    // Few drivers report anything, so the test plays the driver's part with what that was given.
    const auto args = log.calls("clCreateContext").at(0).args;
    std::bit_cast<Notify>(args.at(3))("out of cheese", nullptr, 0, std::bit_cast<void*>(args.at(4)));
    EXPECT_EQ(message->get_future().get(), "out of cheese");
}

TEST(ContextTest, ItsDestructorCallbackRuns) {
    SKIP_UNLESS((Platform::best().version() >= Version{3, 0}), "OpenCL 3.0");
    const auto destroyed = std::make_shared<std::promise<void>>();
    Context::builder().build().set_destructor_callback([destroyed] { destroyed->set_value(); });
    EXPECT_EQ(destroyed->get_future().wait_for(std::chrono::seconds(20)), std::future_status::ready);
}

}  // namespace context_test
