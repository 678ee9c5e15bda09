// What is particular to shared virtual memory. The commands that it shares with buffers are in
// buffer_command_test.cpp.
#include "memory_support.hpp"

namespace oclpp::test::svm_test {

const Program& program() {
    return per_suite([] {
        return Program::builder()
            .src("kernel void add(global int* x, int n) { if (x) x[get_global_id(0)] += n; }")
            .build(context());
    });
}

Kernel add(const Svm<int>& svm, int n) {
    return Kernel::builder()
        .program(program())
        .name("add")
        .queue(queue())
        .global_work_size(4)
        .args(svm, n)
        .build();
}

class SharedMemory : public testing::Test {
protected:
    void SetUp() override { SKIP_UNLESS(device().supports_svm(), "SVM"); }
};

TEST_F(SharedMemory, IsAKernelArgument) {
    const auto svm = Svm<int>::builder().queue(queue()).len(4).fill_val(1).build();
    add(svm, 2).enq();
    EXPECT_EQ(svm.map().read().enq()[3], 3);
    EXPECT_FALSE(svm.is_fine_grained());
    EXPECT_EQ(printed(svm), "Svm (4 elements of 4 bytes, read_write)");
}

TEST_F(SharedMemory, CoarseGrainRefusesCommandsWhileMapped) {
    const auto svm = holding<Svms>(counting(4)), other = holding<Svms>(counting(4));
    const Kernel kernel = add(svm, 1);
    {
        const auto mapped = svm.map().enq();
        mapped[0] = 10;
        const CallLog log;
        EXPECT_ERROR(kernel.enq(), CL_INVALID_OPERATION, "kernel 'add'", "SVM is still mapped");
        EXPECT_ERROR(svm.fill(0).enq(), CL_INVALID_OPERATION, "still mapped");
        EXPECT_ERROR(other.copy(svm).enq(), CL_INVALID_OPERATION, "still mapped");
        EXPECT_EQ(log.count("clEnqueue*"), 0U);
    }
    kernel.enq();
    EXPECT_EQ(svm.to_vector(), (Ints{11, 2, 3, 4}));
    EXPECT_ERROR(svm.host_span(), CL_INVALID_OPERATION, "coarse-grained", "map()");
}

TEST_F(SharedMemory, FineGrainNeedsNoMap) {
    SKIP_UNLESS(has(context().svm_capabilities(), SvmCapabilities::fine_grain_buffer), "fine-grained SVM");
    const CallLog log;
    const auto svm =
        Svm<int>::builder().queue(queue()).flags(MemFlags::svm_fine_grain_buffer).len(4).fill_val(0).build();
    EXPECT_TRUE(has(last_flags<MemFlags>(log, "clSVMAlloc", 1), MemFlags::svm_fine_grain_buffer));
    svm.host_span()[2] = 40;
    const auto mapped = svm.map().enq();
    add(svm, 2).enq();
    queue().finish();
    EXPECT_EQ(svm.host_span()[2], 42);
}

TEST_F(SharedMemory, AtomicsImplyFineGrain) {
    SKIP_UNLESS(has(context().svm_capabilities(), SvmCapabilities::atomics), "SVM atomics");
    const CallLog log;
    EXPECT_TRUE(
        Svm<int>::builder().context(context()).flags(MemFlags::svm_atomics).len(1).build().is_fine_grained());
    EXPECT_EQ(last_flags<MemFlags>(log, "clSVMAlloc", 1),
              MemFlags::read_write | MemFlags::svm_fine_grain_buffer | MemFlags::svm_atomics);
}

TEST_F(SharedMemory, NamesTheKindThatTheDeviceLacks) {
    const auto with = [](MemFlags flags) {
        return Svm<int>::builder().queue(queue()).len(4).flags(flags).build();
    };
    {
        const PoseInfo pose(CL_DEVICE_SVM_CAPABILITIES, cl_bitfield{CL_DEVICE_SVM_COARSE_GRAIN_BUFFER});
        EXPECT_EQ(device().svm_capabilities(), SvmCapabilities::coarse_grain_buffer);
        EXPECT_ERROR(with(MemFlags::svm_fine_grain_buffer), CL_INVALID_OPERATION, device().name(),
                     "fine-grained");
    }
    const PoseInfo pose(CL_DEVICE_SVM_CAPABILITIES,
                        cl_bitfield{CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER});
    EXPECT_ERROR(with(MemFlags::svm_atomics), CL_INVALID_OPERATION, device().name(), "atomics");
    EXPECT_ERROR(with(MemFlags::alloc_host_ptr), CL_INVALID_VALUE, "alloc_host_ptr");
}

TEST_F(SharedMemory, NamesTheAllocationLimit) {
    const std::size_t bytes = std::size_t{1} << 50;
    EXPECT_ERROR(Svm<char>::builder().queue(queue()).len(bytes).build(), CL_INVALID_BUFFER_SIZE,
                 std::to_string(bytes), std::to_string(device().max_allocation_bytes()));
}

TEST_F(SharedMemory, OutlivesItsLastCopyUntilEveryQueueIsDone) {
    const Queue second(context());
    const Ints values = counting(1 << 18);
    Ints seen(values.size());
    const Event go = Event::user(context());
    const CallLog log;
    {
        const auto svm = holding<Svms>(values);
        svm.read(seen).queue(second).ewait(go).block(false).enq();
        EXPECT_EQ(svm.to_vector(), values);
    }
    EXPECT_EQ(log.count("clSVMFree"), 0U);
    EXPECT_EQ(log.count("clEnqueueSVMFree"), 1U);
    // This would take the place of memory that was freed too soon.
    const auto usurper = holding<Svms>(Ints(values.size(), -1), Queue(context()));
    go.set_complete();
    second.finish();
    EXPECT_EQ(seen, values);
}

TEST_F(SharedMemory, IsFreedEvenIfTheDriverRefusesToQueueThat) {
    const FailCall fault("clEnqueueSVMFree");
    holding<Svms>(counting(4));
    EXPECT_TRUE(fault.fired());  // The harness sees to it that no allocation is left.
}

TEST_F(SharedMemory, OfLengthZeroIsANullPointer) {
    const auto svm = Svm<int>::builder().queue(queue()).len(0).build();
    EXPECT_TRUE(svm);
    EXPECT_EQ(svm.raw(), nullptr);
    add(svm, 1).enq();
    EXPECT_TRUE(svm.to_vector().empty());
}

TEST_F(SharedMemory, GoesToTheCoreTierAndBack) {
    const std::span<int> allocation = core::svm_alloc<int>(context().as_core(), MemFlags::read_write, 4);
    const auto owner = Svm<int>::adopt(allocation, queue());
    {
        const auto borrower = Svm<int>::borrow(owner.as_core(), queue());
        EXPECT_EQ(borrower, owner);
        borrower.write(counting(4)).enq();
        EXPECT_ERROR(borrower.copy(owner).enq(), CL_MEM_COPY_OVERLAP, "overlaps");
    }
    EXPECT_EQ(live_count(Kind::svm), 1U);
    EXPECT_EQ(owner.raw(), allocation.data());
    Ints seen(4);
    core::enqueue_svm_memcpy(queue().as_core(), Block::yes, seen, owner.as_core());
    EXPECT_EQ(seen, counting(4));
}

TEST(EmptySvm, TestsFalseAndCannotBeUsed) {
    const Svm<int> empty;
    EXPECT_FALSE(empty);
    EXPECT_EQ(empty.raw(), nullptr);
    EXPECT_EQ(printed(empty), "empty Svm");
    EXPECT_ERROR(empty.to_vector(), CL_INVALID_VALUE, "Svm");
}

}  // namespace oclpp::test::svm_test
