// Building, adopting and printing buffers.
#include <future>

#include "memory_support.hpp"

namespace oclpp::test::buffer_test {

BufferBuilder<int> ints() { return Buffer<int>::builder().queue(queue()); }

TEST(BufferBuilding, TakesItsLengthFromLenDimsOrTheSlice) {
    EXPECT_EQ(ints().len(5).build().info(mem_info::size), 20U);
    EXPECT_EQ(ints().len({3, 4}).build().size(), 12U);
    const auto copied = ints().copy_host_slice(counting(7)).build();
    EXPECT_EQ(copied.len(), 7U);
    EXPECT_EQ(copied.size_bytes(), 28U);
    EXPECT_EQ(copied.to_vector(), counting(7));
}

TEST(BufferBuilding, GivesABuilderThatCanBeReused) {
    auto builder = ints().len(2).fill_val(3);
    const auto first = builder.build(), second = builder.fill_val(4).build();
    EXPECT_NE(first, second);
    EXPECT_EQ(first.to_vector(), (Ints{3, 3}));
    EXPECT_EQ(second.to_vector(), (Ints{4, 4}));
}

TEST(BufferBuilding, CompletesTheFirstContentsForEveryQueue) {
    const auto buffer = Buffer<int>::builder().context(context()).len(1 << 18).fill_val(9).build();
    EXPECT_FALSE(buffer.default_queue());
    EXPECT_EQ(buffer.read().queue(queue()).enq(), Ints(1 << 18, 9));
    EXPECT_ERROR(buffer.to_vector(), CL_INVALID_COMMAND_QUEUE, "read has no queue");
}

TEST(BufferBuilding, DoesNotWaitBehindAnUnsetUserEvent) {
    SKIP_ON_DEFECT("one_host_thread");
    const Event go = Event::user(context());
    const Event held = queue().marker(go);
    const auto buffer = ints().len(4).fill_val(2).build();
    go.set_complete();
    EXPECT_EQ(buffer.to_vector(), Ints(4, 2));
}

TEST(BufferBuilding, HandsItsFlagsToTheDriver) {
    const MemFlags flags = MemFlags::read_only | MemFlags::alloc_host_ptr;
    const auto buffer = ints().len(4).flags(flags).build();
    EXPECT_EQ(buffer.flags(), flags);
    EXPECT_EQ(buffer.info(mem_info::flags), flags);
    EXPECT_EQ(ints().len(4).build().flags(), MemFlags::read_write);
}

TEST(BufferBuilding, NamesEachMistake) {
    EXPECT_ERROR(Buffer<int>::builder().len(1).build(), CL_INVALID_CONTEXT, "queue(…) or context(…)");
    EXPECT_ERROR(ints().context(Context(device())).len(1).build(), CL_INVALID_CONTEXT, "another context");
    EXPECT_ERROR(ints().build(), CL_INVALID_BUFFER_SIZE, "len(…)");
    EXPECT_ERROR(ints().len(-3), CL_INVALID_VALUE, "-3");
    EXPECT_ERROR(ints().len(SIZE_MAX / 2).build(), CL_INVALID_VALUE, std::to_string(SIZE_MAX / 2));
    EXPECT_ERROR(ints().len(3).copy_host_slice(counting(4)).build(), CL_INVALID_VALUE, "len of 3",
                 "4 elements");
    EXPECT_ERROR(ints().fill_val(1).copy_host_slice(counting(4)).build(), CL_INVALID_VALUE, "not both");
    EXPECT_ERROR(ints().len(1).flags(MemFlags::use_host_ptr).build(), CL_INVALID_HOST_PTR, "use_host_slice");
    EXPECT_ERROR(ints().len(1).flags(MemFlags::copy_host_ptr).build(), CL_INVALID_HOST_PTR,
                 "copy_host_slice");
    EXPECT_ERROR(ints().len(1).flags(MemFlags::read_only | MemFlags::write_only).build(), CL_INVALID_VALUE,
                 "read_only", "write_only", "exclude each other");
}

TEST(BufferBuilding, NamesTheAllocationLimit) {
    const std::size_t bytes = std::size_t{1} << 50;
    EXPECT_ERROR(Buffer<char>::builder().queue(queue()).len(bytes).build(), CL_INVALID_BUFFER_SIZE,
                 std::to_string(bytes), std::to_string(device().max_allocation_bytes()), device().name());
}

TEST(BufferFlags, KeepTheHostOut) {
    const auto with = [](MemFlags flags) { return ints().len(2).fill_val(1).flags(flags).build(); };
    const auto sealed = with(MemFlags::host_no_access), readable = with(MemFlags::host_read_only),
               writable = with(MemFlags::host_write_only);
    EXPECT_REFUSED(sealed.to_vector(), CL_INVALID_OPERATION, "read", "host_no_access");
    EXPECT_REFUSED(readable.write(counting(2)).enq(), CL_INVALID_OPERATION, "write", "host_read_only");
    EXPECT_REFUSED(readable.map().enq(), CL_INVALID_OPERATION, "map", "host_read_only");
    EXPECT_REFUSED(writable.read().rect({.region = 2}).enq(), CL_INVALID_OPERATION, "host_write_only");
    writable.write(counting(2)).enq();
    writable.copy(sealed).enq();
    sealed.copy(readable).enq();
    EXPECT_EQ(readable.to_vector(), counting(2));
}

TEST(BufferInPlace, SharesTheMemoryBehindASpan) {
    Ints host = counting(1024);
    const auto buffer = ints().use_host_slice(std::span(host)).build();
    EXPECT_TRUE(has(buffer.info(mem_info::flags), MemFlags::use_host_ptr));
    EXPECT_EQ(buffer.to_vector(), counting(1024));
    buffer.fill(5).enq();
    const auto mapped = buffer.map().read().enq();
    EXPECT_EQ(mapped.data(), host.data());
    EXPECT_EQ(host, Ints(1024, 5));
}

TEST(BufferInPlace, TakesOverAContainerThatIsMovedIn) {
    Ints host = counting(1024);
    const int* const address = host.data();
    const auto buffer = ints().use_host_slice(std::move(host)).build();
    EXPECT_EQ(buffer.info(mem_info::host_ptr), address);
    EXPECT_EQ(buffer.to_vector(), counting(1024));
    EXPECT_ERROR(ints().len(5).use_host_slice(counting(4)).build(), CL_INVALID_VALUE, "len of 5",
                 "4 elements");
    EXPECT_ERROR(ints().use_host_slice(std::shared_ptr<Ints>()), CL_INVALID_VALUE, "empty shared_ptr");
}

TEST(BufferInPlace, KeepsItsMemoryUntilTheLastCommandHasEnded) {
    SKIP_ON_DEFECT("one_host_thread");
    std::promise<void> freed;
    const auto was_freed = freed.get_future();
    std::shared_ptr<Ints> host(new Ints(counting(1024)),
                               [freed = std::move(freed)](const Ints* values) mutable {
                                   delete values;
                                   freed.set_value();
                               });
    const auto copy = holding(Ints(1024));
    {
        const Queue own(context());
        const Event go = Event::user(context());
        ints().use_host_slice(std::move(host)).build().copy(copy).queue(own).ewait(go).enq();
        EXPECT_EQ(was_freed.wait_for(std::chrono::milliseconds(20)), std::future_status::timeout);
        go.set_complete();
        own.finish();
    }
    EXPECT_EQ(copy.to_vector(), counting(1024));
    EXPECT_EQ(was_freed.wait_for(std::chrono::seconds(20)), std::future_status::ready);
}

template <class Host>
concept UsableInPlace = requires(Host&& host) { ints().use_host_slice(std::forward<Host>(host)); };
static_assert(UsableInPlace<Ints> && !UsableInPlace<Ints&> && !UsableInPlace<std::span<const int>>);

TEST(BufferObject, ChangesItsDefaultQueueForAllCopies) {
    const auto buffer = holding(counting(4));
    const Queue second(context());
    Buffer<int>(buffer).set_default_queue(second);
    const CallLog log;
    EXPECT_EQ(buffer.to_vector(), counting(4));
    EXPECT_EQ(log.calls("clEnqueueReadBuffer").at(0).queue, second.raw());
    EXPECT_ERROR(buffer.set_default_queue(Queue(Context(device()))), CL_INVALID_CONTEXT, "another context");
}

TEST(BufferObject, IsReinterpretedAsWholeElements) {
    const auto buffer = holding(counting(6));
    EXPECT_EQ(buffer.reinterpret<Int2>().read().offset(1).enq(), (std::vector{Int2(2, 3), Int2(4, 5)}));
    EXPECT_ERROR(buffer.reinterpret<Int4>(), CL_INVALID_BUFFER_SIZE, "24 bytes", "16 bytes");
}

TEST(BufferObject, GoesToTheCoreTierAndBack) {
    const auto buffer = holding(counting(6));
    Ints seen(6);
    core::enqueue_read_buffer(queue().as_core(), buffer.as_core(), Block::yes, 0, seen);
    EXPECT_EQ(seen, counting(6));

    const Buffer<int> shared(buffer.as_core(), queue());
    EXPECT_EQ(shared, buffer);
    EXPECT_EQ(shared.context(), context());
    EXPECT_EQ(shared.to_vector(), counting(6));
    const std::size_t before = references(buffer.raw());
    EXPECT_EQ(Buffer<int>::retain(buffer.raw()).len(), 6U);
    EXPECT_EQ(Buffer<int>::adopt(buffer.as_core().detach()), buffer);
    EXPECT_EQ(references(buffer.raw()), before);
    EXPECT_ERROR(Buffer<Int4>::retain(buffer.raw()), CL_INVALID_BUFFER_SIZE, "24 bytes");
}

TEST(BufferObject, PrintsItselfAndRefusesUseWhenEmpty) {
    EXPECT_EQ(printed(ints().len(3).build()), "Buffer (3 elements of 4 bytes, read_write)");
    const Buffer<int> empty;
    EXPECT_FALSE(empty);
    EXPECT_FALSE(Buffer<int>::adopt(nullptr));
    EXPECT_FALSE(empty.as_core());
    EXPECT_EQ(printed(empty), "empty Buffer");
    EXPECT_ERROR(empty.len(), CL_INVALID_VALUE, "empty Buffer");
    EXPECT_ERROR(empty.fill(1), CL_INVALID_VALUE, "empty Buffer");
    EXPECT_ERROR(holding(counting(1)).copy(empty), CL_INVALID_VALUE, "empty Buffer");
}

}  // namespace oclpp::test::buffer_test
