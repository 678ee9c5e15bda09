// Pipes, which of the drivers here only Intel's has.
#include <algorithm>

#include "memory_support.hpp"

namespace oclpp::test::pipe_test {

class Pipes : public testing::Test {
protected:
    void SetUp() override { SKIP_UNLESS(device().supports(Feature::pipes), "pipes"); }
};

TEST_F(Pipes, CarryPacketsFromKernelToKernel) {
    const Program program = Program::builder()
                                .src(R"(
        kernel void produce(write_only pipe int out) { int x = get_global_id(0); write_pipe(out, &x); }
        kernel void consume(read_only pipe int in, global int* x) { read_pipe(in, &x[get_global_id(0)]); })")
                                .option("-cl-std=CL2.0")
                                .build(context());
    const auto pipe = Pipe<int>::builder().queue(queue()).max_packets(16).build();
    const auto received = holding(Ints(16, -1));
    const auto kernel = [&](const char* name) {
        return Kernel::builder().program(program).name(name).queue(queue()).global_work_size(16).arg(pipe);
    };
    kernel("produce").build().enq();
    kernel("consume").arg(received).build().enq();
    Ints packets = received.to_vector();
    std::ranges::sort(packets);
    EXPECT_EQ(packets, counting(16));
}

TEST_F(Pipes, GoToTheCoreTierAndBack) {
    const auto pipe = Pipe<Int2>::builder().context(context()).max_packets(5).build();
    EXPECT_EQ(pipe.info(pipe_info::max_packets), 5U);
    EXPECT_EQ(pipe.info(pipe_info::packet_size), 8U);
    EXPECT_EQ(pipe.info(mem_info::type), MemType::pipe);
    EXPECT_EQ(Pipe<Int2>(pipe.as_core()), pipe);
    EXPECT_EQ(Pipe<Int2>::retain(pipe.raw()).max_packets(), 5U);
    EXPECT_EQ(Pipe<Int2>::adopt(pipe.as_core().detach()).context(), context());
    EXPECT_EQ(printed(pipe), "Pipe (5 elements of 8 bytes, read_write | host_no_access)");
    EXPECT_ERROR(Pipe<int>::retain(pipe.raw()), CL_INVALID_PIPE_SIZE, "packets of 8 bytes", "elements of 4");
    EXPECT_ERROR(Buffer<int>::retain(pipe.raw()), CL_INVALID_MEM_OBJECT, "pipe");
}

TEST(PipeMistakes, AreNamed) {
    EXPECT_ERROR(Pipe<int>::builder().max_packets(1).build(), CL_INVALID_CONTEXT, "queue(…) or context(…)");
    EXPECT_ERROR(Pipe<int>::builder().queue(queue()).build(), CL_INVALID_PIPE_SIZE, "max_packets(…)");
    EXPECT_ERROR(Pipe<int>::retain(holding(counting(4)).raw()), CL_INVALID_MEM_OBJECT, "buffer");
    EXPECT_EQ(printed(Pipe<int>()), "empty Pipe");
}

}  // namespace oclpp::test::pipe_test
