// Adds 10 to a million floats. A ProQue bundles the context, the queue, the program and the size.
#include <oclpp/oclpp.hpp>

#include <iostream>

int main() try {
    auto pro_que = oclpp::ProQue::builder()
                       .src("kernel void add(global float* v, float x) { v[get_global_id(0)] += x; }")
                       .dims(1 << 20)
                       .build();
    auto buffer = pro_que.create_buffer<float>();
    pro_que.kernel_builder("add").arg(buffer).arg(10.0f).build().enq();

    const std::vector<float> result = buffer.to_vector();
    std::cout << "the last element is " << result.back() << '\n';
    return result == std::vector<float>(1 << 20, 10.0f) ? 0 : 1;
} catch (const oclpp::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
