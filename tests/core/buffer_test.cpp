// Buffers: creation, plain transfers and mappings.
#include <array>

#include "rig.hpp"

namespace oclpp::core::buffer_test {

TEST(Buffer, IsMadeFromALengthOrFromHostData) {
    const auto empty = create_buffer<double>(rig::context(), MemFlags::write_only, 5);
    EXPECT_EQ(get_mem_object_info(empty, mem_info::size), 40U);
    EXPECT_EQ(get_mem_object_info(empty, mem_info::flags), MemFlags::write_only);
    EXPECT_EQ(rig::download(create_buffer(rig::context(), MemFlags::copy_host_ptr, std::array{0, 1, 2})),
              rig::counting(3));

    auto host = rig::counting(4);
    const auto in_place = create_buffer(rig::context(), MemFlags::use_host_ptr, host);
    EXPECT_EQ(get_mem_object_info(in_place, mem_info::host_ptr), host.data());
}

TEST(Buffer, IsMadeWithProperties) {
    SKIP_BEFORE(3, 0);
    EXPECT_EQ(rig::download(create_buffer_with_properties(rig::context(), {}, MemFlags::copy_host_ptr,
                                                          rig::counting(3))),
              rig::counting(3));
    const test::CallLog log;
    const test::FailCall unknown_property("clCreateBufferWithProperties", CL_INVALID_PROPERTY);
    EXPECT_ERROR((create_buffer_with_properties<int>(rig::context(), {{0x7777, 1}}, {}, 3)),
                 CL_INVALID_PROPERTY);
    EXPECT_NE(log.calls("clCreateBufferWithProperties").at(0).args[1], 0U);
}

TEST(Buffer, RefusesHostDataThatDoesNotGoWithItsFlags) {
    const auto& context = rig::context();
    const auto constant = rig::counting(4);
    EXPECT_ERROR(create_buffer(context, {}, constant), CL_INVALID_HOST_PTR, "copy_host_ptr or use_host_ptr");
    EXPECT_ERROR(create_buffer<int>(context, MemFlags::copy_host_ptr, 4), CL_INVALID_HOST_PTR,
                 "none was given");
    EXPECT_ERROR(create_buffer(context, MemFlags::use_host_ptr, rig::counting(4)), CL_INVALID_HOST_PTR,
                 "temporary");
    EXPECT_ERROR(create_buffer(context, MemFlags::use_host_ptr, constant), CL_INVALID_HOST_PTR, "const");
}

TEST(Buffer, RefusesASizeThatNoDeviceHas) {
    const auto limit = std::to_string(get_device_info(rig::device(), device_info::max_mem_alloc_size));
    EXPECT_ERROR(create_buffer<int>(rig::context(), {}, 0), CL_INVALID_BUFFER_SIZE,
                 "1 to " + limit + " bytes");
    EXPECT_ERROR(create_buffer<int>(rig::context(), {}, SIZE_MAX / 4 + 2), CL_INVALID_VALUE, "overflow");
}

TEST(Buffer, ARangePastTheEndIsExplained) {
    const auto& queue = rig::queue();
    const auto buffer = create_buffer<int>(rig::context(), {}, 1024);
    const auto small = create_buffer<int>(rig::context(), {}, 8);
    std::vector<int> host(500);
    const char* cause = "500 elements at offset 700 run past the end of a buffer of 1024";
    EXPECT_ERROR(enqueue_read_buffer(queue, buffer, Block::yes, 700, host), CL_INVALID_VALUE, cause);
    EXPECT_ERROR(enqueue_write_buffer(queue, buffer, Block::yes, 700, host), CL_INVALID_VALUE, cause);
    EXPECT_ERROR(enqueue_map_buffer(queue, buffer, Block::yes, MapFlags::read, 700, 500), CL_INVALID_VALUE,
                 cause);
    EXPECT_ERROR(create_sub_buffer(buffer, {}, 700, 500), CL_INVALID_VALUE, cause);
    EXPECT_ERROR(enqueue_copy_buffer(queue, buffer, small, 0, 0, 9), CL_INVALID_VALUE, "destination",
                 "buffer of 8");
}

TEST(Buffer, AnOffsetThatOverflowsNeverReachesTheDriver) {
    const auto& queue = rig::queue();
    const auto buffer = create_buffer<int>(rig::context(), {}, 4);
    std::vector<int> host(2);
    const test::CallLog log;
    // In bytes, the first would wrap around to 0; the second wraps once the length is added.
    for (const std::size_t offset : {SIZE_MAX / 4 + 1, SIZE_MAX / 4, SIZE_MAX}) {
        EXPECT_ERROR(enqueue_read_buffer(queue, buffer, Block::yes, offset, host), CL_INVALID_VALUE,
                     "overflow");
        EXPECT_ERROR(enqueue_write_buffer(queue, buffer, Block::yes, offset, host), CL_INVALID_VALUE,
                     "overflow");
        EXPECT_ERROR(enqueue_copy_buffer(queue, buffer, buffer, 0, offset, 2), CL_INVALID_VALUE, "overflow");
        EXPECT_ERROR(enqueue_map_buffer(queue, buffer, Block::yes, MapFlags::read, offset, 2),
                     CL_INVALID_VALUE, "overflow");
        EXPECT_ERROR(create_sub_buffer(buffer, {}, offset, 2), CL_INVALID_VALUE, "overflow");
    }
    EXPECT_EQ(log.count(), 0U);
}

TEST(Buffer, OnlyNamedDataIsWrittenWithoutBlocking) {
    const auto buffer = create_buffer<int>(rig::context(), {}, 4);
    const auto host = rig::counting(4);
    EXPECT_ERROR(enqueue_write_buffer(rig::queue(), buffer, Block::no, 0, rig::counting(4)), CL_INVALID_VALUE,
                 "temporary");
    const test::CallLog log;
    enqueue_write_buffer(rig::queue(), buffer, Block::no, 0, std::span(host));
    EXPECT_EQ(rig::download(buffer), host);
    EXPECT_FALSE(log.calls("clEnqueueWriteBuffer").at(0).blocking);
    EXPECT_TRUE(log.calls("clEnqueueReadBuffer").at(0).blocking);
}

TEST(Buffer, IsFilledWithAValueOrAPattern) {
    SKIP_BEFORE(1, 2);
    const auto buffer = rig::upload(std::vector<int>(8));
    enqueue_fill_buffer(rig::queue(), buffer, 7, 1, 2);
    const std::array pattern{1, 2};
    const auto bytes = std::as_bytes(std::span(pattern));
    enqueue_fill_buffer_bytes(rig::queue(), buffer, bytes, 16, 16);
    EXPECT_EQ(rig::download(buffer), (std::vector{0, 7, 7, 0, 1, 2, 1, 2}));
    EXPECT_ERROR(enqueue_fill_buffer_bytes(rig::queue(), buffer, bytes.first(3), 0, 6), CL_INVALID_VALUE,
                 "power of two", "is 3");
    EXPECT_ERROR(enqueue_fill_buffer_bytes(rig::queue(), buffer, bytes, 4, 8), CL_INVALID_VALUE,
                 "does not tile");
}

TEST(Buffer, AMappingReadsAndWritesItsElements) {
    const auto buffer = rig::upload(rig::counting(6));
    Event mapped_event;
    const auto mapped = enqueue_map_buffer(rig::queue(), buffer, Block::no, MapFlags::read | MapFlags::write,
                                           2, 3, {}, mapped_event);
    wait_for_events(mapped_event);
    for (int& value : mapped) value *= 10;
    enqueue_unmap_mem_object(rig::queue(), buffer, mapped.data());
    EXPECT_EQ(rig::download(buffer), (std::vector{0, 1, 20, 30, 40, 5}));
}

TEST(Buffer, KeepsItsContentsWhenItMigrates) {
    SKIP_BEFORE(1, 2);
    const std::vector buffers{rig::upload(rig::counting(4)), rig::upload(rig::counting(5))};
    const test::CallLog log;
    enqueue_migrate_mem_objects(rig::queue(), buffers, MigrationFlags::host);
    const auto args = log.calls("clEnqueueMigrateMemObjects").at(0).args;
    EXPECT_EQ(args[1], 2U);
    EXPECT_EQ(args[3], cl_mem_migration_flags{CL_MIGRATE_MEM_OBJECT_HOST});
    EXPECT_EQ(rig::download(buffers.back()), rig::counting(5));
}

TEST(Buffer, AMisalignedSubBufferIsExplainedInBytes) {
    const auto buffer = create_buffer<int>(rig::context(), {}, 64);
    const test::PoseInfo alignment(CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint{1024});
    const test::FailCall fault("clCreateSubBuffer", CL_MISALIGNED_SUB_BUFFER_OFFSET);
    EXPECT_ERROR(create_sub_buffer(buffer, {}, 3, 4), CL_MISALIGNED_SUB_BUFFER_OFFSET, "byte 12",
                 "multiple of 128");
}

TEST(Buffer, ItsDestructorCallbackRunsWithTheLastHandle) {
    std::atomic<int> calls = 0;
    auto buffer = create_buffer<int>(rig::context(), {}, 1);
    set_mem_object_destructor_callback(buffer, [&] { ++calls; });
    EXPECT_EQ(calls, 0);
    buffer = {};
    EXPECT_TRUE(rig::reaches(calls, 1));
}

TEST(Buffer, ABadRectangleNeverReachesTheDriver) {
    const auto buffer = create_buffer<int>(rig::context(), {}, 64);
    std::vector<int> host(10);
    const auto read = [&](const Dims& origin, const Dims& region, std::size_t row_pitch,
                          std::size_t slice_pitch) {
        enqueue_read_buffer_rect(rig::queue(), buffer, Block::yes, origin, {}, region, row_pitch, slice_pitch,
                                 0, 0, host);
    };
    const test::CallLog log;
    EXPECT_ERROR((read({}, {4, 3}, 0, 0)), CL_INVALID_VALUE,
                 "needs 48 bytes of the host range, which has 40");
    EXPECT_ERROR((read({0, 7}, {2, 2}, 32, 0)), CL_INVALID_VALUE,
                 "needs 264 bytes of the buffer, which has 256");
    EXPECT_ERROR((read({}, {4, 2}, 4, 0)), CL_INVALID_VALUE, "row pitch of 4 bytes is less than the 16");
    EXPECT_ERROR((read({}, {2, 2, 2}, 8, 20)), CL_INVALID_VALUE, "no multiple");
    EXPECT_ERROR((read({}, {4, 0}, 0, 0)), CL_INVALID_VALUE, "holds nothing");
    EXPECT_ERROR((read({0, SIZE_MAX / 16 + 1}, {4, 1}, 0, 0)), CL_INVALID_VALUE, "overflows");
    EXPECT_ERROR((read({}, {1, 3}, SIZE_MAX / 2 + 1, 0)), CL_INVALID_VALUE, "overflows");
    EXPECT_ERROR((read(SIZE_MAX, 2, 0, 0)), CL_INVALID_VALUE, "overflows");
    EXPECT_EQ(log.count("clEnqueue*"), 0U);
}

}  // namespace oclpp::core::buffer_test
