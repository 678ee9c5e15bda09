// matrix_product [M N K]: multiplies an M by K matrix with a K by N one, a tile of local memory at a time.
#include <oclpp/oclpp.hpp>

#include <iostream>

#include "arguments.hpp"
#include "matrix.hpp"

constexpr auto source = R"(
    // A work-group computes one tile of c. Items past an edge load zeros, as all must reach the barriers.
    kernel void multiply(global const float* a, global const float* b, global float* c, uint m, uint n, uint k) {
        local float a_tile[TILE][TILE], b_tile[TILE][TILE];
        uint x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
        float sum = 0;
        for (uint first = 0; first < k; first += TILE) {
            a_tile[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
            b_tile[y][x] = first + y < k && column < n ? b[(first + y) * n + column] : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            for (uint i = 0; i < TILE; ++i) sum += a_tile[y][i] * b_tile[i][x];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        if (row < m && column < n) c[row * n + column] = sum;
    })";

int main(int argc, char** argv) try {
    if (argc != 1 && argc != 4) throw std::runtime_error("usage: matrix_product [M N K]");
    const cl_uint m = argc > 1 ? parse_number(argv[1], "M", 1, 8192) : 11;
    const cl_uint n = argc > 1 ? parse_number(argv[2], "N", 1, 8192) : 19;
    const cl_uint k = argc > 1 ? parse_number(argv[3], "K", 1, 8192) : 21;
    const std::vector<float> a = random_matrix(m, k, 1), b = random_matrix(k, n, 2);

    const auto device = oclpp::Device::best();
    std::size_t tile = 16;
    while (tile * tile > device.max_work_group_size()) tile /= 2;
    const auto pro_que = oclpp::ProQue::builder()
                             .device(device)
                             .program(oclpp::Program::builder().src(source).define("TILE", tile))
                             .build();

    const auto c = pro_que.create_buffer<float>(m * n);
    pro_que.kernel_builder("multiply")
        .args(pro_que.create_buffer(a), pro_que.create_buffer(b), c, m, n, k)
        .global_work_size(oclpp::Dims(n, m).padded_to({tile, tile}))
        .local_work_size(tile, tile)
        .build()
        .enq();

    if (c.to_vector() != host_product(a, b, m, n, k))
        throw std::runtime_error("the product differs from the host's");
    std::cout << m << " by " << k << " times " << k << " by " << n << " in tiles of " << tile << " on "
              << device.name() << ": the same as on the host\n";
} catch (const std::exception& error) {
    std::cerr << "matrix_product: " << error.what() << '\n';
    return 1;
}
