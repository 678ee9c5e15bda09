// The loss of a server, posed by the test driver, at moments that a real one cannot be made to die at.
#include <oclpp/oclpp.hpp>

#include <csignal>
#include <future>
#include <thread>

#include "event/event_state.hpp"
#include "remote/link.hpp"
#include "support/test.hpp"

namespace lost_link_test {
using namespace oclpp;

/// A link stays lost, and what was made across it is leaked, so each test has a process of its own and ends
/// it before the handles are counted.
class LostLink : public testing::Test {
protected:
    void TearDown() override {
        if (!test::role().empty()) std::exit(HasFailure() ? 1 : 0);
    }

    static Queue remote_queue() {
        const test::PoseInfo remote(CL_DEVICE_VERSION, "OpenCL 1.2 pocl-remote");
        return Queue(Context(Device::best()));
    }

    static void lose_link() {
        const test::PoseInfo gone(CL_DEVICE_AVAILABLE, cl_bool{CL_FALSE});
        ASSERT_TRUE(internal::link_is_lost());
    }
};

TEST_F(LostLink, ALocalDeviceIsNeverAskedWhetherItIsThere) {
    const Queue queue{Context(Device::best())};
    const test::CallLog log;
    {
        const auto buffer = Buffer<int>::builder().queue(queue).len(4).fill_val(1).build();
        EXPECT_EQ(buffer.read().enq_async().get(), buffer.to_vector());
        queue.finish();
    }
    for (const test::Call& call : log.calls("clGetDeviceInfo")) EXPECT_NE(call.args[1], CL_DEVICE_AVAILABLE);
    EXPECT_EQ(log.count("clEnqueueMigrateMemObjects") + log.count("clCreateUserEvent"), 0U);
}

TEST_F(LostLink, ACallThatOutlastsTheLinkIsLeftBehind) {
    CONTINUE_IN_FRESH_PROCESS("POCL_REMOTE0_PARAMETERS=far.example:1/0");
    const Queue queue = remote_queue();
    std::promise<void> never;
    EXPECT_ERROR(internal::relay([answer = never.get_future()] {
                     lose_link();
                     answer.wait();
                 }),
                 CL_DEVICE_NOT_AVAILABLE, queue.device().name(), "far.example:1/0");
}

TEST_F(LostLink, AWriteToADeadServerDoesNotEndTheProcess) {
    CONTINUE_IN_FRESH_PROCESS();
    std::signal(SIGPIPE, SIG_DFL);
    const Queue queue = remote_queue();
    EXPECT_EQ(std::raise(SIGPIPE), 0);
}

TEST_F(LostLink, DataThatArrivesAfterTheLossStaysOutOfTheUsersMemory) {
    CONTINUE_IN_FRESH_PROCESS();
    SKIP_ON_DEFECT("flush_blocks");
    const Queue queue = remote_queue();
    const auto buffer = Buffer<int>::builder().queue(queue).len(4).fill_val(1).build();
    // Held up in the driver alone, as by a slow server.
    const core::Event slow = core::create_user_event(queue.context().as_core());
    core::enqueue_marker_with_wait_list(queue.as_core(), slow);
    std::vector<int> host(4, -1);
    const test::CallLog log;
    auto read = buffer.read(host).enq_async();

    lose_link();
    EXPECT_ERROR(read.get(), CL_DEVICE_NOT_AVAILABLE, "read", "remote device 0");
    core::set_user_event_status(slow, CL_COMPLETE);
    // The marker behind the read waits for the read itself first.
    core::wait_for_events(log.calls("clEnqueueMarkerWithWaitList").at(0).wait_list.at(0));
    EXPECT_EQ(host, std::vector(4, -1));
}

TEST_F(LostLink, AfterItNothingIsSentAskedOrFreed) {
    CONTINUE_IN_FRESH_PROCESS();
    SKIP_ON_DEFECT("flush_blocks");
    const Queue queue = remote_queue();
    auto buffer = Buffer<int>::builder().queue(queue).len(4).build();
    const Event unset = Event::user(queue.context());
    Event done;
    buffer.fill(1).enew(done).enq();
    // Nobody asks after it, and yet its end is noticed while the driver can still be asked.
    while (!detail::Access::state(done).has_ended()) std::this_thread::yield();
    const Event held = queue.marker(unset);

    lose_link();
    const test::CallLog log;
    EXPECT_TRUE(done.is_complete());
    EXPECT_ERROR(held.wait_for(), CL_DEVICE_NOT_AVAILABLE, "remote device 0");
    EXPECT_ERROR(buffer.fill(2).enq(), CL_DEVICE_NOT_AVAILABLE, "remote device 0");
    EXPECT_ERROR(queue.finish(), CL_DEVICE_NOT_AVAILABLE, "remote device 0");
    buffer = {};
    EXPECT_EQ(log.count("clEnqueue*") + log.count("clFinish") + log.count("clReleaseMemObject"), 0U);
    EXPECT_EQ(log.count("clWaitForEvents") + log.count("clSetEventCallback"), 0U);
}

}  // namespace lost_link_test
