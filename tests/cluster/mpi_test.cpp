// The MPI example, under mpirun.
#include <cstdlib>

#include <gmock/gmock.h>

#include "cluster/isolation.hpp"

namespace mpi_test {
using namespace oclpp;
using testing::HasSubstr;

// Four ranks do not divide the side, and heat crosses every border between their bands.
constexpr int side = 50, steps = 40;

std::string run_heat(int ranks, const std::vector<std::string>& args, int status = 0) {
    const test::ScratchFolder session;
    std::vector<std::string> command{"mpirun", "-n", std::to_string(ranks),
                                     test::build_path("examples/mpi/heat_mpi")};
    command.insert(command.end(), args.begin(), args.end());
    return test::run_isolated("pocl", 0, command,
                              {"POCL_DEVICES=pthread pthread pthread pthread", "TMPDIR=" + session.path(),
                               "OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                               "OMPI_MCA_rmaps_base_oversubscribe=1", "OMPI_MCA_mpi_yield_when_idle=1",
                               "OMPI_MCA_pml=ob1", "OMPI_MCA_btl=self,tcp", "OMPI_MCA_btl_tcp_if_include=lo"},
                              status);
}

/// The file that the example must write, worked out by one thread of the host.
std::string expected_file() {
    std::vector<float> from(std::size_t{side} * side), to = from;
    for (int step = 0; step < steps; ++step, from.swap(to)) {
        for (int y = 1; y < side - 1; ++y) {
            for (int x = 1, i = y * side + 1; x < side - 1; ++x, ++i) {
                const bool is_heated =
                    std::abs(x - side / 3) <= side / 16 && std::abs(y - side / 2) <= side / 4;
                to[i] = is_heated
                            ? 1
                            : (from[i] + from[i - 1] + from[i + 1] + from[i - side] + from[i + side]) * 0.2F;
            }
        }
    }
    return "Pf\n50 50\n-1\n" +
           std::string(reinterpret_cast<const char*>(from.data()), from.size() * sizeof(float));
}

TEST(Mpi, OneTwoAndFourRanksGiveTheSameBits) {
    const test::ScratchFolder folder;
    for (const int ranks : {1, 2, 4}) {
        SCOPED_TRACE(ranks);
        const std::string path = folder / (std::to_string(ranks) + ".pfm");
        const std::string output = run_heat(ranks, {path, std::to_string(side), std::to_string(steps)});
        if (IsSkipped() || HasFailure()) return;
        EXPECT_TRUE(test::read_file(path) == expected_file());
        for (int rank = 0; rank < ranks; ++rank)
            EXPECT_THAT(output,
                        HasSubstr("rank " + std::to_string(rank) + " has device " + std::to_string(rank)));
    }
}

}  // namespace mpi_test
