// Tests of the test driver, through the C API.
#include "raw.hpp"

#include <CL/cl_gl.h>

#include <atomic>
#include <thread>

namespace driver_test {
using namespace oclpp::test;

std::string device_text(cl_device_info key) {
    char text[16384] = {};
    EXPECT_EQ(clGetDeviceInfo(first_device(), key, sizeof text, text, nullptr), CL_SUCCESS);
    return text;
}

cl_int status_of(cl_event event) {
    cl_int status = CL_QUEUED;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    return status;
}

TEST(TestDriver, CountsReferencesByKind) {
    {
        const Raw raw;
        cl_event event = nullptr;
        ASSERT_EQ(raw.write(1, CL_TRUE, &event), CL_SUCCESS);
        EXPECT_EQ(describe(live_handles()), "1 context, 1 queue, 1 memory, 1 event");
        clRetainEvent(event);
        EXPECT_EQ(references(event), 2U);
        clReleaseEvent(event);
        clReleaseEvent(event);
        EXPECT_EQ(live_count(Kind::event), 0U);
    }
    EXPECT_TRUE(live_handles().empty());
}

TEST(TestDriver, CountsSvm) {
    const Raw raw;
    cl_device_svm_capabilities svm = 0;
    clGetDeviceInfo(raw.device, CL_DEVICE_SVM_CAPABILITIES, sizeof svm, &svm, nullptr);
    SKIP_UNLESS(svm && !on_driver("oclgrind"), "SVM");
    void* memory = clSVMAlloc(raw.context, CL_MEM_READ_WRITE, 64, 0);
    EXPECT_EQ(live_count(Kind::svm), 1U);
    clSVMFree(raw.context, memory);
    EXPECT_EQ(live_count(Kind::svm), 0U);
}

TEST(TestDriver, StopsAReleaseTooMany) {
    const Raw raw;
    cl_mem buffer = clCreateBuffer(raw.context, CL_MEM_READ_WRITE, 4, nullptr, nullptr);
    EXPECT_EQ(clReleaseMemObject(buffer), CL_SUCCESS);
    EXPECT_NE(clReleaseMemObject(buffer), CL_SUCCESS);
    EXPECT_EQ(take_violations().size(), 1U);
}

TEST(TestDriver, RecordsCalls) {
    const Raw raw;
    const CallLog log;
    int value = 7;
    cl_event written = nullptr;
    raw.write(value, CL_FALSE, &written);
    raw.read(value, {written});
    clReleaseEvent(written);

    EXPECT_EQ(log.names(),
              (std::vector<std::string>{"clEnqueueWriteBuffer", "clEnqueueReadBuffer", "clReleaseEvent"}));
    const auto calls = log.calls("clEnqueue*");
    ASSERT_EQ(calls.size(), 2U);
    EXPECT_TRUE(calls[0].wants_event && !calls[0].blocking && calls[0].wait_list.empty());
    EXPECT_TRUE(!calls[1].wants_event && calls[1].blocking);
    EXPECT_EQ(calls[1].wait_list, std::vector{written});
    EXPECT_EQ(calls[1].queue, raw.queue);
    EXPECT_EQ(calls[1].bytes, sizeof value);
    EXPECT_EQ(calls[1].host, &value);
}

TEST(TestDriver, FailsACallByName) {
    const Raw raw;
    const FailCall fault("clCreateBuffer", CL_MEM_OBJECT_ALLOCATION_FAILURE);
    EXPECT_EQ(raw.write(1, CL_TRUE), CL_SUCCESS);
    EXPECT_FALSE(fault.fired());
    cl_int status = CL_SUCCESS;
    EXPECT_EQ(clCreateBuffer(raw.context, CL_MEM_READ_WRITE, 4, nullptr, &status), nullptr);
    EXPECT_EQ(status, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    EXPECT_TRUE(fault.fired());
}

TEST(TestDriver, FailsTheNthCallOfAnyButRetainAndRelease) {
    const Raw raw;
    const FailCall fault("*", CL_OUT_OF_HOST_MEMORY, 2);
    EXPECT_EQ(clFlush(raw.queue), CL_SUCCESS);
    EXPECT_EQ(clRetainContext(raw.context), CL_SUCCESS);
    EXPECT_EQ(clReleaseContext(raw.context), CL_SUCCESS);
    EXPECT_EQ(clFinish(raw.queue), CL_OUT_OF_HOST_MEMORY);
    EXPECT_EQ(clFinish(raw.queue), CL_SUCCESS);
}

TEST(TestDriver, FailsAQueuedCommandAndItsDependants) {
    const Raw raw;
    const int lost = 2;
    raw.write(1, CL_TRUE);
    const FailCommand fault("clEnqueueWriteBuffer", CL_OUT_OF_RESOURCES);
    cl_event failed = nullptr;
    ASSERT_EQ(raw.write(lost, CL_FALSE, &failed), CL_SUCCESS);
    std::atomic<cl_int> told = CL_QUEUED;
    clSetEventCallback(
        failed, CL_COMPLETE,
        [](cl_event, cl_int status, void* out) { *static_cast<std::atomic<cl_int>*>(out) = status; }, &told);

    EXPECT_EQ(clWaitForEvents(1, &failed), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EXPECT_EQ(status_of(failed), CL_OUT_OF_RESOURCES);
    while (told == CL_QUEUED) std::this_thread::yield();
    EXPECT_EQ(told, CL_OUT_OF_RESOURCES);
    int value = 0;
    EXPECT_EQ(raw.read(value, {failed}), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EXPECT_EQ(raw.read(value), CL_SUCCESS);
    EXPECT_EQ(value, 1);
    clReleaseEvent(failed);
}

TEST(TestDriver, ReportsAFailedCommandWithoutAnEventOnce) {
    const Raw raw;
    const int value = 1;
    const FailCommand fault("*");
    ASSERT_EQ(raw.write(value, CL_FALSE), CL_SUCCESS);
    EXPECT_EQ(clFinish(raw.queue), CL_OUT_OF_RESOURCES);
    EXPECT_EQ(clFinish(raw.queue), CL_SUCCESS);
}

TEST(TestDriver, PosesAsAnOlderVersion) {
    const Raw raw;
    const PoseVersion pose(1, 1);
    EXPECT_TRUE(device_text(CL_DEVICE_VERSION).starts_with("OpenCL 1.1"));
    EXPECT_TRUE(device_text(CL_DEVICE_OPENCL_C_VERSION).starts_with("OpenCL C 1.1"));
    std::size_t bytes = 0;
    EXPECT_EQ(clGetDeviceInfo(raw.device, CL_DEVICE_BUILT_IN_KERNELS, 0, nullptr, &bytes), CL_INVALID_VALUE);
    EXPECT_EQ(clGetMemObjectInfo(raw.buffer, CL_MEM_USES_SVM_POINTER, 0, nullptr, &bytes), CL_INVALID_VALUE);
    EXPECT_TRUE(take_violations().empty());
    EXPECT_EQ(clEnqueueBarrierWithWaitList(raw.queue, 0, nullptr, nullptr), CL_INVALID_OPERATION);
    EXPECT_EQ(take_violations().size(), 1U);
}

TEST(TestDriver, PosesInfoWhileInScope) {
    const std::string own = device_text(CL_DRIVER_VERSION);
    {
        const PoseInfo pose(CL_DRIVER_VERSION, "99.1");
        EXPECT_EQ(device_text(CL_DRIVER_VERSION), "99.1");
    }
    EXPECT_EQ(device_text(CL_DRIVER_VERSION), own);
}

TEST(TestDriver, PosesAsAGpu) {
    const PoseGpu pose;
    EXPECT_EQ(first_device(CL_DEVICE_TYPE_CPU), nullptr);
    cl_bool unified = CL_TRUE;
    clGetDeviceInfo(first_device(CL_DEVICE_TYPE_GPU), CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof unified, &unified,
                    nullptr);
    EXPECT_EQ(unified, cl_bool{CL_FALSE});
}

struct GlPose : testing::Test {
    static std::vector<cl_context_properties> gl_properties() {
        cl_context_properties platform = 0;
        clGetDeviceInfo(first_device(), CL_DEVICE_PLATFORM, sizeof platform, &platform, nullptr);
        return {CL_CONTEXT_PLATFORM, platform, CL_GL_CONTEXT_KHR, 1, 0};
    }
    PoseGlSharing gl;
    Raw raw{gl_properties().data()};
};

TEST_F(GlPose, SharesABuffer) {
    EXPECT_NE(device_text(CL_DEVICE_EXTENSIONS).find("cl_khr_gl_sharing"), std::string::npos);
    const cl_GLuint name = gl.buffer(64);
    cl_mem shared = clCreateFromGLBuffer(raw.context, CL_MEM_READ_WRITE, name, nullptr);
    cl_GLuint found = 0;
    EXPECT_EQ(clGetGLObjectInfo(shared, nullptr, &found), CL_SUCCESS);
    EXPECT_EQ(found, name);
    EXPECT_EQ(clEnqueueAcquireGLObjects(raw.queue, 1, &shared, 0, nullptr, nullptr), CL_SUCCESS);
    EXPECT_TRUE(gl.is_acquired(shared));
    EXPECT_EQ(clEnqueueReleaseGLObjects(raw.queue, 1, &shared, 0, nullptr, nullptr), CL_SUCCESS);
    EXPECT_FALSE(gl.is_acquired(shared));
    EXPECT_EQ(clEnqueueAcquireGLObjects(raw.queue, 1, &raw.buffer, 0, nullptr, nullptr),
              CL_INVALID_GL_OBJECT);
    clReleaseMemObject(shared);
}

TEST_F(GlPose, SharesATexture) {
    SKIP_ON_DEFECT("images_abort");
    const auto target = PoseGlSharing::texture_2d;
    cl_int status = CL_SUCCESS;
    clCreateFromGLTexture(raw.context, CL_MEM_READ_WRITE, target, 0, gl.buffer(4), &status);
    EXPECT_EQ(status, CL_INVALID_GL_OBJECT);
    cl_mem shared =
        clCreateFromGLTexture(raw.context, CL_MEM_READ_WRITE, target, 0, gl.texture(8, 4), &status);
    ASSERT_EQ(status, CL_SUCCESS);
    std::size_t width = 0;
    clGetImageInfo(shared, CL_IMAGE_WIDTH, sizeof width, &width, nullptr);
    EXPECT_EQ(width, 8U);
    cl_GLenum found = 0;
    clGetGLTextureInfo(shared, CL_GL_TEXTURE_TARGET, sizeof found, &found, nullptr);
    EXPECT_EQ(found, target);
    clReleaseMemObject(shared);
}

TEST_F(GlPose, OffersTheExtensionFunctions) {
    const auto properties = gl_properties();
    const auto query = reinterpret_cast<decltype(&clGetGLContextInfoKHR)>(
        clGetExtensionFunctionAddress("clGetGLContextInfoKHR"));
    ASSERT_NE(query, nullptr);
    cl_device_id device = nullptr;
    query(properties.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id),
          static_cast<void*>(&device), nullptr);
    EXPECT_EQ(device, raw.device);
    cl_event fence = clCreateEventFromGLsyncKHR(raw.context, reinterpret_cast<cl_GLsync>(&device), nullptr);
    EXPECT_EQ(status_of(fence), CL_COMPLETE);
    clReleaseEvent(fence);
}

}  // namespace driver_test
