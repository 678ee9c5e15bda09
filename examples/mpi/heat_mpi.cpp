// Heat spreads through a plate whose rows are divided among MPI ranks, each with a device of its own.
//   mpirun -n 4 heat_mpi [OUT.pfm [SIDE [STEPS]]]
#include <mpi.h>

#include <oclpp/oclpp.hpp>

#include <bit>
#include <fstream>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "arguments.hpp"

constexpr auto source = R"(
    // Advances the band's rows first, first + stride, ... The two rows of `halo` lie above and below the band.
    // The plate's rim stays cold, and a heater left of its centre never cools.
    kernel void diffuse(global const float* from, global const float* halo, global float* to,
                        int side, int top, int rows, int first, int stride) {
        int x = get_global_id(0), row = first + get_global_id(1) * stride, y = top + row, i = row * side + x;
        if (x >= side) return;
        float above = row == 0 ? halo[x] : from[i - side];
        float below = row == rows - 1 ? halo[side + x] : from[i + side];
        bool on_rim = x == 0 || y == 0 || x == side - 1 || y == side - 1;
        bool is_heated = abs(x - side / 3) <= side / 16 && abs(y - side / 2) <= side / 4;
        to[i] = on_rim ? 0 : is_heated ? 1 : (from[i] + from[i - 1] + from[i + 1] + above + below) * 0.2f;
    })";

/// The rows of one rank.
struct Band {
    Band(int side, int rank, int ranks) : top(side * rank / ranks), rows(side * (rank + 1) / ranks - top) {}
    int top, rows;
};

/// The ranks of one machine take its devices in turn, of the platform that has the best.
oclpp::Device choose_device(int rank) {
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &machine);
    int place = 0;
    MPI_Comm_rank(machine, &place);
    MPI_Comm_free(&machine);

    const auto best = oclpp::Device::best();
    const auto devices = best.platform().devices(best.type());
    const std::size_t index = std::size_t(place) % devices.size();
    std::cout << "rank " + std::to_string(rank) + " has device " + std::to_string(index) + ", " +
                     devices[index].name() + '\n';
    return devices[index];
}

/// Sends the band's first and last rows to the neighbours, and receives theirs.
void exchange(const std::vector<float>& edges, std::vector<float>& halo, int side, int rank, int ranks) {
    const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL,
              below = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;
    MPI_Sendrecv(edges.data(), side, MPI_FLOAT, above, 0, halo.data() + side, side, MPI_FLOAT, below, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(edges.data() + side, side, MPI_FLOAT, below, 1, halo.data(), side, MPI_FLOAT, above, 1,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/// This rank's band after so many steps.
std::vector<float> simulate(int side, int steps, int rank, int ranks) {
    const Band band(side, rank, ranks);
    const auto width = std::size_t(side), len = width * std::size_t(band.rows);
    const oclpp::Context context(choose_device(rank));
    const oclpp::Queue queue(context);
    const auto zeroed = [&](std::size_t n) {
        return oclpp::Buffer<float>::builder().queue(queue).len(n).fill_val(0.0F).build();
    };
    auto from = zeroed(len), to = zeroed(len);
    const auto halo = zeroed(2 * width);
    const auto program = oclpp::Program::builder().src(source).build(context);
    const auto kernel = oclpp::Kernel::builder().program(program).name("diffuse").queue(queue).build();
    const auto advance = [&](int first, int stride, int count) {
        const oclpp::Dims group(32, 1);
        kernel.cmd()
            .args(from, halo, to, side, band.top, band.rows, first, stride)
            .global_work_size(oclpp::Dims(side, count).padded_to(group))
            .local_work_size(group)
            .enq();
    };

    std::vector<float> edges(2 * width), received(2 * width);
    oclpp::Future<void> uploaded;
    for (int step = 0; step < steps; ++step) {
        auto first_row = from.read(std::span(edges).first(width)).offset(0).enq_async();
        auto last_row = from.read(std::span(edges).last(width)).offset(len - width).enq_async();
        // The interior needs no halo, so the device works on it while the edges travel.
        advance(1, 1, band.rows - 2);
        queue.flush();
        first_row.get();
        last_row.get();
        exchange(edges, received, side, rank, ranks);

        uploaded = halo.write(received).enq_async();
        advance(0, band.rows - 1, 2);
        std::swap(from, to);
    }
    return from.to_vector();
}

/// Rank 0 gets the whole plate.
std::vector<float> gather(const std::vector<float>& own, int side, int rank, int ranks) {
    std::vector<int> lens, offsets;
    for (int other = 0; other < ranks; ++other) {
        const Band band(side, other, ranks);
        lens.push_back(band.rows * side);
        offsets.push_back(band.top * side);
    }
    std::vector<float> plate(rank == 0 ? std::size_t(side) * std::size_t(side) : 0);
    MPI_Gatherv(own.data(), int(own.size()), MPI_FLOAT, plate.data(), lens.data(), offsets.data(), MPI_FLOAT,
                0, MPI_COMM_WORLD);
    return plate;
}

/// A Portable FloatMap, which keeps every bit.
void write_plate(const std::string& path, const std::vector<float>& plate, int side) {
    std::ofstream file(path, std::ios::binary);
    file << "Pf\n"
         << side << ' ' << side << (std::endian::native == std::endian::little ? "\n-1\n" : "\n1\n");
    file.write(reinterpret_cast<const char*>(plate.data()), std::streamsize(std::span(plate).size_bytes()));
    if (!file.flush()) throw std::runtime_error("cannot write '" + path + "'");
}

int main(int argc, char** argv) {
    // The driver and the library have threads of their own, but only this one calls MPI.
    int threading = 0, rank = 0, ranks = 1;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    try {
        const std::string path = argc > 1 ? argv[1] : "heat.pfm";
        if (argc > 4 || path.starts_with('-'))
            throw std::runtime_error("usage: heat_mpi [OUT.pfm [SIDE [STEPS]]]");
        // A band has a first and a last row.
        const int side = int(parse_number(argc > 2 ? argv[2] : "512", "SIDE", 2 * ranks, 40'000));
        const int steps = int(parse_number(argc > 3 ? argv[3] : "1000", "STEPS", 1, 1'000'000'000));

        const auto plate = gather(simulate(side, steps, rank, ranks), side, rank, ranks);
        if (rank == 0) {
            write_plate(path, plate, side);
            std::cout << "wrote " << path << " after " << steps << " steps\n";
        }
    } catch (const std::exception& error) {
        std::cerr << "heat_mpi: rank " + std::to_string(rank) + ": " + error.what() + '\n';
        MPI_Abort(MPI_COMM_WORLD, 1);  // The others would wait for this rank for ever.
    }
    MPI_Finalize();
}
