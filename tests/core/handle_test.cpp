// Ownership of handles, and the refusal of null ones.
#include "rig.hpp"

namespace oclpp::core::handle_test {

static_assert(sizeof(Context) == sizeof(void*) && sizeof(Buffer<float>) == sizeof(void*));
static_assert(!std::is_convertible_v<Buffer<float>, Buffer<int>> && !std::is_convertible_v<Mem, Image>);

template <class Raw>
void expect_counted(Handle<Raw> handle, void (*retain)(Raw), void (*release)(Raw)) {
    const Raw raw = handle.raw();
    const std::size_t before = test::references(raw);
    {
        Handle<Raw> copy = handle;
        const auto retained = Handle<Raw>::retain(raw);
        EXPECT_EQ(test::references(raw), before + 2);
        const auto moved = std::move(copy);
        EXPECT_EQ(moved, retained);
        EXPECT_EQ(test::references(raw), before + 2);
    }
    retain(raw);
    EXPECT_EQ(test::references(raw), before + 1);
    release(raw);
    EXPECT_EQ(handle.detach(), raw);
    EXPECT_FALSE(handle);
    handle = Handle<Raw>::adopt(raw);
    EXPECT_EQ(test::references(raw), before);
}

TEST(Handle, ACopyRetainsAndDestructionReleases) {
    expect_counted(rig::context(), retain_context, release_context);
    expect_counted(rig::queue(), retain_command_queue, release_command_queue);
    expect_counted(rig::program(), retain_program, release_program);
    expect_counted(create_kernel(rig::program(), "add"), retain_kernel, release_kernel);
    expect_counted<cl_mem>(create_buffer<int>(rig::context(), {}, 1), retain_mem_object, release_mem_object);
    const auto event = create_user_event(rig::context());
    expect_counted(event, retain_event, release_event);
    set_user_event_status(event, CL_COMPLETE);
}

TEST(Handle, SamplersAreCounted) {
    SKIP_WITHOUT(images);
    expect_counted(create_sampler(rig::context(), false, AddressingMode::none, FilterMode::nearest),
                   retain_sampler, release_sampler);
}

TEST(Handle, SubDevicesAreCounted) {
    SKIP_WITHOUT(sub_devices);
    expect_counted(create_sub_devices(rig::device(), Partition::equally(1)).front(), retain_device,
                   release_device);
}

TEST(Handle, RootDevicesAreNotCountedSoOpenCL11IsSafe) {
    const test::PoseVersion pose(1, 1);
    const test::CallLog log;
    EXPECT_EQ(Device::retain(rig::device().raw()), rig::device());
    EXPECT_EQ(log.count("clRetainDevice") + log.count("clReleaseDevice"), 0U);
}

TEST(Handle, ATypedHandleSharesItsMemory) {
    const auto words = rig::upload<std::uint32_t>({0x07070707});
    EXPECT_EQ(rig::download(Buffer<std::uint8_t>(words)), std::vector<std::uint8_t>(4, 7));
    EXPECT_EQ(Buffer<float>::retain(words.raw()), words);
}

TEST(Handle, AFailedReleaseGoesToTheErrorHandler) {
    int reports = 0;
    auto original = set_error_handler([&](const std::exception_ptr&) { ++reports; });
    const auto buffer = create_buffer<int>(rig::context(), {}, 1);
    {
        const test::FailCall fault("clReleaseMemObject");
        static_cast<void>(Mem(buffer));
    }
    set_error_handler(std::move(original));
    release_mem_object(buffer.raw());
    EXPECT_EQ(reports, 1);
}

TEST(Handle, NullIsAnErrorThatNamesTheCall) {
    const auto& queue = rig::queue();
    const auto buffer = create_buffer<int>(rig::context(), {}, 4);
    const Buffer<int> none;
    const auto kernel = create_kernel(rig::program(), "add");
    std::vector<int> host(4);

    EXPECT_ERROR(get_device_ids({}), CL_INVALID_PLATFORM, "get_device_ids: the platform is a null handle");
    EXPECT_ERROR(get_device_info({}, device_info::name), CL_INVALID_DEVICE, "null");
    EXPECT_ERROR(supports({}, Feature::svm), CL_INVALID_DEVICE, "null");
    EXPECT_ERROR((create_context({}, {rig::device(), Device()})), CL_INVALID_DEVICE, "null");
    EXPECT_ERROR(create_command_queue(rig::context(), {}), CL_INVALID_DEVICE, "null");
    EXPECT_ERROR(create_buffer<int>({}, {}, 1), CL_INVALID_CONTEXT, "null");
    EXPECT_ERROR(svm_alloc<int>({}, {}, 1), CL_INVALID_CONTEXT, "null");
    EXPECT_ERROR(finish({}), CL_INVALID_COMMAND_QUEUE, "null");
    EXPECT_ERROR(enqueue_marker_with_wait_list({}), CL_INVALID_COMMAND_QUEUE, "null");
    EXPECT_ERROR(enqueue_read_buffer(queue, none, Block::yes, 0, host), CL_INVALID_MEM_OBJECT, "null");
    EXPECT_ERROR(enqueue_copy_buffer(queue, buffer, none, 0, 0, 1), CL_INVALID_MEM_OBJECT, "null");
    EXPECT_ERROR(enqueue_copy_buffer_rect(queue, buffer, none, {}, {}, 1, 0, 0, 0, 0), CL_INVALID_MEM_OBJECT,
                 "null");
    EXPECT_ERROR(enqueue_read_image(queue, {}, Block::yes, {}, 1, 0, 0, host), CL_INVALID_MEM_OBJECT, "null");
    EXPECT_ERROR(build_program({}), CL_INVALID_PROGRAM, "null");
    EXPECT_ERROR(get_program_build_info(rig::program(), {}, build_info::log), CL_INVALID_DEVICE, "null");
    EXPECT_ERROR(set_kernel_arg(kernel, 0, none), CL_INVALID_MEM_OBJECT, "null");
    EXPECT_ERROR(enqueue_kernel(queue, {}, {}, 1), CL_INVALID_KERNEL, "null");
    EXPECT_ERROR(set_user_event_status({}, CL_COMPLETE), CL_INVALID_EVENT, "null");
    EXPECT_ERROR(retain_sampler(nullptr), CL_INVALID_SAMPLER, "null");
}

}  // namespace oclpp::core::handle_test
