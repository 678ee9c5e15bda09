// Shared virtual memory and pipes.
#include <array>

#include "rig.hpp"

namespace oclpp::core::svm_test {

std::vector<float> contents(std::span<const float> svm) {
    std::vector<float> host(svm.size());
    enqueue_svm_memcpy(rig::queue(), Block::yes, host, svm);
    return host;
}

TEST(Svm, TheHostAndAKernelShareIt) {
    SKIP_WITHOUT(svm);
    const auto& queue = rig::queue();
    const auto svm = svm_alloc<float>(rig::context(), MemFlags::read_write, 12);
    enqueue_svm_map(queue, Block::yes, MapFlags::write, svm);
    std::iota(svm.begin(), svm.end(), 0.0F);
    enqueue_svm_unmap(queue, svm.data());

    const auto kernel = create_kernel(rig::program(), "add");
    const std::array<void*, 1> reached{svm.data()};
    set_kernel_exec_info(kernel, reached);
    set_kernel_arg_svm_pointer(kernel, 0, &svm[4]);
    set_kernel_arg(kernel, 1, 100.0F);
    enqueue_kernel(queue, kernel, {}, 8);
    EXPECT_EQ(contents(svm.first(4)), rig::counting<float>(4));
    EXPECT_EQ(contents(svm.subspan(4)), rig::counting<float>(8, 104));
    svm_free(rig::context(), svm.data());
}

TEST(Svm, IsCopiedAndFilled) {
    SKIP_WITHOUT(svm);
    const auto& queue = rig::queue();
    const auto svm = svm_alloc<float>(rig::context(), MemFlags::read_write, 6);
    enqueue_svm_memcpy(queue, Block::yes, svm, rig::counting<float>(6));
    enqueue_svm_mem_fill(queue, svm.subspan(1, 2), 7.0F);
    enqueue_svm_mem_fill_bytes(queue, std::as_writable_bytes(svm.last(1)), std::array{std::byte{0}});
    EXPECT_EQ(contents(svm), (std::vector<float>{0, 7, 7, 3, 4, 0}));
    EXPECT_ERROR(enqueue_svm_memcpy(queue, Block::yes, svm, rig::counting<float>(7)), CL_INVALID_VALUE,
                 "28 bytes", "has 24");
    EXPECT_ERROR(enqueue_svm_memcpy(queue, Block::no, svm, rig::counting<float>(6)), CL_INVALID_VALUE,
                 "temporary");
    svm_free(rig::context(), svm.data());
}

TEST(Svm, KeepsItsContentsWhenItMigrates) {
    SKIP_WITHOUT(svm);
    SKIP_BEFORE(2, 1);
    const auto svm = svm_alloc<float>(rig::context(), MemFlags::read_write, 6);
    enqueue_svm_memcpy(rig::queue(), Block::yes, svm, rig::counting<float>(6));
    const test::CallLog log;
    enqueue_svm_migrate_mem(rig::queue(), std::array{std::as_bytes(svm)});
    EXPECT_EQ(log.count("clEnqueueSVMMigrateMem"), 1U);
    EXPECT_EQ(contents(svm), rig::counting<float>(6));
    svm_free(rig::context(), svm.data());
}

TEST(Svm, IsFreedByACommand) {
    SKIP_WITHOUT(svm);
    const auto allocate = [] {
        return std::array<void*, 1>{svm_alloc<int>(rig::context(), MemFlags::read_write, 4).data()};
    };
    enqueue_svm_free(rig::queue(), allocate());

    const auto pointers = allocate();
    std::atomic<int> calls = 0;
    enqueue_svm_free(rig::queue(), pointers, [&](std::span<void* const> given) {
        calls += given.size() == 1 && given[0] == pointers[0] ? 1 : 100;
    });
    finish(rig::queue());
    EXPECT_TRUE(rig::reaches(calls, 1));
    svm_free(rig::context(), pointers[0]);
    EXPECT_EQ(test::live_count(test::Kind::svm), 0U);
}

TEST(Svm, AFailedAllocationIsAnError) {
    SKIP_WITHOUT(svm);
    const auto& context = rig::context();
    EXPECT_ERROR(svm_alloc<int>(context, {}, 0), CL_INVALID_BUFFER_SIZE, "at least one");
    EXPECT_ERROR(svm_alloc<int>(context, {}, SIZE_MAX / 4 + 2), CL_INVALID_VALUE, "overflow");
    const test::FailCall fault("clSVMAlloc");
    EXPECT_ERROR(svm_alloc<int>(context, {}, 5, 64), CL_MEM_OBJECT_ALLOCATION_FAILURE, "20 bytes",
                 "alignment of 64");
}

TEST(Pipe, CarriesPacketsBetweenKernels) {
    SKIP_WITHOUT(pipes);
    const auto program = create_program_with_source(rig::context(), R"(
        kernel void send(write_only pipe int2 out) {
            for (int i = 0; i < 3; ++i) { int2 packet = (int2)(i, -i); write_pipe(out, &packet); }
        }
        kernel void receive(read_only pipe int2 in, global int2* out) {
            int2 packet;
            while (read_pipe(in, &packet) == 0) *out++ = packet;
        })");
    build_program(program, {}, "-cl-std=CL2.0");
    const auto pipe = create_pipe<Int2>(rig::context(), {}, 16);
    EXPECT_EQ(get_pipe_info(pipe, pipe_info::packet_size), 8U);
    EXPECT_EQ(get_pipe_info(pipe, pipe_info::max_packets), 16U);

    const auto out = rig::upload(std::vector(3, Int2(9)));
    const auto send = create_kernel(program, "send");
    const auto receive = create_kernel(program, "receive");
    set_kernel_arg(send, 0, pipe);
    set_kernel_arg(receive, 0, pipe);
    set_kernel_arg(receive, 1, out);
    enqueue_task(rig::queue(), send);
    enqueue_task(rig::queue(), receive);
    EXPECT_EQ(rig::download(out), (std::vector{Int2(0, 0), Int2(1, -1), Int2(2, -2)}));
    EXPECT_ERROR(create_pipe_bytes(rig::context(), {}, 4, (std::size_t{1} << 32) + 1), CL_INVALID_PIPE_SIZE,
                 "4294967297 packets");
}

}  // namespace oclpp::core::svm_test
