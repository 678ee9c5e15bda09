// Mistakes and hazards with memory, events and time that users of OpenCL wrappers are known to meet.
#include <algorithm>
#include <atomic>
#include <memory>

#include "async_device.hpp"

namespace async_pitfalls_test {
using namespace async_support;
using namespace oclpp;
using testing::ElementsAre;
using testing::HasSubstr;

using TimePitfall = OnDevice;

TEST_F(TimePitfall, AVectorThatWasOnlyReservedIsRefusedWithBothLengths) {
    std::vector<int> host;
    host.reserve(len);
    EXPECT_ERROR(buffer.read(host).enq(), CL_INVALID_VALUE, " 0", "1024");
    EXPECT_ERROR(buffer.read(host).enq_async(), CL_INVALID_VALUE, " 0", "1024");
    EXPECT_ERROR(buffer.write(host).enq(), CL_INVALID_VALUE, " 0", "1024");
}

TEST_F(TimePitfall, ARectangleIntoTooShortAVectorNeverReachesTheDriver) {
    std::vector<int> host(19);
    const Rect rect{.region = {4, 5}, .src = {.shape = {32, 32}}};
    const test::CallLog log;
    EXPECT_ERROR(buffer.read(host).rect(rect).enq(), CL_INVALID_VALUE, "19", "20");
    EXPECT_ERROR(buffer.read(host).rect(rect).enq_async(), CL_INVALID_VALUE, "19", "20");
    EXPECT_EQ(log.count("clEnqueue*"), 0U);
}

TEST_F(TimePitfall, AnImageRegionIntoTooShortAVectorNeverReachesTheDriver) {
    SKIP_UNLESS(queue.device().info(device_info::image_support), "images");
    SKIP_ON_DEFECT("images_abort");
    const auto image = Image<int>::builder().queue(queue).dims(16, 16).build();
    std::vector<int> host(79);
    const test::CallLog log;
    EXPECT_ERROR(image.read(host).region({4, 5}).enq(), CL_INVALID_VALUE, "79", "80");
    EXPECT_ERROR(image.read(host).region({4, 5}).enq_async(), CL_INVALID_VALUE, "79", "80");
    EXPECT_EQ(log.count("clEnqueue*"), 0U);
}

TEST_F(TimePitfall, DroppingTheFutureOfAReadWaitsForItsTransfer) {
    SKIP_ON_DEFECT("flush_blocks");
    std::vector<int> host(len);
    const auto opener = soon([&] { gate.set_complete(); });
    buffer.read(host).ewait(gate).enq_async();
    EXPECT_EQ(host, counting_from(0));
}

TEST_F(TimePitfall, DroppingAFutureMadeFromABorrowingOneWaitsToo) {
    SKIP_ON_DEFECT("flush_blocks");
    std::vector<int> host = counting_from(3);
    const auto opener = soon([&] { gate.set_complete(); });
    when_all(buffer.write(host).ewait(gate).enq_async().then([] {}), ready_future());
    std::ranges::fill(host, -1);
    EXPECT_EQ(buffer.to_vector(), counting_from(3));
}

TEST_F(TimePitfall, LaunchesThatReuseOneEventKeepFewAlive) {
    const bool launches_slowly =
        test::on_driver("oclgrind") || test::on_driver("clover") || test::on_driver("rusticl");
    const int launches = launches_slowly ? 2'000 : 100'000;
    constexpr int in_flight = 250;
    Event event;
    std::size_t most_alive = 0;
    for (int i = 1; i <= launches; ++i) {
        add.cmd().global_work_size(1).enew(event).enq();
        if (i % in_flight == 0) {
            most_alive = std::max(most_alive, test::live_count(test::Kind::event));
            core::finish(queue.as_core());  // unknown to the standard tier, which must tidy up by itself
        }
    }
    EXPECT_LE(most_alive, 3U * in_flight);
    EXPECT_EQ(buffer.to_vector().front(), launches);
}

TEST_F(TimePitfall, NoEventIsMadeWhereNoneIsAskedFor) {
    const test::CallLog log;
    add.cmd().enq();
    EXPECT_EQ(buffer.to_vector(), counting_from(1));
    const auto calls = log.calls("clEnqueue*");
    EXPECT_EQ(calls.size(), 2U);
    EXPECT_TRUE(std::ranges::none_of(calls, &test::Call::wants_event));
}

TEST_F(TimePitfall, EveryDependantOfAnEventThatFailsLaterReportsIt) {
    SKIP_ON_DEFECT("flush_blocks");
    const Queue other(context);
    Event launched;
    auto direct = add.cmd().ewait(gate).enew(launched).enq_async();
    auto behind_in_order = buffer.read().enq_async();
    auto on_another_queue = buffer.read().queue(other).ewait(launched).enq_async();
    Promise<cl_int> called_back;
    auto status = called_back.future();
    launched.set_callback([promise = std::move(called_back)](cl_int s) mutable { promise.set_value(s); });

    gate.set_failed(CL_OUT_OF_RESOURCES);
    EXPECT_EQ(status.get(), CL_OUT_OF_RESOURCES);
    EXPECT_ERROR(on_another_queue.get(), CL_OUT_OF_RESOURCES, "user event");
    EXPECT_ERROR(behind_in_order.get(), CL_OUT_OF_RESOURCES, "user event");
    EXPECT_ERROR(direct.get(), CL_OUT_OF_RESOURCES, "user event");
    EXPECT_ERROR(launched.wait_for(), CL_OUT_OF_RESOURCES, "user event");
    EXPECT_ERROR(queue.finish(), CL_OUT_OF_RESOURCES, "user event");
    EXPECT_ERROR(other.finish(), CL_OUT_OF_RESOURCES, "user event");
}

TEST_F(TimePitfall, WorkBehindAnEventThatHasFailedIsRefusedAndTheQueueGoesOn) {
    gate.set_failed(CL_OUT_OF_RESOURCES);
    const test::CallLog log;
    EXPECT_ERROR(add.cmd().ewait(gate).enq(), CL_OUT_OF_RESOURCES, "user event");
    EXPECT_ERROR(buffer.read().ewait(gate).enq_async(), CL_OUT_OF_RESOURCES, "user event");
    EXPECT_EQ(log.count("clEnqueue*"), 0U);
    EXPECT_EQ(buffer.read().enq_async().get(), counting_from(0));
}

TEST_F(TimePitfall, WhatACallbackThrowsComesOutOfFinish) {
    queue.marker().set_callback([](cl_int) { throw std::runtime_error("from a callback"); });
    EXPECT_EQ(thrown_by([&] { queue.finish(); }), "from a callback");
}

TEST_F(TimePitfall, WhatTheCallbackOfAUserEventThrowsGoesToTheHandler) {
    Unreceived unreceived;
    gate.set_callback([](cl_int) { throw std::runtime_error("from a callback"); });
    gate.set_complete();
    EXPECT_THAT(unreceived.after(1), ElementsAre("from a callback"));
}

TEST_F(TimePitfall, CallbacksMayWaitForTheDeviceAndForEachOther) {
    SKIP_ON_DEFECT("one_host_thread");
    const int waiters = static_cast<int>(std::thread::hardware_concurrency()) + 4;
    std::atomic<int> started = 0;
    std::atomic<int> served = 0;
    const Event marker = queue.marker();
    for (int i = 0; i < waiters; ++i) {
        marker.set_callback([&](cl_int) {
            if (++started == waiters) {
                gate.set_complete();
            }
            gate.wait_for();
            queue.finish();
            served += buffer.read().enq_async().get() == buffer.to_vector() ? 1 : 0;
        });
    }
    queue.finish();
    EXPECT_EQ(served, waiters);
}

TEST_F(TimePitfall, ABlockingWriteIsSeenOnAnotherQueue) {
    const Queue other(context);
    const auto large = Buffer<int>::builder().queue(queue).len(1 << 18).build();
    for (int round = 0; round < 10; ++round) {
        const std::vector<int> written(large.len(), round);
        large.write(written).block(true).enq();
        ASSERT_TRUE(large.read().queue(other).enq() == written);
    }
}

}  // namespace async_pitfalls_test
