// Sharing with OpenGL, against the test driver: no real driver here has it.
#include "image_support.hpp"

namespace oclpp::test::gl_test {

class GlSharing : public testing::Test {
protected:
    Context gl_context() {
        return Context::builder().properties(core::ContextProperties().gl_context(&gl)).build();
    }
    Buffer<int> gl_ints(const Queue& on) { return Buffer<int>::from_gl_buffer(on, gl.buffer(16)); }

    PoseGlSharing gl;
};

TEST_F(GlSharing, BuffersAreUsedOnlyBetweenAcquireAndRelease) {
    const Queue queue(gl_context());
    const cl_uint name = gl.buffer(16);
    const auto buffer = Buffer<int>::from_gl_buffer(queue, name, MemFlags::write_only);
    EXPECT_EQ(core::get_gl_object_info(buffer.as_core()).name, name);
    EXPECT_EQ(buffer.info(mem_info::flags), MemFlags::write_only);
    EXPECT_REFUSED(buffer.fill(1).enq(), CL_INVALID_OPERATION, "fill", "OpenGL", "acquire_gl");
    EXPECT_REFUSED(buffer.map().enq(), CL_INVALID_OPERATION, "map", "acquire_gl");
    EXPECT_REFUSED(buffer.create_sub_buffer(0, 2).fill(1).enq(), CL_INVALID_OPERATION, "acquire_gl");
    EXPECT_REFUSED(release_gl(buffer).enq(), CL_INVALID_OPERATION, "not acquired");

    acquire_gl(buffer).enq();
    EXPECT_TRUE(gl.is_acquired(buffer.raw()));
    EXPECT_REFUSED(acquire_gl(buffer).enq(), CL_INVALID_OPERATION, "acquired already");
    buffer.fill(7).enq();
    EXPECT_EQ(buffer.to_vector(), Ints(4, 7));

    release_gl(buffer).enq_async().get();
    EXPECT_FALSE(gl.is_acquired(buffer.raw()));
    EXPECT_REFUSED(buffer.to_vector(), CL_INVALID_OPERATION, "acquire_gl");
}

TEST_F(GlSharing, CommandsTakeTheCommonModifiers) {
    const Queue queue(gl_context()), second(queue.context());
    const auto buffer = gl_ints(queue);
    const CallLog log;
    Event acquired;
    acquire_gl(buffer).queue(second).enew(acquired).enq();
    release_gl(buffer).ewait(acquired).enq();
    EXPECT_EQ(log.calls("clEnqueueAcquireGLObjects").at(0).queue, second.raw());
    EXPECT_EQ(log.calls("clEnqueueReleaseGLObjects").at(0).wait_list, std::vector{acquired.raw()});
    queue.finish();
}

TEST_F(GlSharing, AGuardReleasesOnceAndWaits) {
    const Queue queue(gl_context()), second(queue.context());
    const auto first = gl_ints(queue), other = gl_ints(queue);
    const CallLog log;
    Event filled;
    {
        GlGuard moved;
        {
            GlGuard guard = acquire_gl(first, other).queue(second).enq_guarded();
            moved = std::move(guard);
        }
        first.fill(1).queue(second).enew(filled).enq();
        EXPECT_TRUE(gl.is_acquired(other.raw()));
    }
    EXPECT_EQ(core::get_event_info(filled.as_core(), event_info::command_execution_status), CL_COMPLETE);
    EXPECT_FALSE(gl.is_acquired(first.raw()) || gl.is_acquired(other.raw()));
    ASSERT_EQ(log.count("clEnqueueReleaseGLObjects"), 1U);
    EXPECT_EQ(log.calls("clEnqueueReleaseGLObjects")[0].queue, second.raw());
}

TEST_F(GlSharing, AGuardLeavesWhatWasReleasedByHand) {
    const Queue queue(gl_context());
    const auto early = gl_ints(queue), late = gl_ints(queue);
    {
        const GlGuard guard = acquire_gl(early, late).enq_guarded();
        release_gl(early).enq();
    }
    EXPECT_FALSE(gl.is_acquired(late.raw()));
}

TEST_F(GlSharing, AGuardSurroundsAllOfAnOutOfOrderQueue) {
    const Context context = gl_context();
    SKIP_UNLESS(has(context.devices()[0].info(device_info::queue_properties), QueueProperties::out_of_order),
                "out-of-order queues");
    const auto buffer = gl_ints(Queue(context, QueueProperties::out_of_order));
    const CallLog log;
    GlGuard guard = acquire_gl(buffer).enq_guarded();
    guard = {};
    EXPECT_EQ(log.names("clEnqueue*"),
              (std::vector<std::string>{"clEnqueueAcquireGLObjects", "clEnqueueBarrierWithWaitList",
                                        "clEnqueueBarrierWithWaitList", "clEnqueueReleaseGLObjects"}));
}

TEST_F(GlSharing, AGuardThatCannotWaitSaysSo) {
    SKIP_ON_DEFECT("flush_blocks");
    const Queue queue(gl_context());
    const auto buffer = gl_ints(queue);
    const Event user = Event::user(queue.context());
    std::exception_ptr reported;
    auto previous = set_error_handler([&](const std::exception_ptr& error) { reported = error; });
    {
        const GlGuard guard = acquire_gl(buffer).enq_guarded();
        buffer.fill(1).ewait(user).enq();
    }
    set_error_handler(std::move(previous));
    user.set_complete();
    queue.finish();
    ASSERT_TRUE(reported);
    EXPECT_ERROR(std::rethrow_exception(reported), CL_INVALID_OPERATION, "GlGuard", "finish the queue");
}

TEST_F(GlSharing, AMappedObjectIsNotReleased) {
    const Queue queue(gl_context());
    const auto buffer = gl_ints(queue);
    acquire_gl(buffer).enq();
    {
        const auto mapped = buffer.map().read().enq();
        EXPECT_REFUSED(release_gl(buffer).enq(), CL_INVALID_OPERATION, "still mapped");
    }
    release_gl(buffer).enq_async().get();
    EXPECT_FALSE(gl.is_acquired(buffer.raw()));
}

TEST_F(GlSharing, TexturesAndRenderbuffersAreImages) {
    for (const int minor : {1, 2}) {
        const PoseVersion pose(1, minor);
        const Queue queue(gl_context());
        SKIP_UNLESS(queue.device().supports_images(), "images");
        const CallLog log;
        const cl_uint name = gl.texture(4, 2);
        const auto flat = Image<Uchar4>::from_gl_texture(queue, gl.texture_2d, name, 0, MemFlags::read_only);
        const auto solid = Image<Uchar4>::from_gl_texture(queue, gl.texture_3d, gl.texture(4, 2, 3));
        const auto target =
            Image<Uchar4>::from_gl_renderbuffer(queue, gl.renderbuffer(4, 2), MemFlags::write_only);
        EXPECT_EQ(log.count("clCreateFromGLTexture"), minor == 1 ? 0U : 2U);
        EXPECT_EQ(log.count("clCreateFromGLTexture3D"), minor == 1 ? 1U : 0U);
        EXPECT_EQ(solid.dims(), Dims(4, 2, 3));
        EXPECT_EQ(flat.flags(), MemFlags::read_only);
        EXPECT_EQ(target.flags(), MemFlags::write_only);
        EXPECT_ERROR(Image<Uchar4>::from_gl_texture(queue, gl.texture_2d, name, 3), CL_INVALID_MIP_LEVEL);
        EXPECT_REFUSED(flat.to_vector(), CL_INVALID_OPERATION, "the image", "acquire_gl");

        const GlGuard guard = acquire_gl(flat, target).enq_guarded();
        flat.fill(Float4(1)).enq();
        flat.copy(target).enq();
        EXPECT_EQ(target.to_vector(), Pixels(8, Uchar4(255)));
    }
}

TEST_F(GlSharing, ObjectsFromTheCoreTierAreHandedOverUntracked) {
    const Queue queue(gl_context());
    const Buffer<int> buffer(
        core::create_from_gl_buffer<int>(queue.context().as_core(), MemFlags::read_write, gl.buffer(16)),
        queue);
    {
        const GlGuard guard = acquire_gl(buffer).enq_guarded();
        EXPECT_TRUE(gl.is_acquired(buffer.raw()));
    }
    EXPECT_FALSE(gl.is_acquired(buffer.raw()));
}

TEST_F(GlSharing, MistakesAreNamed) {
    const Queue queue(gl_context());
    EXPECT_ERROR(acquire_gl(holding(counting(4), queue)).enq(), CL_INVALID_GL_OBJECT);
    EXPECT_ERROR(Buffer<int>::from_gl_buffer(queue, 99), CL_INVALID_GL_OBJECT, "no such object");
    EXPECT_ERROR(Buffer<Int4>::from_gl_buffer(queue, gl.buffer(20)), CL_INVALID_BUFFER_SIZE, "20 bytes");
    EXPECT_ERROR(gl_ints(Queue(Context(queue.device()))), CL_INVALID_CONTEXT, "OpenGL context");
    EXPECT_ERROR(acquire_gl(Buffer<int>()), CL_INVALID_VALUE, "empty Buffer");
}

TEST(WithoutGlSharing, TheErrorNamesTheDevice) {
    const PoseInfo pose(CL_DEVICE_EXTENSIONS, "cl_khr_byte_addressable_store");
    EXPECT_ERROR(Buffer<int>::from_gl_buffer(queue(), 1), CL_INVALID_OPERATION, device().name(), "GL");
}

}  // namespace oclpp::test::gl_test
