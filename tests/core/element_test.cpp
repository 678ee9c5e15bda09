// Element types, vectors, halves and host ranges.
#include <array>
#include <bit>
#include <cmath>
#include <complex>
#include <list>
#include <sstream>

#include "rig.hpp"

namespace oclpp::core::element_test {

using detail::ScalarKind;
using detail::type_info;
using detail::TypeInfo;

struct Particle {
    Float3 position;
    float mass;
};
enum class Colour : std::uint16_t {};

static_assert(Element<Particle> && Element<std::complex<float>> && Element<std::byte> && Element<Half>);
static_assert(!Element<bool> && !Element<const bool> && !Element<int*> && !Element<std::nullptr_t>);
static_assert(!Element<std::string> && !Element<std::span<int>> && !Element<Mem>);

static_assert(HostRangeOf<std::array<int, 2>&, int> && HostRangeOf<std::span<const int>, int>);
static_assert(!HostRange<std::list<int>> && !HostRange<std::vector<bool>> && !HostRange<int*>);

template <class R>
constexpr bool can_be_read_into = requires(const Buffer<int>& buffer) {
    enqueue_read_buffer({}, buffer, Block::yes, 0, std::declval<R>());
};
static_assert(can_be_read_into<std::vector<int>&> && can_be_read_into<std::span<int>>);
static_assert(!can_be_read_into<std::vector<int>> && !can_be_read_into<const std::vector<int>&>);
static_assert(!can_be_read_into<std::vector<float>&>);

TEST(Element, IsDescribedAsAKernelSeesIt) {
    EXPECT_EQ(type_info<char>, (TypeInfo{ScalarKind::int8, 1, 1, 1}));
    EXPECT_EQ(type_info<unsigned long long>, (TypeInfo{ScalarKind::uint64, 1, 8, 8}));
    EXPECT_EQ(type_info<Colour>, (TypeInfo{ScalarKind::uint16, 1, 2, 2}));
    EXPECT_EQ(type_info<Half>, (TypeInfo{ScalarKind::float16, 1, 2, 2}));
    EXPECT_EQ(type_info<const Float3>, (TypeInfo{ScalarKind::float32, 3, 16, 16}));
    EXPECT_EQ(type_info<Double16>, (TypeInfo{ScalarKind::float64, 16, 128, 128}));
    EXPECT_EQ(type_info<cl_short8>, (TypeInfo{ScalarKind::int16, 8, 16, 16}));
    EXPECT_EQ(type_info<cl_float3>, (TypeInfo{ScalarKind::float32, 4, 16, 16, true}));
    EXPECT_EQ(type_info<std::complex<double>>, (TypeInfo{ScalarKind::float64, 2, 16, 8}));
    EXPECT_EQ(type_info<Particle>, (TypeInfo{ScalarKind::none, 1, 32, 16}));
}

TEST(Vector, WorksLaneByLane) {
    constexpr Int4 v(1, 2, 3, 4);
    static_assert(Int4() == Int4(0) && v[3] == 4 && v.size() == 4);
    EXPECT_EQ(v + Int4(7), Int4(8, 9, 10, 11));
    EXPECT_EQ(10 - v * 2, Int4(8, 6, 4, 2));
    EXPECT_EQ(Int4(12) / v % 5, Int4(2, 1, 4, 3));
    EXPECT_EQ(((v << 2) >> 1 | 1) ^ (v & 1), Int4(2, 5, 6, 9));
    EXPECT_EQ(~v, -v - 1);
    EXPECT_EQ(Uchar2(250, 1) + 10, Uchar2(4, 11));
    EXPECT_EQ(Half2(1.5, 2) * Half2(2), Half2(3, 4));
    EXPECT_EQ(Int3(6, 4, 2) / Int3(2, 2, 2), Int3(3, 2, 1)) << "the unused lane must not be divided by";
}

TEST(Vector, ComparesAndPrintsOnlyItsLanes) {
    const Float4 from_device(1, 2, 3, 99);
    EXPECT_EQ(std::bit_cast<Float3>(from_device), Float3(1, 2, 3));
    EXPECT_LT(Int2(1, 9), Int2(2, 0));
    EXPECT_NE(Float2(NAN, 0), Float2(NAN, 0));
    std::ostringstream stream;
    stream << Uchar3(65, 0, 255) << Half2(0.5, -2);
    EXPECT_EQ(stream.str(), "(65, 0, 255)(0.5, -2)");
}

TEST(Half, ConvertsByValue) {
    EXPECT_EQ(Half(1).bits(), 0x3C00);
    EXPECT_EQ(Half(-2.5F).bits(), 0xC100);
    EXPECT_EQ(Half(-0.0).bits(), 0x8000);
    EXPECT_EQ(Half::from_bits(0x7BFF), 65504.0F);
    EXPECT_EQ(Half::from_bits(1), 0x1p-24F);
    EXPECT_EQ(Half(65519.9), 65504.0F);
    EXPECT_EQ(Half(65520), INFINITY);
    EXPECT_EQ(Half(-1e300), -INFINITY);
    EXPECT_TRUE(std::isnan(static_cast<float>(Half(NAN))));
    Half sum = 1;
    sum += 0.5F;
    EXPECT_EQ(sum, 1.5F);
}

TEST(Half, EveryValueRoundsToTheNearestWithTiesToEven) {
    for (std::uint16_t bits = 0; bits < 0x7BFF; ++bits) {
        const double low = Half::from_bits(bits);
        const double middle = (low + Half::from_bits(bits + 1)) / 2;
        ASSERT_EQ(Half(low).bits(), bits);
        ASSERT_EQ(Half(-low).bits(), bits | 0x8000);
        ASSERT_EQ(Half(std::nextafter(middle, 0.0)).bits(), bits);
        ASSERT_EQ(Half(middle).bits(), bits + bits % 2);
        ASSERT_EQ(Half(std::nextafter(middle, 1e9)).bits(), bits + 1);
    }
}

}  // namespace oclpp::core::element_test
