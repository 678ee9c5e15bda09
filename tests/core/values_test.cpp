// Dims, versions, flags, formats, errors and callables: the vocabulary that needs no device.
#include <cstdint>
#include <memory>
#include <sstream>
#include <stdexcept>

#include "rig.hpp"

namespace oclpp::core::values_test {

std::string printed(const auto& value) {
    std::ostringstream stream;
    stream << value;
    return stream.str();
}

TEST(Dims, TakesOneToThreeIntegersOfAnyType) {
    constexpr Dims dims{std::int8_t{2}, 3U, std::int64_t{4}};
    static_assert(dims.rank() == 3 && dims[0] == 2 && dims[1] == 3 && dims[2] == 4 && dims.len() == 24);
    static_assert(!std::is_constructible_v<Dims, double> && !std::is_constructible_v<Dims, bool>);
    EXPECT_EQ(Dims(5).as_region(), (std::array<std::size_t, 3>{5, 1, 1}));
    EXPECT_EQ(Dims(5, 6).as_origin(), (std::array<std::size_t, 3>{5, 6, 0}));
    EXPECT_EQ(printed(dims) + printed(Dims(7)) + printed(Dims()), "{2, 3, 4}7{}");
}

TEST(Dims, ATrailingOneKeepsTheRank) {
    EXPECT_EQ(Dims(8, 1).rank(), 2U);
    EXPECT_NE(Dims(8, 1), Dims(8));
}

TEST(Dims, UnspecifiedIsNotASizeOfZero) {
    EXPECT_TRUE(Dims().is_unspecified() && !Dims().empty());
    EXPECT_TRUE(!Dims(4, 0).is_unspecified() && Dims(4, 0).empty());
    EXPECT_EQ(Dims().len() + Dims(4, 0).size(), 0U);
    EXPECT_NE(Dims(), Dims(0));
}

TEST(Dims, RefusesNegativeSizesAndOverflow) {
    EXPECT_ERROR(Dims(4, -3), CL_INVALID_VALUE, "negative", "-3");
    EXPECT_ERROR(Dims(SIZE_MAX, 2), CL_INVALID_VALUE, "overflows");
    EXPECT_ERROR(Dims(1 << 22, 1 << 22, 1 << 22), CL_INVALID_VALUE, "overflows");
    EXPECT_EQ(Dims(SIZE_MAX, SIZE_MAX, 0).len(), 0U);
    EXPECT_ERROR(Dims(1)[3], CL_INVALID_WORK_DIMENSION, "dimension 3");
}

TEST(Dims, PadsUpToAStep) {
    EXPECT_EQ(Dims(1000).padded_to(64), Dims(1024));
    EXPECT_EQ(Dims(16, 17, 5).padded_to({16, 16}), Dims(16, 32, 5));
    EXPECT_EQ(Dims(3, 4).with(1, 9), Dims(3, 9));
    EXPECT_ERROR(Dims(3).with(1, 9), CL_INVALID_WORK_DIMENSION, "dimension 1");
    EXPECT_ERROR(Dims(8).padded_to(0), CL_INVALID_VALUE, "step of 0");
    EXPECT_ERROR(Dims(SIZE_MAX).padded_to(2), CL_INVALID_VALUE, "overflows");
}

TEST(Version, ParsesWhatDriversSay) {
    EXPECT_EQ(Version::parse("OpenCL 3.0 PoCL 3.1+debian"), (Version{3, 0}));
    EXPECT_EQ(Version::parse("OpenCL C 1.2 "), (Version{1, 2}));
    EXPECT_EQ(Version::parse("x86 64. build 22.3.6-1"), (Version{22, 3, 6}));
    EXPECT_EQ(Version::parse("2.1."), (Version{2, 1}));
    EXPECT_ERROR(Version::parse("OpenCL 3"), CL_INVALID_VALUE, "'OpenCL 3'");
    EXPECT_ERROR(Version::parse(""), CL_INVALID_VALUE, "no version");
}

TEST(Version, OrdersByNumber) {
    EXPECT_LT((Version{1, 2}), (Version{1, 10}));
    EXPECT_LT((Version{1, 10}), (Version{2, 0}));
    EXPECT_EQ(printed(Version{3, 0}) + " " + printed(Version{1, 2, 3}), "3.0 1.2.3");
}

TEST(Flags, CombineAndPrint) {
    auto flags = MemFlags::read_only | MemFlags::copy_host_ptr;
    EXPECT_EQ(printed(flags), "read_only | copy_host_ptr");
    EXPECT_FALSE(has(flags, MemFlags::read_only | MemFlags::use_host_ptr));
    EXPECT_TRUE(has_any(flags, MemFlags::read_only | MemFlags::use_host_ptr));
    flags &= ~MemFlags::read_only;
    EXPECT_EQ(flags, MemFlags::copy_host_ptr);
    EXPECT_EQ(to_string(flags | MemFlags{1 << 20}), "copy_host_ptr | 0x100000");
    EXPECT_EQ(to_string(QueueProperties{}), "none");
    EXPECT_EQ(to_string(DeviceType::all), "all");
    EXPECT_EQ(to_string(ChannelOrder{0x4076}), "0x4076");
}

TEST(ImageFormat, KnowsTheSizeOfAPixel) {
    EXPECT_EQ((ImageFormat{ChannelOrder::rg, ChannelType::half_float}.pixel_bytes()), 4U);
    EXPECT_EQ((ImageFormat{ChannelOrder::rgb, ChannelType::unorm_short_565}.pixel_bytes()), 2U);
    EXPECT_EQ(printed(ImageFormat{}), "rgba unorm_int8");
    EXPECT_ERROR((ImageFormat{ChannelOrder{1}}.pixel_bytes()), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "0x1");
}

TEST(Error, NamesItsStatus) {
    const Error error(CL_INVALID_VALUE, "too {long}");
    EXPECT_STREQ(error.what(), "too {long} (CL_INVALID_VALUE)");
    EXPECT_EQ(error.message(), "too {long}");
    EXPECT_EQ(error.status(), CL_INVALID_VALUE);
    EXPECT_EQ(status_name(-1001), "CL_PLATFORM_NOT_FOUND_KHR");
    EXPECT_EQ(status_name(-9999), "status -9999");
}

TEST(Error, TheHandlerCanBeReplacedAndRestored) {
    const auto error = std::make_exception_ptr(std::runtime_error("lost"));
    std::string seen;
    auto original = set_error_handler([&](const std::exception_ptr&) { seen += "outer "; });
    auto outer =
        set_error_handler([&](const std::exception_ptr& got) { seen += got == error ? "inner " : "? "; });
    detail::report_unreceived(error);
    set_error_handler(std::move(outer));
    detail::report_unreceived(error);
    EXPECT_EQ(seen, "inner outer ");

    testing::internal::CaptureStderr();
    set_error_handler([](const std::exception_ptr&) { throw std::runtime_error("the handler broke"); });
    detail::report_unreceived(error);
    set_error_handler({});
    detail::report_unreceived(error);
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "oclpp: unhandled error: the handler broke\noclpp: unhandled error: lost\n");
    set_error_handler(std::move(original));
}

TEST(Error, AHandlerCanPassAnErrorOnToTheDefault) {
    auto original = set_error_handler({});
    ErrorHandler previous;
    previous = set_error_handler([&](const std::exception_ptr& error) { previous(error); });
    testing::internal::CaptureStderr();
    detail::report_unreceived(std::make_exception_ptr(std::runtime_error("lost")));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "oclpp: unhandled error: lost\n");
    set_error_handler(std::move(original));
}

TEST(Function, OwnsAMoveOnlyCallable) {
    auto token = std::make_shared<int>(5);
    detail::Function<int(int)> add = [token, own = std::make_unique<int>(2)](int x) {
        return x + *token + *own;
    };
    auto moved = std::move(add);
    EXPECT_EQ(moved(1), 8);
    moved = nullptr;
    EXPECT_FALSE(moved);
    EXPECT_EQ(token.use_count(), 1);
    EXPECT_FALSE(detail::Function<void()>(static_cast<void (*)()>(nullptr)));
}

}  // namespace oclpp::core::values_test
