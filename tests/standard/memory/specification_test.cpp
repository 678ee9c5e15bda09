// Rules of the specification that no driver here enforces, so the calls themselves are checked.
#include <future>
#include <thread>

#include <oclpp/core.hpp>

#include "memory_support.hpp"

namespace oclpp::test::specification_test {

constexpr const char* source = "kernel void keep(global int* x) {}";

/// A command that has ended, of which the library knows only by asking for its status.
Event polled_fill(const Buffer<int>& buffer) {
    Event event;
    buffer.fill(1).enew(event).enq();
    core::finish(queue().as_core());
    while (!event.is_complete()) std::this_thread::yield();
    return event;
}

TEST(Specification, AWaitIsASynchronisationPointEvenAfterAPoll) {
    const auto buffer = holding(counting(4));
    const Event first = polled_fill(buffer), second = polled_fill(buffer);
    EventList list;
    for (int i = 0; i < 3; ++i) list.push(polled_fill(buffer));
    const CallLog log;
    first.wait_for();
    first.wait_for();
    EXPECT_EQ(log.count("clWaitForEvents"), 1U);
    EXPECT_TRUE(second.wait_for(std::chrono::seconds(60)));
    EXPECT_EQ(log.count("clWaitForEvents"), 2U);
    list.wait_for();
    EXPECT_EQ(log.count("clWaitForEvents"), 3U);
}

TEST(Specification, TheQueueOfAnAdoptedEventThatHasEndedIsLeftAlone) {
    core::Event ended;
    {
        const core::Queue gone = core::create_command_queue(context().as_core(), device().as_core());
        core::enqueue_marker(gone, ended);
        core::wait_for_events(ended);
    }
    const CallLog log;
    EXPECT_TRUE(Event(ended).is_complete());
    EXPECT_EQ(log.count("clRetainCommandQueue") + log.count("clFlush"), 0U);
}

TEST(Specification, WhatAnErrorCallbackCapturedIsNotDestroyedInTheDriversCallback) {
    SKIP_UNLESS(on_driver("pocl"),
                "a driver that calls a context's destructor callbacks in its last release");
    const auto destroyed_on = std::make_shared<std::promise<std::thread::id>>();
    auto thread = destroyed_on->get_future();
    {
        std::shared_ptr<void> captured(
            nullptr, [destroyed_on](void*) { destroyed_on->set_value(std::this_thread::get_id()); });
        const Context made = Context::builder()
                                 .device(device())
                                 .on_error([captured = std::move(captured)](std::string_view) {})
                                 .build();
    }
    EXPECT_NE(thread.get(), std::this_thread::get_id());
}

TEST(Specification, ABinaryBuiltWithoutOptionsKeepsItsOwn) {
    const core::Program original = core::create_program_with_source(context().as_core(), source);
    core::build_program(original, device().as_core(), "-DUNUSED");
    const core::Program loaded = core::create_program_with_binary(
        context().as_core(), device().as_core(), core::get_program_info(original, program_info::binaries));
    const CallLog log;
    core::build_program(loaded);
    EXPECT_EQ(log.calls("clBuildProgram").at(0).args.at(3), 0U);
}

TEST(Specification, ACloneHasTheSvmPointersThatWereSetThroughTheHandle) {
    SKIP_UNLESS(device().supports_svm() && (context().platform().version() >= Version{2, 1}),
                "SVM and OpenCL 2.1");
    const auto svm = holding<Svms>(counting(4));
    const Kernel kernel = Kernel::builder()
                              .program(Program::builder().src(source).build(context()))
                              .name("keep")
                              .queue(queue())
                              .global_work_size(1)
                              .args(svm)
                              .build();
    core::set_kernel_exec_info(kernel.as_core(), std::array<void*, 1>{svm.raw()});
    const CallLog log;
    kernel.clone().enq();
    EXPECT_EQ(log.count("clCloneKernel"), 1U);
    queue().finish();
}

}  // namespace oclpp::test::specification_test
