// PinnedVector, as a vector and as the host's side of a transfer.
#include <algorithm>
#include <bit>

#include "transfer_support.hpp"

namespace pinned_vector_test {
using namespace oclpp;

class Pinned : public testing::Test {
protected:
    Queue queue = Queue::builder().build();
};

TEST_F(Pinned, IsWrittenAndRead) {
    PinnedVector<int> source(1000, queue), target(1000, -1, queue);
    EXPECT_EQ(std::ranges::count(source, 0), 1000);
    std::iota(source.begin(), source.end(), 5);
    const auto buffer = Buffer<int>::builder().queue(queue).len(1000).build();
    buffer.write(source).enq();
    buffer.read(target).enq();
    EXPECT_EQ(target, source);
}

TEST_F(Pinned, StaysPageLockedAsItGrowsAndFreesWhatItLeaves) {
    PinnedVector<int> values(queue);
    for (int i = 0; i < 100; ++i) values.push_back(i);
    EXPECT_TRUE(std::ranges::equal(values, transfer_support::counting(100)));
    EXPECT_TRUE(is_pinned(values));
    EXPECT_EQ(test::live_count(test::Kind::memory), 1U);
}

TEST_F(Pinned, IsCopiedMovedAndSwapped) {
    PinnedVector<int> first(10, 7, queue), assigned;
    assigned = first;
    EXPECT_TRUE(is_pinned(assigned));
    EXPECT_NE(assigned.data(), first.data());

    const int* const data = first.data();
    PinnedVector<int> moved = std::move(first), other(3, 1, Queue::builder().build());
    moved.swap(other);
    EXPECT_EQ(other.data(), data);
    EXPECT_EQ(other, assigned);

    first.assign(4, 2);  // NOLINT(bugprone-use-after-move)
    EXPECT_TRUE(is_pinned(first));
}

TEST_F(Pinned, OutlivesItsQueue) {
    PinnedVector<int> values(10, 7, std::exchange(queue, {}));
    values.resize(5000, 7);
    EXPECT_EQ(std::ranges::count(values, 7), 5000);
}

TEST_F(Pinned, AlignsItsElements) {
    const PinnedVector<Double16> values(3, queue);
    EXPECT_EQ(std::bit_cast<std::uintptr_t>(values.data()) % alignof(Double16), 0U);
}

TEST_F(Pinned, OnlyItsOwnMemoryCountsAsPageLocked) {
    const PinnedVector<int> values(1000, queue);
    EXPECT_TRUE(is_pinned(std::span(values).subspan(990)));
    EXPECT_FALSE(is_pinned(std::span(values).first(0)));
    EXPECT_FALSE(is_pinned(std::vector<int>(1000)));
}

TEST_F(Pinned, DoesNotWaitForItsQueue) {
    const Event gate = Event::user(queue.context());
    const Event held = queue.barrier(gate);
    EXPECT_TRUE(is_pinned(PinnedVector<int>(10, queue)));
    gate.set_complete();
    held.wait_for();
}

TEST_F(Pinned, NamesWhatItLacks) {
    EXPECT_ERROR(PinnedVector<int>(10), CL_INVALID_COMMAND_QUEUE, "needs a queue");
    EXPECT_ERROR(PinnedVector<int>(queue.device().max_allocation_bytes(), queue), CL_INVALID_BUFFER_SIZE,
                 queue.device().name());
}

TEST_F(Pinned, KeepsItsContentsWhenGrowingFails) {
    PinnedVector<int> values(10, 7, queue);
    const test::FailCall fault("clEnqueueMapBuffer", CL_MAP_FAILURE);
    EXPECT_ERROR(values.resize(1000), CL_MAP_FAILURE);
    EXPECT_EQ(std::ranges::count(values, 7), 10);
}

}  // namespace pinned_vector_test
