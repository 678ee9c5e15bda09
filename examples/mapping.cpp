// Fills and reads a buffer in place, through mappings that unmap themselves.
#include <oclpp/oclpp.hpp>

#include <iostream>
#include <numeric>

int main() try {
    constexpr int len = 1000;
    auto pro_que = oclpp::ProQue::builder()
                       .src("kernel void twice(global int* v) { v[get_global_id(0)] *= 2; }")
                       .dims(len)
                       .build();
    auto buffer = pro_que.create_buffer<int>();
    {
        // write_invalidate: the old contents are not needed, so the driver need not fetch them.
        auto values = buffer.map().write_invalidate().enq();
        std::iota(values.begin(), values.end(), 1);
    }
    pro_que.kernel_builder("twice").arg(buffer).build().enq();

    const auto values = buffer.map().read().enq();
    const int sum = std::accumulate(values.begin(), values.end(), 0);
    std::cout << "the first " << len << " even numbers add up to " << sum << '\n';
    return sum == len * (len + 1) ? 0 : 1;
} catch (const oclpp::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
