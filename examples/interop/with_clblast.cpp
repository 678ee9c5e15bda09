// CLBlast adds a matrix product to one of our buffers, between a fill and a read that run on another queue.
#include <oclpp/oclpp.hpp>

#include <clblast.h>

#include <iostream>

#include "matrix.hpp"

int main() try {
    constexpr std::size_t m = 11, n = 19, k = 21;
    constexpr float bias = 100;
    const std::vector<float> host_a = random_matrix(m, k, 1), host_b = random_matrix(k, n, 2);

    const auto ours = oclpp::Queue::builder().build();
    const oclpp::Queue theirs(ours.context());
    const auto a = oclpp::Buffer<float>::builder().queue(ours).copy_host_slice(host_a).build();
    const auto b = oclpp::Buffer<float>::builder().queue(ours).copy_host_slice(host_b).build();
    const auto c = oclpp::Buffer<float>::builder().queue(ours).len(m * n).build();

    oclpp::Event filled;
    c.fill(bias).enew(filled).enq();
    theirs.barrier(filled);  // CLBlast takes no wait list.

    using clblast::Layout, clblast::Transpose;
    cl_command_queue queue = theirs.raw();
    cl_event event = nullptr;
    const auto status = clblast::Gemm(Layout::kRowMajor, Transpose::kNo, Transpose::kNo, m, n, k, 1.0F,
                                      a.raw(), 0, k, b.raw(), 0, n, 1.0F, c.raw(), 0, n, &queue, &event);
    if (status != clblast::StatusCode::kSuccess)
        throw std::runtime_error("CLBlast failed with status " + std::to_string(static_cast<int>(status)));
    const std::vector<float> result = c.read().ewait(oclpp::Event::adopt(event)).enq();
    clblast::ClearCache();  // Its programs would keep the context alive.

    std::vector<float> expected = host_product(host_a, host_b, m, n, k);
    for (float& element : expected) element += bias;
    if (result != expected) throw std::runtime_error("the product differs from the host's");
    std::cout << "CLBlast's product is the same as the host's\n";
} catch (const std::exception& error) {
    std::cerr << "with_clblast: " << error.what() << '\n';
    return 1;
}
