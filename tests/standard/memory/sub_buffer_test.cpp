// Sub-buffers, and sub-buffers of those.
#include <algorithm>

#include "memory_support.hpp"

namespace oclpp::test::sub_buffer_test {

/// The least offset, in ints, at which a sub-buffer may start.
std::size_t step() { return std::max<std::size_t>(device().info(device_info::mem_base_addr_align) / 32, 1); }

TEST(SubBuffers, NestedAtRandomMatchAHostModel) {
    Random random;
    Ints model = counting(8 * step() + 3);
    const auto whole = holding(model);
    for (int round = 0; round < 30; ++round) {
        Buffer<int> part = whole;
        std::size_t start = 0;
        for (std::size_t depth = random.between(1, 3); depth > 0; --depth) {
            const std::size_t offset = random.between(0, (part.len() - 1) / step()) * step();
            part = part.create_sub_buffer(offset, random.between(1, part.len() - offset));
            start += offset;
        }
        const auto modelled = std::span(model).subspan(start, part.len());
        ASSERT_TRUE(std::ranges::equal(part.to_vector(), modelled)) << "round " << round;
        if (round % 2 == 0) {
            part.fill(round).enq();
            std::ranges::fill(modelled, round);
        } else {
            const Ints values = random.values<int>(part.len());
            part.write(values).enq();
            std::ranges::copy(values, modelled.begin());
        }
        ASSERT_EQ(whole.to_vector(), model) << "round " << round;
    }
}

TEST(SubBuffers, MoveRectanglesAndAreMapped) {
    const auto whole = holding(Ints(step() + 16));
    const auto part = whole.create_sub_buffer(step(), 16);
    const RectSide inner{.shape = {4, 4}, .origin = {1, 2}};
    part.write(counting(4, 1)).rect({.region = {2, 2}, .dst = inner}).enq();
    part.fill(9).rect({.region = {1, 2}, .dst = inner}).enq();
    part.map().offset(14).enq()[0] += 1;
    EXPECT_EQ(part.read().rect({.region = {2, 2}, .src = inner}).enq(), (Ints{9, 2, 9, 5}));
    EXPECT_EQ(whole.read().offset(step() + 9).len(6).enq(), (Ints{9, 2, 0, 0, 9, 5}));
}

TEST(SubBuffers, OutliveTheirParent) {
    const auto part = holding(counting(2 * step())).create_sub_buffer(step(), 1);
    EXPECT_EQ(part.default_queue(), queue());
    EXPECT_EQ(part.to_vector(), counting(1, static_cast<int>(step())));
}

TEST(SubBuffers, NameTheNearestAlignedOffsets) {
    const PoseInfo pose(CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint{1024});
    EXPECT_ERROR(holding(counting(100)).create_sub_buffer(40, 4), CL_MISALIGNED_SUB_BUFFER_OFFSET,
                 "offset 40", "32 or 64");
    using Triple = std::array<int, 3>;
    EXPECT_ERROR(holding(std::vector<Triple>(100)).create_sub_buffer(11, 4), CL_MISALIGNED_SUB_BUFFER_OFFSET,
                 "0 or 32");
}

TEST(SubBuffers, StayInsideTheirParent) {
    const auto part = holding(counting(4 * step())).create_sub_buffer(0, 2);
    const CallLog log;
    EXPECT_ERROR(part.create_sub_buffer(0, 3), CL_INVALID_VALUE, "3 elements", "a buffer of 2");
    EXPECT_ERROR(part.create_sub_buffer(SIZE_MAX, 2), CL_INVALID_VALUE, "runs past the end");
    EXPECT_ERROR(part.fill(0).len(3).enq(), CL_INVALID_VALUE, "runs past the end");
    EXPECT_EQ(log.count("clCreate*") + log.count("clEnqueue*"), 0U);
    EXPECT_TRUE(part.create_sub_buffer(1, 0).to_vector().empty());
}

TEST(SubBuffers, InheritFlagsAndCannotWidenThem) {
    const auto part =
        holding(counting(4)).create_sub_buffer(0, 4, MemFlags::read_only | MemFlags::host_read_only);
    EXPECT_TRUE(has(part.info(mem_info::flags), MemFlags::read_only));
    EXPECT_EQ(part.create_sub_buffer(0, 2).flags(), MemFlags::read_only | MemFlags::host_read_only);
    EXPECT_ERROR(part.create_sub_buffer(0, 2, MemFlags::read_write), CL_INVALID_VALUE, "read_write",
                 "read_only");
    EXPECT_ERROR(part.create_sub_buffer(0, 2, MemFlags::host_write_only), CL_INVALID_VALUE, "host_read_only");
    EXPECT_ERROR(part.create_sub_buffer(0, 2, MemFlags::alloc_host_ptr), CL_INVALID_VALUE, "alloc_host_ptr");
}

TEST(SubBuffers, CopyToEachOtherUnlessTheyOverlap) {
    const std::size_t n = step();
    const auto whole = holding(counting(3 * n));
    const auto front = whole.create_sub_buffer(0, 2 * n);
    const auto back = Buffer<int>::retain(whole.create_sub_buffer(n, 2 * n).raw(), queue());
    EXPECT_REFUSED(front.copy(back).enq(), CL_MEM_COPY_OVERLAP, "overlaps");
    EXPECT_REFUSED(front.copy(back).rect({.region = {n, 2}}).enq(), CL_MEM_COPY_OVERLAP, "overlaps");

    front.copy(back).len(n).enq();
    EXPECT_EQ(whole.read().offset(n).len(n).enq(), counting(n));
    front.copy(back).rect({.region = {n, 1}, .dst = {.shape = {n, 2}, .origin = {0, 1}}}).enq();
    EXPECT_EQ(whole.read().offset(2 * n).enq(), counting(n));
}

}  // namespace oclpp::test::sub_buffer_test
