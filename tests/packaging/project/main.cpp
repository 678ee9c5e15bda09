// A user's program: runs an embedded kernel, and prints its last result.
#include <iostream>
#include <oclpp/oclpp.hpp>

#include "scale.cl.hpp"

int main() {
    auto pro_que = oclpp::ProQue::builder().src(scale_cl).dims(11).build();
    auto values = pro_que.create_buffer<int>();
    pro_que.kernel_builder("scale").arg(values).build().enq();

    // What the library throws must be caught here by its type.
    try {
        pro_que.kernel_builder("absent").build().enq();
    } catch (const oclpp::Error&) {
        std::cout << values.to_vector().back() << '\n';
    }
}
