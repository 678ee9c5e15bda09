// Solves a Poisson problem on a grid by conjugate gradients, with the rows shared equally among all devices.
// Once the vectors are on the devices, nothing moves but the rows at the shares' edges and the partial sums.
#include <oclpp/executor.hpp>

#include <cmath>
#include <functional>
#include <iostream>
#include <numeric>

constexpr std::size_t side = 32;

// A work-group is one row of the grid.
constexpr auto source = R"(
    size_t cell(void) { return get_global_id(1) * SIDE + get_global_id(0); }

    void sum_row(float value, local float* row, global float* sums) {
        size_t x = get_local_id(0);
        row[x] = value;
        for (size_t stride = SIDE / 2; stride > 0; stride /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (x < stride) row[x] += row[x + stride];
        }
        if (x == 0) sums[get_group_id(1)] = row[0];
    }

    // q = A p, and the sum of p q.
    kernel void apply(global const float* p, global float* q, global float* sums, local float* row) {
        size_t x = get_global_id(0), y = get_global_id(1), i = cell();
        float around = (x > 0 ? p[i - 1] : 0) + (x + 1 < SIDE ? p[i + 1] : 0) +
                       (y > 0 ? p[i - SIDE] : 0) + (y + 1 < SIDE ? p[i + SIDE] : 0);
        q[i] = 4 * p[i] - around;
        sum_row(p[i] * q[i], row, sums);
    }
    // A step along p, and the sum of the new residual's squares.
    kernel void advance(global const float* p, global const float* q, global float* x, global float* r, float alpha,
                        global float* sums, local float* row) {
        size_t i = cell();
        x[i] += alpha * p[i];
        r[i] -= alpha * q[i];
        sum_row(r[i] * r[i], row, sums);
    }
    kernel void turn(global const float* r, global float* p, float beta) { p[cell()] = r[cell()] + beta * p[cell()]; })";

double total(const std::vector<float>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

/// |b - A x| / |b|, on the host.
double relative_residual(const std::vector<float>& x, const std::vector<float>& b) {
    const auto at = [&](std::size_t column, std::size_t row) {
        return column < side && row < side ? double(x[row * side + column]) : 0;
    };
    double residual = 0, size = 0;
    for (std::size_t i = 0; i < b.size(); ++i) {
        const std::size_t c = i % side, r = i / side;
        residual +=
            std::pow(b[i] - (4 * at(c, r) - at(c - 1, r) - at(c + 1, r) - at(c, r - 1) - at(c, r + 1)), 2);
        size += double(b[i]) * b[i];
    }
    return std::sqrt(residual / size);
}

int main() try {
    const auto executor = oclpp::Executor::builder().all_devices().balance(oclpp::Balance::equal).build();
    const auto program =
        executor.build_program(oclpp::Program::builder().define("SIDE", unsigned{side}).src(source));
    const auto task = [&](const char* name) {
        return executor.task(program, name).global_work_size(side, side).local_work_size(side, 1);
    };

    // Two opposite charges.
    std::vector<float> b(side * side);
    b[side / 4 * side + side / 3] = 1;
    b[2 * side / 3 * side + 3 * side / 4] = -1;
    const auto x = executor.create_array<float>(b.size()), q = executor.create_array<float>(b.size());
    const auto r = executor.create_array(b), p = executor.create_array(b);
    const auto sums = executor.create_array<float>(side);
    const auto summed = oclpp::reduce(sums, 0.0F, std::plus<>());
    const auto row = oclpp::local<float>(side);

    int iterations = 0;
    std::size_t moved = 0, shares = 0;
    for (double squares = 2; squares > 1e-8 && iterations < 500; ++iterations) {
        auto applied = task("apply").args(in(split(p).halo(1)), out(split(q)), summed, row).run();
        const auto alpha = static_cast<float>(squares / total(sums.to_vector()));
        auto advanced =
            task("advance").args(split(p), split(q), split(x), split(r), alpha, summed, row).run();
        const double before = std::exchange(squares, total(sums.to_vector()));
        auto turned = task("turn").args(split(r), split(p), static_cast<float>(squares / before)).run();
        moved = applied.get().bytes_moved() + advanced.get().bytes_moved() + turned.get().bytes_moved();
        shares = applied.get().shares().size();
    }

    const std::size_t halos = 2 * (shares - 1) * side * sizeof(float);
    const std::size_t partial_sums = shares > 1 ? 2 * shares * side * sizeof(float) : 0;
    const double residual = relative_residual(x.to_vector(), b);
    std::cout << executor << '\n'
              << iterations << " iterations in " << shares << " shares left a residual of " << residual
              << "\nthe last moved " << moved << " bytes; its halos are " << halos << " and its partial sums "
              << partial_sums << '\n';
    return residual < 1e-3 && moved == halos + partial_sums && shares == executor.devices().size() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "conjugate_gradient: " << error.what() << '\n';
    return 1;
}
