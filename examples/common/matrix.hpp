// Row-major matrices to multiply, and their product on the host.
#pragma once
#include <cstddef>
#include <cstdint>
#include <vector>

/// Whole numbers from -4 to 4. Their products add up exactly in any order, so results compare with `==`.
inline std::vector<float> random_matrix(std::size_t rows, std::size_t columns, std::uint32_t seed) {
    std::vector<float> matrix(rows * columns);
    for (float& element : matrix) {
        seed = seed * 1664525 + 1013904223;
        element = static_cast<float>((seed >> 16) % 9) - 4;
    }
    return matrix;
}

/// `a` (m by k) times `b` (k by n).
inline std::vector<float> host_product(const std::vector<float>& a, const std::vector<float>& b,
                                       std::size_t m, std::size_t n, std::size_t k) {
    std::vector<float> c(m * n);
    for (std::size_t row = 0; row < m; ++row)
        for (std::size_t i = 0; i < k; ++i)
            for (std::size_t column = 0; column < n; ++column)
                c[row * n + column] += a[row * k + i] * b[i * n + column];
    return c;
}
