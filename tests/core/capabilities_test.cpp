// What an older platform or a lesser device lacks is refused, and never reaches the driver.
#include "rig.hpp"

namespace oclpp::core::capabilities_test {

/// Expects a refusal that names the device and `lacking`.
#define EXPECT_GATED(expression, lacking)                   \
    EXPECT_ERROR(expression, CL_INVALID_OPERATION, lacking, \
                 get_platform_info(rig::platform(), platform_info::name))

class Capabilities : public testing::Test {
protected:
    Device device = rig::device();
    Context context = rig::context();
    Queue queue = rig::queue();
    Program program = rig::program();
    Kernel kernel = create_kernel(program, "add");
    Buffer<int> buffer = create_buffer<int>(context, {}, 4);
    std::vector<int> host = rig::counting(4);

    void expect_svm_gated(const char* lacking) {
        EXPECT_FALSE(supports(device, Feature::svm));
        EXPECT_GATED(svm_alloc<int>(context, {}, 4), lacking);
        EXPECT_GATED(svm_free(context, host.data()), lacking);
        EXPECT_GATED(enqueue_svm_free(queue, {}), lacking);
        EXPECT_GATED(enqueue_svm_memcpy(queue, Block::yes, host, rig::counting(4)), lacking);
        EXPECT_GATED(enqueue_svm_mem_fill(queue, std::span(host), 1), lacking);
        EXPECT_GATED(enqueue_svm_map(queue, Block::yes, MapFlags::read, host), lacking);
        EXPECT_GATED(enqueue_svm_unmap(queue, host.data()), lacking);
        EXPECT_GATED(set_kernel_arg_svm_pointer(kernel, 0, host.data()), lacking);
        EXPECT_GATED(set_kernel_exec_info(kernel, {}), lacking);
    }
};

// The test driver fails a test in which a function newer than the posed version is called.

TEST_F(Capabilities, OpenCL11RunsKernelsAndRefusesWhatCameIn12) {
    const test::PoseVersion pose(1, 1);
    const char* lacking = "OpenCL 1.2";
    EXPECT_TRUE(rig::adds(program));
    EXPECT_ERROR(enqueue_fill_buffer(queue, buffer, 0, 0, 4), CL_INVALID_OPERATION,
                 "enqueue_fill_buffer needs OpenCL 1.2", get_device_info(device, device_info::name),
                 "has only 1.1");
    EXPECT_GATED(enqueue_fill_image(queue, {}, Int4(), {}, 1), lacking);
    EXPECT_GATED(enqueue_migrate_mem_objects(queue, buffer), lacking);
    EXPECT_GATED(enqueue_marker_with_wait_list(queue), lacking);
    EXPECT_GATED(enqueue_barrier_with_wait_list(queue), lacking);
    EXPECT_GATED(create_sub_devices(device, Partition::equally(1)), lacking);
    EXPECT_GATED(create_image(context, {}, {}, {}), lacking);
    EXPECT_GATED(create_from_gl_texture(context, {}, 0, 0, 0), lacking);
    EXPECT_GATED(create_program_with_built_in_kernels(context, device, "k"), lacking);
    EXPECT_GATED(compile_program(program), lacking);
    EXPECT_GATED(link_program(context, {}, "", program), lacking);
    EXPECT_GATED(get_kernel_arg_info(kernel, 0, arg_info::name), lacking);
    EXPECT_GATED(unload_platform_compiler(rig::platform()), lacking);
    EXPECT_GATED(get_extension_function_address_for_platform<void (*)()>(rig::platform(), "clF"), lacking);
}

TEST_F(Capabilities, OpenCL12RefusesWhatCameIn20) {
    const test::PoseVersion pose(1, 2);
    const char* lacking = "OpenCL 2.0";
    expect_svm_gated(lacking);
    EXPECT_GATED(create_command_queue_with_properties(context, device), lacking);
    EXPECT_GATED(create_sampler_with_properties(context), lacking);
    EXPECT_GATED(create_pipe<int>(context, {}, 4), lacking);
    EXPECT_GATED(get_pipe_info(buffer, pipe_info::packet_size), lacking);
    EXPECT_GATED(set_kernel_exec_info(kernel, 0x4200, {}), lacking);
}

TEST_F(Capabilities, OpenCL20RefusesWhatCameIn21) {
    const test::PoseVersion pose(2, 0);
    const char* lacking = "OpenCL 2.1";
    EXPECT_GATED(clone_kernel(kernel), lacking);
    EXPECT_GATED(create_program_with_il(context, host), lacking);
    EXPECT_GATED(get_host_timer(device), lacking);
    EXPECT_GATED(get_device_and_host_timer(device), lacking);
    EXPECT_GATED(set_default_device_command_queue(context, device, queue), lacking);
    EXPECT_GATED(get_kernel_sub_group_info(kernel, device, sub_group_info::max_num_sub_groups), lacking);
    EXPECT_GATED(enqueue_svm_migrate_mem(queue, {}), lacking);
}

TEST_F(Capabilities, OpenCL21RefusesWhatCameLater) {
    const test::PoseVersion pose(2, 1);
    EXPECT_GATED(set_program_specialization_constant(program, 0, 1), "OpenCL 2.2");
    EXPECT_GATED(set_program_release_callback(program, [] {}), "OpenCL 2.2");
    EXPECT_GATED(create_buffer_with_properties<int>(context, {}, {}, 4), "OpenCL 3.0");
    EXPECT_GATED(create_image_with_properties(context, {}, {}, {}, {}), "OpenCL 3.0");
    EXPECT_GATED(set_context_destructor_callback(context, [] {}), "OpenCL 3.0");
}

TEST_F(Capabilities, ADeviceWithoutSvmRefusesIt) {
    const test::PoseInfo none(CL_DEVICE_SVM_CAPABILITIES, cl_bitfield{0});
    const test::CallLog log;
    expect_svm_gated("shared virtual memory");
    EXPECT_EQ(log.count("clSVM*") + log.count("clEnqueue*") + log.count("clSet*"), 0U);
}

TEST_F(Capabilities, ADeviceWithoutImagesRefusesThem) {
    const test::PoseInfo none(CL_DEVICE_IMAGE_SUPPORT, cl_bool{CL_FALSE});
    EXPECT_GATED(create_image2d(context, {}, {}, 1, 1), "images");
    EXPECT_GATED(create_image3d(context, {}, {}, 2, 2, 2), "images");
    EXPECT_GATED(create_sampler(context, false, AddressingMode::none, FilterMode::nearest), "images");
    EXPECT_TRUE(get_supported_image_formats(context, {}, ImageType::image2d).empty());
}

TEST_F(Capabilities, EachOptionalFeatureIsRefusedByName) {
    const test::PoseInfo pipes(CL_DEVICE_PIPE_SUPPORT, cl_bool{CL_FALSE});
    const test::PoseInfo il(CL_DEVICE_IL_VERSION, "");
    const test::PoseInfo sub_devices(CL_DEVICE_PARTITION_MAX_SUB_DEVICES, cl_uint{0});
    const test::PoseInfo sub_groups(CL_DEVICE_MAX_NUM_SUB_GROUPS, cl_uint{0});
    const test::PoseInfo queues(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, cl_bitfield{0});
    const test::PoseInfo native(CL_DEVICE_EXECUTION_CAPABILITIES, cl_bitfield{CL_EXEC_KERNEL});
    const test::PoseInfo timer(CL_PLATFORM_HOST_TIMER_RESOLUTION, cl_ulong{0});
    EXPECT_GATED(create_pipe<int>(context, {}, 4), "pipes");
    EXPECT_GATED(create_program_with_il(context, host), "SPIR-V");
    EXPECT_GATED(create_sub_devices(device, Partition::equally(1)), "sub-devices");
    EXPECT_GATED(get_kernel_sub_group_info(kernel, device, sub_group_info::max_num_sub_groups), "sub-groups");
    EXPECT_GATED(set_default_device_command_queue(context, device, queue), "on-device queues");
    EXPECT_GATED(enqueue_native_kernel(queue, [](auto) {}), "native kernels");
    EXPECT_GATED(get_host_timer(device), "host timer");
}

TEST_F(Capabilities, ADeviceWithoutGlSharingRefusesIt) {
    const test::PoseInfo none(CL_DEVICE_EXTENSIONS, "");
    const char* lacking = "cl_khr_gl_sharing";
    EXPECT_GATED(create_from_gl_buffer<int>(context, {}, 1), lacking);
    EXPECT_GATED(create_from_gl_texture2d(context, {}, 0, 0, 1), lacking);
    EXPECT_GATED(create_from_gl_renderbuffer(context, {}, 1), lacking);
    EXPECT_GATED(get_gl_object_info(buffer), lacking);
    EXPECT_GATED(get_gl_texture_info(buffer, gl_texture_info::mipmap_level), lacking);
    EXPECT_GATED(enqueue_acquire_gl_objects(queue, buffer), lacking);
    EXPECT_GATED(enqueue_release_gl_objects(queue, buffer), lacking);
    EXPECT_GATED(
        get_gl_context_info_khr(ContextProperties().platform(rig::platform()), gl_context_info::devices),
        lacking);
    EXPECT_GATED(create_event_from_gl_sync_khr(context, host.data()), "cl_khr_gl_event");
    EXPECT_GATED(get_supported_gl_texture_formats_intel(context, {}, ImageType::image2d),
                 "cl_intel_sharing_format_query");
}

}  // namespace oclpp::core::capabilities_test
