// The n-body and matrix examples, at the ends of the sizes that they take.
#include "support/test.hpp"

namespace sizes_test {
using namespace oclpp::test;

TEST(NBody, MovesALoneBody) { expect_program_passes("examples/nbody", {"1", "3"}); }

TEST(MatrixProduct, TakesSidesOfOneAndOfAWholeTile) {
    expect_program_passes("examples/matrix_product", {"16", "1", "16"});
}

TEST(MatrixProduct, RefusesASizeThatIsNone) {
    for (const std::string size : {"0", "-1", "8193", "3x", "", "99999999999"}) {
        const Outcome ended = Process({build_path("examples/matrix_product"), "1", size, "1"}).wait();
        EXPECT_EQ(ended.status, 1);
        EXPECT_EQ(ended.output, "matrix_product: N must be a number from 1 to 8192, not '" + size + "'\n");
    }
}

}  // namespace sizes_test
