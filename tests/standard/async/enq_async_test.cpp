// `enq_async` on every kind of command, and who keeps the host memory.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>

#include "async_device.hpp"

namespace enq_async_test {
using namespace async_support;
using namespace oclpp;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using EnqAsync = OnDevice;

Future<std::vector<int>> write_add_read(Buffer<int> buffer, Kernel add, std::vector<int> input) {
    co_await buffer.write(std::move(input)).enq_async();
    co_await add.cmd().arg(1, 10).enq_async();
    co_return co_await buffer.read().enq_async();
}

TEST_F(EnqAsync, LetsACoroutineWriteLaunchAndRead) {
    EXPECT_EQ(write_add_read(buffer, add, counting_from(5)).get(), counting_from(15));
}

TEST_F(EnqAsync, KeepsTheCommandsModifiers) {
    const auto other = Buffer<int>::builder().queue(queue).len(4).fill_val(0).build();
    Event filled;
    auto fill = buffer.fill(-1).offset(3).len(1).enew(filled).enq_async();
    auto copy = buffer.copy(other).offset(2).len(3).dst_offset(1).enq_async();
    when_all(std::move(fill), std::move(copy)).get();
    EXPECT_TRUE(filled.is_complete());
    EXPECT_THAT(other.read().offset(1).enq_async().get(), ElementsAre(2, -1, 4));
    int last = 0;
    buffer.read(last).offset(len - 1).enq_async().get();
    EXPECT_EQ(last, 1023);
}

TEST_F(EnqAsync, ThrowsAtOnceForAnInvalidCommand) {
    std::vector<int> too_short(3);
    EXPECT_ERROR(buffer.read(too_short).enq_async(), CL_INVALID_VALUE, "3", "1024");
}

TEST_F(EnqAsync, OfAnEmptyTransferEndsInItsTurn) {
    SKIP_ON_DEFECT("flush_blocks");
    auto nothing = buffer.read().len(0).ewait(gate).enq_async();
    EXPECT_FALSE(nothing.is_ready());
    gate.set_complete();
    EXPECT_THAT(nothing.get(), IsEmpty());
}

TEST_F(EnqAsync, EndsWithoutTheUserFlushingOrPolling) {
    std::atomic<int> first = -1;
    add.cmd().enq();
    buffer.read().enq_async().then([&](const std::vector<int>& values) { first = values.front(); });
    EXPECT_TRUE(eventually([&] { return first == 1; }));
}

TEST_F(EnqAsync, SetsNoDriverCallbackForALaunchThatIsWaitedFor) {
    const test::CallLog log;
    add.cmd().enq_async().get();
    EXPECT_EQ(log.count("clSetEventCallback"), 0U);
    EXPECT_EQ(buffer.to_vector(), counting_from(1));
}

/// A container that shows whether it, or what it was moved to, is still alive.
struct Watched : std::vector<int> {
    Watched(std::vector<int> values, std::shared_ptr<int> token)
        : std::vector<int>(std::move(values)), token(std::move(token)) {}
    std::shared_ptr<int> token;
};

TEST_F(EnqAsync, OwnsATemporaryUntilTheWriteEndsEvenIfDropped) {
    SKIP_ON_DEFECT("flush_blocks");
    const auto token = std::make_shared<int>();
    buffer.write(Watched(counting_from(7), token)).ewait(gate).enq_async();
    std::this_thread::sleep_for(moment);
    EXPECT_EQ(token.use_count(), 2);
    gate.set_complete();
    EXPECT_TRUE(eventually([&] { return token.use_count() == 1; }));
    EXPECT_EQ(buffer.to_vector(), counting_from(7));
}

TEST_F(EnqAsync, DropsAReadOfItsOwnVectorWithoutWaiting) {
    SKIP_ON_DEFECT("flush_blocks");
    Event read;
    static_cast<void>(buffer.read().ewait(gate).enew(read).enq_async());
    EXPECT_FALSE(read.has_ended());
    gate.set_complete();
    read.wait_for();
}

TEST_F(EnqAsync, MapsAndUnmaps) {
    SKIP_ON_DEFECT("flush_blocks");
    auto future = buffer.map().offset(1).len(2).ewait(gate).enq_async();
    EXPECT_FALSE(future.is_ready());
    gate.set_complete();
    Mapped<int> mapped = std::move(future).get();
    EXPECT_THAT(std::vector<int>(mapped.begin(), mapped.end()), ElementsAre(1, 2));
    mapped[0] = 50;
    mapped.unmap().enq_async().get();
    EXPECT_THAT(buffer.read().len(3).enq(), ElementsAre(0, 50, 2));
}

TEST_F(EnqAsync, UnmapsWhenAMapsFutureIsDropped) {
    SKIP_ON_DEFECT("flush_blocks");
    const test::CallLog log;
    static_cast<void>(buffer.map().read().ewait(gate).enq_async());
    gate.set_complete();
    EXPECT_TRUE(eventually([&] { return log.count("clEnqueueUnmapMemObject") == 1; }));
}

TEST_F(EnqAsync, TheCommandAfterADroppedMapFindsTheBufferUnmapped) {
    constexpr int rounds = 50;
    for (int round = 0; round < rounds; ++round) {
        add.enq();
        static_cast<void>(buffer.map().write().enq_async());
    }
    EXPECT_EQ(buffer.to_vector(), counting_from(rounds));
}

TEST_F(EnqAsync, ASpanOfAnotherLibraryIsBorrowed) {
    struct View {
        int* data() const { return first; }
        static std::size_t size() { return len; }
        int* first;
    };
    std::vector<int> host(len);
    EXPECT_FALSE(detail::HostData::of(View{host.data()}).owner);
    EXPECT_TRUE(detail::HostData::of(std::array<int, 2>{}).owner);
    buffer.read(View{host.data()}).enq_async();
    EXPECT_EQ(host, counting_from(0));
}

TEST_F(EnqAsync, WorksOnImages) {
    SKIP_UNLESS(queue.device().info(device_info::image_support), "images");
    SKIP_ON_DEFECT("images_abort");
    const auto image = Image<int>::builder().queue(queue).dims(16, 16).build();
    image.write(counting_from(0)).enq_async().get();
    EXPECT_EQ(image.read().enq_async().get(), counting_from(0));
    EXPECT_EQ(image.map().read().enq_async().get().pixel(1, 1)[0], 4 * 17);

    std::array<int, 4> pixel{};
    image.fill(Int4(9)).enq_async();
    image.read(pixel).origin({2, 3}).region({1, 1}).enq_async();
    EXPECT_THAT(pixel, Each(9));
}

TEST_F(EnqAsync, ReportsACommandThatFailsAfterItWasQueued) {
    const test::FailCommand fault("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES);
    auto launch = add.cmd().enq_async();
    EXPECT_ERROR(launch.get(), CL_OUT_OF_RESOURCES, "launch");
}

TEST_F(EnqAsync, TellsTheHandlerOfAFailureThatNobodySaw) {
    SKIP_ON_DEFECT("flush_blocks");
    Unreceived unreceived;
    add.cmd().ewait(gate).enq_async();
    gate.set_failed(CL_OUT_OF_RESOURCES);
    EXPECT_THAT(unreceived.after(1), ElementsAre(HasSubstr("user event")));
}

TEST_F(EnqAsync, WaitsForItsTransferBeforeItThrowsAFailedFlush) {
    std::vector<int> host(len);
    const test::FailCall fault("clFlush", CL_OUT_OF_RESOURCES);
    EXPECT_ERROR(buffer.read(host).enq_async(), CL_OUT_OF_RESOURCES);
    EXPECT_EQ(host, counting_from(0));
}

Future<void> launch_repeatedly(Kernel add, int times) {
    for (int i = 0; i < times; ++i) {
        co_await add.cmd().enq_async();
    }
}

TEST_F(EnqAsync, ServesManyCoroutinesAtOnce) {
    SKIP_ON_DEFECT("one_host_thread");
    std::vector<Future<void>> coroutines;
    for (int i = 0; i < 20; ++i) {
        coroutines.push_back(launch_repeatedly(add, 10));
    }
    when_all(std::move(coroutines)).get();
    EXPECT_EQ(buffer.to_vector(), counting_from(200));
}

}  // namespace enq_async_test
