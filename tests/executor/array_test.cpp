// An array's own operations, and what they move.
#include <numeric>
#include <thread>

#include "executor/rig.hpp"

namespace array_test {
using namespace oclpp;
using test::counting;
using test::Words;

test::Rig& rig() { return test::rig<2>(); }

std::size_t bytes_in(const test::CallLog& log, std::string_view function) {
    std::size_t bytes = 0;
    for (const test::Call& call : log.calls(function)) bytes += call.bytes;
    return bytes;
}

TEST(Array, StartsZeroedOrCopiedAndTakesNoDeviceMemoryUntilUsed) {
    const Executor& executor = rig().executor;
    const test::CallLog log;
    Words source = counting(5);
    const auto copied = executor.create_array<std::uint32_t>(source);
    source[0] = 9;
    EXPECT_EQ(copied.to_vector(), counting(5));
    EXPECT_EQ(copied.size(), 5U);
    EXPECT_EQ(executor.create_array<double>(3).to_vector(), std::vector<double>(3));
    EXPECT_EQ(log.count("clCreateBuffer"), 0U);
    EXPECT_ERROR(executor.create_array<int>(-1), CL_INVALID_VALUE, "-1");
    EXPECT_ERROR(executor.create_array<int>(SIZE_MAX / 2), CL_INVALID_VALUE, "overflow");
}

TEST(Array, CopiesShareItAndAnEmptyOneIsAnError) {
    const auto array = rig().zeros(4);
    Array<std::uint32_t> other;
    EXPECT_FALSE(other);
    EXPECT_ERROR(other.to_vector(), CL_INVALID_VALUE, "Array");
    EXPECT_ERROR(split(other), CL_INVALID_VALUE, "Array");
    other = array;
    other.fill_async(3);
    EXPECT_EQ(other, array);
    EXPECT_EQ(array.to_vector(), Words(4, 3));
}

TEST(Array, OfLengthZeroDoesNothing) {
    const auto array = rig().zeros(0);
    rig().add(array, 1).run().get();
    array.fill_async(1).get();
    array.write_async(Words()).get();
    array.copy_async(rig().array({})).get();
    EXPECT_EQ(array.on_host([](std::span<std::uint32_t> values) { return values.size(); }).get(), 0U);
    EXPECT_TRUE(array.to_vector().empty());
}

TEST(Array, ADeviceAllocatesItsWholeLengthButGetsOnlyItsPart) {
    const auto array = rig().array(counting(64));
    const test::CallLog log;
    EXPECT_EQ(rig().add(array, 1).run().get().bytes_moved(), 64 * 4U);
    EXPECT_EQ(bytes_in(log, "clCreateBuffer"), 2 * 64 * 4U);
    EXPECT_EQ(bytes_in(log, "clEnqueueWriteBuffer"), 64 * 4U);
    EXPECT_EQ(rig().add(array, 1).run().get().bytes_moved(), 0U);
    EXPECT_EQ(rig().add(array, 1, false).run().get().bytes_moved(), 32 * 4U);
    EXPECT_EQ(array.to_vector(), counting(64, 3));
}

TEST(Array, EachOperationTakesItsTurn) {
    const auto array = rig().zeros(64), copy = rig().zeros(64);
    const Event gate = Event::user(rig().executor.context());
    rig().add(array, 1).ewait(gate).run();
    auto first = array.read_async();
    array.write_async(counting(64));
    rig().add(array, 2).run();
    auto part = array.read_async(30, 4);
    array.copy_async(copy);
    array.fill_async(7);
    rig().add(array, 1).run();
    EXPECT_FALSE(first.is_ready());
    gate.set_complete();
    EXPECT_EQ(first.get(), Words(64, 1));
    EXPECT_EQ(part.get(), counting(4, 32));
    EXPECT_EQ(copy.to_vector(), counting(64, 2));
    EXPECT_EQ(array.to_vector(), Words(64, 8));
}

TEST(Array, AReadFetchesOnlyItsRangeAndFillsAndCopiesMoveNothing) {
    const auto array = rig().zeros(64), copy = rig().zeros(64);
    const test::CallLog log;
    array.fill_async(0x01020304);
    rig().add(array, 1).run();
    array.copy_async(copy);
    EXPECT_EQ(rig().add(copy, 1).run().get().bytes_moved(), 0U);
    EXPECT_EQ(copy.read_async(31, 2).get(), Words(2, 0x01020306));
    EXPECT_EQ(bytes_in(log, "clEnqueueReadBuffer"), 8U);
    // Before OpenCL 1.2 a fill is a write.
    if (rig().executor.devices()[0].version() >= Version{1, 2}) {
        EXPECT_EQ(log.count("clEnqueueWriteBuffer"), 0U);
    }
}

TEST(Array, FillsWithAnElementOfAnySize) {
    struct Odd {
        std::uint32_t a, b, c;
        bool operator==(const Odd&) const = default;
    };
    const auto array = rig().executor.create_array<Odd>(5);
    array.fill_async({1, 2, 3});
    EXPECT_EQ(array.to_vector(), std::vector<Odd>(5, {1, 2, 3}));
    const auto read = [](const Buffer<Odd>& buffer, const Queue&) { return buffer.to_vector(); };
    EXPECT_EQ(array.on_device(rig().executor.devices()[0], read).get(), std::vector<Odd>(5, {1, 2, 3}));
}

TEST(Array, LengthsAndOwnersAreChecked) {
    const auto array = rig().zeros(8);
    EXPECT_ERROR(array.read_async(6, 3), CL_INVALID_VALUE, "3 elements at offset 6", "array of 8");
    EXPECT_ERROR(array.read_async(1, SIZE_MAX), CL_INVALID_VALUE, "runs past the end");
    EXPECT_ERROR(array.write_async(Words(7)), CL_INVALID_VALUE, "7 elements", "array of 8");
    EXPECT_ERROR(array.copy_async(rig().zeros(9)), CL_INVALID_VALUE, "8 elements", "array of 9");
    EXPECT_ERROR(array.copy_async(Executor::builder().build().create_array<std::uint32_t>(8)),
                 CL_INVALID_CONTEXT, "another executor");
}

TEST(Array, DroppingTheFutureOfABorrowedWriteWaits) {
    const auto array = rig().zeros(64);
    array.on_host(
        [](std::span<std::uint32_t>) { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
    Words source = counting(64);
    array.write_async(source);
    source.assign(64, 0);
    EXPECT_EQ(array.to_vector(), counting(64));
}

TEST(Array, OnHostWithAConstSpanLeavesTheDevicesTheirCopies) {
    const auto array = rig().zeros(64);
    rig().add(array, 2).run();
    const auto sum = [](std::span<const std::uint32_t> values) {
        return std::accumulate(values.begin(), values.end(), 0U);
    };
    EXPECT_EQ(array.on_host(sum).get(), 128U);
    EXPECT_EQ(rig().add(array, 1).run().get().bytes_moved(), 0U);

    array.on_host([](auto values) { values[63] = 10; });
    EXPECT_EQ(rig().add(array, 1).run().get().bytes_moved(), 64 * 4U);
    EXPECT_EQ(array.on_host(sum).get(), 63 * 4 + 11U);
}

TEST(Array, OnHostKeepsItsTurnUntilAReturnedFutureEnds) {
    const auto array = rig().zeros(4);
    Promise<int> later;
    auto visit = array.on_host([future = later.future()](std::span<std::uint32_t> values) mutable {
        return future.then([values](int x) { return values[0] = static_cast<std::uint32_t>(x); });
    });
    auto read = array.read_async(0, 1);
    later.set_value(5);
    EXPECT_EQ(visit.get(), 5U);
    EXPECT_EQ(read.get(), Words{5});
}

TEST(Array, WaitingForItselfIsAnErrorAndNoHang) {
    const auto array = rig().zeros(4);
    EXPECT_ERROR(array.on_host([&](std::span<const std::uint32_t>) { return array.to_vector(); }).get(),
                 CL_INVALID_OPERATION, "wait for itself");
    EXPECT_ERROR(array.on_host([](std::span<const std::uint32_t>) { rig().executor.finish(); }).get(),
                 CL_INVALID_OPERATION, "wait for itself");
}

TEST(Array, OnDeviceGivesAnotherLibraryABufferAndAQueue) {
    const auto array = rig().array(counting(64));
    rig().add(array, 1).run();
    for (const Device& device : rig().executor.devices()) {
        array.on_device(device, [device](const Buffer<std::uint32_t>& buffer, const Queue& queue) {
            EXPECT_EQ(queue.device(), device);
            EXPECT_EQ(buffer.len(), 64U);
            Kernel::builder()
                .program(rig().program.for_device(device))
                .name("add")
                .queue(queue)
                .args(buffer, 10)
                .global_work_size(64)
                .local_work_size(4)
                .build()
                .enq();
        });
    }
    rig().add(array, 1).run();
    EXPECT_EQ(array.to_vector(), counting(64, 22));
}

}  // namespace array_test
