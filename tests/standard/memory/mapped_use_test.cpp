// What commands and other maps may do with a buffer or an image while it is mapped.
#include "memory_support.hpp"

namespace oclpp::test::mapped_use_test {

Kernel copier(const Buffer<int>& from, const Buffer<int>& to) {
    const Program& program = per_suite([] {
        return Program::builder()
            .src("kernel void pass(global const int* from, global int* to) { to[0] = from[0]; }")
            .build(context());
    });
    return Kernel::builder()
        .program(program)
        .name("pass")
        .queue(queue())
        .global_work_size(1)
        .args(from, to)
        .build();
}

/// The elements from one place where a sub-buffer can start to the next.
std::size_t step() { return device().info(device_info::mem_base_addr_align) / 8; }

TEST(MappedUse, ForWritingRefusesEveryCommandWhateverItsRange) {
    const auto buffer = holding(counting(4)), other = holding(counting(4));
    const Kernel kernel = copier(buffer, other);
    {
        const auto mapped = buffer.map().write_invalidate().len(1).enq();
        mapped[0] = 7;
        EXPECT_REFUSED(kernel.enq(), CL_INVALID_OPERATION, "kernel 'pass'",
                       "buffer is still mapped for writing");
        EXPECT_REFUSED(buffer.read().offset(2).enq(), CL_INVALID_OPERATION, "read", "mapped for writing");
        EXPECT_REFUSED(other.copy(buffer).enq(), CL_INVALID_OPERATION, "copy", "mapped for writing");
        buffer.fill(0).len(0).enq();
    }
    kernel.enq();
    EXPECT_EQ(other.to_vector(), (Ints{7, 1, 2, 3}));
}

TEST(MappedUse, ForReadingRefusesOnlyWhatWrites) {
    const auto buffer = holding(counting(4, 5)), other = holding(counting(4));
    auto mapped = buffer.map().read().enq();
    EXPECT_REFUSED(buffer.fill(0).enq(), CL_INVALID_OPERATION, "fill", "mapped for reading");
    EXPECT_REFUSED(buffer.write(counting(4)).enq(), CL_INVALID_OPERATION, "mapped for reading");
    EXPECT_REFUSED(other.copy(buffer).enq(), CL_INVALID_OPERATION, "mapped for reading");
    copier(buffer, other).enq();
    buffer.copy(other).offset(2).len(2).dst_offset(2).enq();
    EXPECT_EQ(other.to_vector(), (Ints{5, 1, 7, 8}));
    mapped.unmap().enq();
    buffer.fill(0).enq();
    EXPECT_EQ(buffer.to_vector(), Ints(4));
}

TEST(MappedUse, ReachesTheViewsThatShareItsMemory) {
    const auto whole = holding(counting(3 * step()));
    const auto first = whole.create_sub_buffer(0, step()), second = whole.create_sub_buffer(step(), step());
    {
        const auto mapped = first.map().enq();
        EXPECT_REFUSED(whole.fill(0).enq(), CL_INVALID_OPERATION, "shares memory");
        EXPECT_REFUSED(whole.create_sub_buffer(0, 2 * step()).to_vector(), CL_INVALID_OPERATION,
                       "shares memory");
        EXPECT_EQ(second.to_vector(), counting(step(), static_cast<int>(step())));
    }
    const auto mapped = whole.map().offset(2 * step()).enq();
    EXPECT_REFUSED(first.to_vector(), CL_INVALID_OPERATION, "shares memory");
}

TEST(MappedUse, MapsOverlapOnlyForReading) {
    const auto whole = holding(counting(2 * step()));
    const auto tail = whole.create_sub_buffer(step(), step());
    const auto read = whole.map().read().len(4).enq(), again = whole.map().read().offset(2).len(4).enq();
    EXPECT_REFUSED(whole.map().offset(5).len(1).enq(), CL_INVALID_OPERATION, "map", "overlaps");
    auto written = whole.map().offset(6).len(step() - 5).enq();
    EXPECT_REFUSED(tail.map().read().enq(), CL_INVALID_OPERATION, "overlaps");
    EXPECT_EQ(tail.map().read().offset(1).enq()[0], static_cast<int>(step()) + 1);
    written = {};
    EXPECT_EQ(tail.map().enq()[0], static_cast<int>(step()));
}

TEST(MappedUse, AllowsACommandThatAUserEventHoldsUntilTheUnmap) {
    SKIP_ON_DEFECT("flush_blocks");
    const auto buffer = holding(counting(4)), other = holding(counting(4));
    const Queue second(context());
    const Event unmapped = Event::user(context());
    {
        auto mapped = buffer.map().enq();
        buffer.copy(other).queue(second).ewait(unmapped).enq();
        buffer.fill(1).queue(second).enq();
        mapped[0] = 9;
        mapped.unmap().enq_async().get();
    }
    unmapped.set_complete();
    EXPECT_EQ(other.read().queue(second).enq(), (Ints{9, 1, 2, 3}));
}

TEST(MappedUse, OfAnImageGoesByItsRegions) {
    SKIP_UNLESS(device().supports(Feature::images), "images");
    SKIP_ON_DEFECT("images_abort");
    const auto image = Image<int>::builder().queue(queue()).dims(8, 8).build();
    {
        const auto corner = image.map().region({4, 4}).enq();
        EXPECT_REFUSED(image.to_vector(), CL_INVALID_OPERATION, "image is still mapped for writing");
        EXPECT_REFUSED(image.map().origin({3, 3}).enq(), CL_INVALID_OPERATION, "overlaps");
        EXPECT_EQ(image.map().origin({4, 0}).enq().region(), Dims(4, 8));
    }
    EXPECT_EQ(image.to_vector().size(), 8U * 8 * 4);
}

}  // namespace oclpp::test::mapped_use_test
