// Sharing with OpenGL, through the test driver: none of the real drivers under test has it.
#include "rig.hpp"

namespace oclpp::core::gl_test {

class Gl : public testing::Test {
protected:
    test::PoseGlSharing gl;
    ContextProperties properties = ContextProperties().platform(rig::platform()).gl_context(&gl);
    Context context = create_context(properties, rig::device());
    Queue queue = create_command_queue(context, rig::device());
};

TEST_F(Gl, ABufferIsAcquiredUsedAndReleased) {
    const cl_uint name = gl.buffer(16);
    const auto buffer = create_from_gl_buffer<int>(context, MemFlags::read_write, name);
    const auto other = create_from_gl_buffer<float>(context, MemFlags::read_only, gl.buffer(4));
    EXPECT_EQ(get_gl_object_info(buffer).name, name);
    EXPECT_EQ(get_gl_object_info(buffer).type, GlObjectType::buffer);
    EXPECT_EQ(get_mem_object_info(other, mem_info::flags), MemFlags::read_only);

    Event event;
    enqueue_acquire_gl_objects(queue, {buffer, other}, {}, event);
    EXPECT_TRUE(event && gl.is_acquired(buffer.raw()) && gl.is_acquired(other.raw()));
    enqueue_write_buffer(queue, buffer, Block::yes, 0, rig::counting(4), event);
    enqueue_release_gl_objects(queue, buffer);
    EXPECT_TRUE(!gl.is_acquired(buffer.raw()) && gl.is_acquired(other.raw()));
    finish(queue);
}

TEST_F(Gl, TexturesAndRenderbuffersBecomeImages) {
    SKIP_WITHOUT_IMAGES();
    SKIP_BEFORE(1, 2);
    constexpr auto flags = MemFlags::read_write;
    const auto texture = create_from_gl_texture(context, flags, gl.texture_2d, 0, gl.texture(4, 2));
    EXPECT_EQ(get_image_info(texture, image_info::width), 4U);
    EXPECT_EQ(get_gl_texture_info(texture, gl_texture_info::texture_target), gl.texture_2d);
    const auto flat = create_from_gl_texture2d(context, flags, gl.texture_2d, 0, gl.texture(4, 2));
    EXPECT_EQ(get_gl_object_info(flat).type, GlObjectType::texture2d);
    const auto solid = create_from_gl_texture3d(context, flags, gl.texture_3d, 0, gl.texture(4, 2, 3));
    EXPECT_EQ(get_image_info(solid, image_info::depth), 3U);
    const auto target = create_from_gl_renderbuffer(context, flags, gl.renderbuffer(4, 2));
    EXPECT_EQ(get_gl_object_info(target).type, GlObjectType::renderbuffer);
    EXPECT_ERROR(create_from_gl_texture(context, flags, gl.texture_2d, 1, gl.texture(4, 2)),
                 CL_INVALID_MIP_LEVEL);
}

TEST_F(Gl, MistakesAreExplained) {
    EXPECT_ERROR(create_from_gl_buffer<int>(context, {}, 99), CL_INVALID_GL_OBJECT, "no such object");
    EXPECT_ERROR(create_from_gl_buffer<int>(rig::context(), {}, gl.buffer(4)), CL_INVALID_CONTEXT,
                 "OpenGL context");
}

TEST_F(Gl, FindsTheDevicesOfAContext) {
    EXPECT_EQ(get_gl_context_info_khr(properties, gl_context_info::current_device), rig::device());
    EXPECT_EQ(get_gl_context_info_khr(properties, gl_context_info::devices), std::vector{rig::device()});
    EXPECT_ERROR(get_gl_context_info_khr({}, gl_context_info::devices), CL_INVALID_PLATFORM, "null");
}

TEST_F(Gl, AFenceBecomesAnEvent) {
    const auto event = create_event_from_gl_sync_khr(context, &gl);
    EXPECT_EQ(get_event_info(event, event_info::context), context);
    EXPECT_ERROR(create_event_from_gl_sync_khr(context, nullptr), CL_INVALID_GL_OBJECT);
}

TEST_F(Gl, ListsTheFormatsOfTextures) {
    const test::PoseInfo extensions(CL_DEVICE_EXTENSIONS, "cl_intel_sharing_format_query");
    EXPECT_EQ(get_supported_gl_texture_formats_intel(context, MemFlags::read_write, ImageType::image2d),
              std::vector<cl_uint>{0x8058});
}

}  // namespace oclpp::core::gl_test
