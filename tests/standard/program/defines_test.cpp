// Macros reach the kernel with their value and type, and a user's text stays inside its macro.
#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "program/build_options.hpp"
#include "programs.hpp"

namespace oclpp::test::defines_test {

template <class T>
using Limits = std::numeric_limits<T>;

TEST(ProgramDefines, IntegersAndTextKeepTheirValueAndType) {
    const NoCache no_cache;
    enum class Mode : unsigned { fast = 3 };
    const Program program = Program::builder()
                                .define("NEGATIVE", -5)
                                .define("LEAST", Limits<int>::min())
                                .define("LEAST_LONG", Limits<std::int64_t>::min())
                                .define("MOST", Limits<std::uint64_t>::max())
                                .define("SEVEN", 7U)
                                .define("BYTE", std::uint8_t{200})
                                .define("SHORT", std::int16_t{-3})
                                .define("ON", true)
                                .define("OFF", false)
                                .define("FLAG")
                                .define("MODE", Mode::fast)
                                .define("VECTOR", Int3(1, -2, 3))
                                .define("PAIR", "{1, 2}")
                                .define("TEXT", std::string("\"a b\""))
                                .define("SUM(a, b)", "((a) + // first\n (b))")
                                .define("AGAIN", 1)
                                .define("AGAIN", 2)
                                .option("-D BARE -DSPACED='4 + 5' -DDROPPED -UDROPPED -cl-mad-enable")
                                .src(R"(
            #if !ON || OFF || BYTE != 200 || SHORT != -3 || NEGATIVE >= 0 || defined(DROPPED)
            #error the preprocessor sees other values
            #endif
            constant int pair[] = PAIR;
            constant char text[] = TEXT;
            kernel void k(global long* out) {
                *out++ = 1-NEGATIVE; *out++ = LEAST; *out++ = sizeof(LEAST); *out++ = LEAST_LONG; *out++ = MOST >> 1;
                *out++ = SEVEN - 8; *out++ = sizeof(BYTE); *out++ = sizeof(SHORT); *out++ = FLAG + BARE + MODE;
                *out++ = VECTOR.y; *out++ = pair[1]; *out++ = text[1]; *out++ = SUM(3, 4); *out++ = AGAIN; *out++ = SPACED;
            })")
                                .build(program_context());
    const std::vector<std::int64_t> expected = {6,
                                                Limits<int>::min(),
                                                4,
                                                Limits<std::int64_t>::min(),
                                                Limits<std::int64_t>::max(),
                                                0xFFFFFFFF,
                                                1,
                                                2,
                                                5,
                                                -2,
                                                2,
                                                ' ',
                                                7,
                                                2,
                                                9};
    EXPECT_EQ(outputs_of<std::int64_t>(program, expected.size()), expected);
    EXPECT_TRUE(program.diagnostics().empty()) << program.logs()[0].text;
}

/// Defines awkward and random values of `T`; `as_bits` does not compile for a literal of another size.
template <class T, class Bits>
void expect_exact(const std::string& bits_type) {
    const NoCache no_cache;
    std::vector<T> values = {2,
                             T(1e-7),
                             T(0.1),
                             T(-0.0),
                             T(1e20),
                             Limits<T>::max(),
                             Limits<T>::min(),
                             -Limits<T>::infinity(),
                             Limits<T>::infinity()};
    std::mt19937_64 random(1);
    while (values.size() < 60) {
        if (const T value = std::bit_cast<T>(static_cast<Bits>(random())); std::isnormal(value))
            values.push_back(value);
    }
    ProgramBuilder builder = Program::builder().define("NOT_A_NUMBER", Limits<T>::quiet_NaN());
    std::string body;
    std::vector<Bits> expected;
    for (const T value : values) {
        const std::string name = "V" + std::to_string(expected.size());
        builder.define(name, value);
        body += "*out++ = as_" + bits_type + "(" + name + ");\n";
        expected.push_back(std::bit_cast<Bits>(value));
    }
    builder.src(
        "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\nkernel void k(global " +
        bits_type + "* out) {" + body + "*out = isnan(NOT_A_NUMBER) ? sizeof(NOT_A_NUMBER) : 0; }");
    expected.push_back(sizeof(T));
    EXPECT_EQ(outputs_of<Bits>(builder.build(program_context()), expected.size()), expected);
}

TEST(ProgramDefines, FloatsAreExact) { expect_exact<float, std::uint32_t>("uint"); }

TEST(ProgramDefines, DoublesAreExact) {
    SKIP_UNLESS(program_context().devices()[0].has_extension("cl_khr_fp64"), "doubles");
    expect_exact<double, std::uint64_t>("ulong");
}

TEST(Defines, LiteralsReadAsAPersonWouldWriteThem) {
    EXPECT_EQ(detail::literal_text(2.0F), "2.0f");
    EXPECT_EQ(detail::literal_text(1e-7), "1e-07");
    EXPECT_EQ(detail::literal_text(7U), "7u");
    EXPECT_EQ(detail::literal_text(Half(0.5)), "((half)0.5f)");
}

TEST(Defines, TextCannotReachBeyondItsMacro) {
    EXPECT_EQ(internal::define_line("A", "1\r\n#define B 2"), "#define A 1 #define B 2");
    for (const char* text : {"1 \\", "1 ?\?/", "1 /* open", "\"open"}) {
        EXPECT_ERROR(Program::builder().define("A", text), CL_INVALID_BUILD_OPTIONS, "macro 'A'");
    }
    for (const char* name : {"", "A=1", "A B", "1A", "A\n#error", "F(x", "F (x)"}) {
        EXPECT_ERROR(Program::builder().define(name), CL_INVALID_BUILD_OPTIONS, "is not a macro name");
    }
}

TEST(Defines, OptionsAreSplitAsInAShell) {
    const auto options =
        internal::split_options("-w\n-I \"my dir\" -Ia\\ b -DS=\\\"x\\\" -D 'F(x)=x + 1'  -cl-std=CL1.2");
    EXPECT_EQ(options.driver_options, "-w -cl-std=CL1.2");
    EXPECT_EQ(options.include_dirs, (std::vector<std::string>{"my dir", "a b"}));
    EXPECT_EQ(options.macro_lines, (std::vector<std::string>{"#define S \"x\"", "#define F(x) x + 1"}));
    EXPECT_FALSE(options.reads_files);
    EXPECT_TRUE(internal::split_options("-include x.h").reads_files);
    EXPECT_ERROR(Program::builder().option("-w -I"), CL_INVALID_BUILD_OPTIONS, "-I lacks its value");
    EXPECT_ERROR(Program::builder().option("-I \"a"), CL_INVALID_BUILD_OPTIONS, "quote");
}

}  // namespace oclpp::test::defines_test
