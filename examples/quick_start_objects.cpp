// The quick start with each object made on its own, as a program with several queues or programs would.
#include <oclpp/oclpp.hpp>

#include <iostream>

int main() try {
    constexpr std::size_t len = 1 << 20;
    const oclpp::Context context(oclpp::Device::best());
    const oclpp::Queue queue(context);
    auto program = oclpp::Program::builder()
                       .src("kernel void add(global float* v, float x) { v[get_global_id(0)] += x; }")
                       .build(context);
    auto buffer = oclpp::Buffer<float>::builder().queue(queue).len(len).fill_val(0.0f).build();
    auto add = oclpp::Kernel::builder().program(program).name("add").queue(queue).args(buffer, 10.0f).build();

    add.cmd().global_work_size(len).enq();
    std::vector<float> result(len);
    buffer.read(result).enq();

    std::cout << "the last element is " << result.back() << '\n';
    return result == std::vector<float>(len, 10.0f) ? 0 : 1;
} catch (const oclpp::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
