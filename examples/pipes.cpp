// One kernel sends the multiples of 7 through a pipe, and another adds up what arrives.
#include <oclpp/oclpp.hpp>

#include <iostream>

constexpr auto source = R"(
    kernel void produce(write_only pipe int out) {
        int number = get_global_id(0);
        if (number % 7 == 0) write_pipe(out, &number);
    }
    kernel void consume(read_only pipe int in, global int* sum) {
        for (int number; read_pipe(in, &number) == 0;) *sum += number;
    })";

int main() try {
    if (!oclpp::Device::best().supports(oclpp::Feature::pipes)) {
        std::cout << "the device lacks pipes\n";
        return 77;
    }
    constexpr int multiples = 100;
    // An OpenCL 3 device may have pipes without OpenCL C 2.0.
    const bool is_opencl_3 = oclpp::Device::best().version() >= oclpp::Version{3, 0};
    auto program = oclpp::Program::builder().src(source).language_version(is_opencl_3 ? oclpp::Version{3, 0}
                                                                                      : oclpp::Version{2, 0});
    auto pro_que = oclpp::ProQue::builder().program(program).dims(1).build();
    auto pipe = oclpp::Pipe<int>::builder().context(pro_que.context()).max_packets(multiples).build();
    auto sum = pro_que.create_buffer<int>();

    pro_que.kernel_builder("produce").arg(pipe).global_work_size(7 * multiples).build().enq();
    pro_que.kernel_builder("consume").args(pipe, sum).build().enq();

    const int result = sum.to_vector()[0];
    std::cout << "the multiples add up to " << result << '\n';
    return result == 7 * multiples * (multiples - 1) / 2 ? 0 : 1;
} catch (const oclpp::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
