// Programs from saved binaries, from SPIR-V and from built-in kernels.
#include <array>

#include "program/stored_program.hpp"
#include "programs.hpp"

namespace oclpp::test::binaries_test {

using Bytes = std::vector<std::byte>;

const Program& original() {
    const Context& context = program_context();
    return per_suite([&] { return Program::builder().src(kernel_writing("7")).build(context); });
}

Program from_binary(const Bytes& binary) {
    return Program::builder().binaries({binary}).build(program_context());
}

TEST(ProgramBinaries, OursAndTheDriversOwnBuildAgain) {
    for (const Bytes& binary : {original().binaries().at(0), original().info(program_info::binaries).at(0)}) {
        const Program program = from_binary(binary);
        EXPECT_EQ(output_of(program), 7);
        EXPECT_EQ(program.source(), "");
        EXPECT_FALSE(program.from_cache());
        EXPECT_EQ(output_of(from_binary(program.binaries().at(0))), 7);
    }
}

TEST(ProgramBinaries, ABadOneIsRefusedBeforeTheDriverSeesIt) {
    const Bytes intact = original().binaries().at(0);
    const CallLog log;
    for (const std::size_t at : {std::size_t{1}, intact.size() / 2, intact.size() - 1}) {
        Bytes altered = intact;
        altered[at] ^= std::byte{4};
        EXPECT_ERROR(from_binary(altered), CL_INVALID_BINARY, "binary 0", "damaged");
        altered = intact;
        altered.resize(at);
        EXPECT_ERROR(from_binary(altered), CL_INVALID_BINARY, "damaged", std::to_string(at));
    }
    EXPECT_ERROR(from_binary({}), CL_INVALID_BINARY, "is empty");
    EXPECT_ERROR(Program::builder().binaries({intact, intact}).build(program_context()), CL_INVALID_VALUE,
                 "2 for 1");

    const std::string foreign =
        internal::encode({"", "", "", {{"Other Platform", "'Other GPU'", "", "code"}}});
    const auto bytes = std::as_bytes(std::span(foreign));
    EXPECT_ERROR(from_binary({bytes.begin(), bytes.end()}), CL_INVALID_BINARY, "Other GPU", "Other Platform",
                 program_context().platform().name());
    EXPECT_EQ(log.count("clCreateProgramWithBinary"), 0U);
}

TEST(ProgramBinaries, ADriversRefusalSaysWhatTheBinaryWasFor) {
    const Bytes binary = original().binaries().at(0);
    const FailCall refusal("clCreateProgramWithBinary", CL_INVALID_BINARY);
    EXPECT_ERROR(from_binary(binary), CL_INVALID_BINARY, "was built for '" + original().devices()[0].name());
}

/// `kernel void k(global uint* out) { *out = c; }`, where c is specialization constant 3, by default 7.
std::vector<std::uint32_t> module_with_constant() {
    std::vector<std::uint32_t> words = {0x07230203, 0x00010000, 0, 9, 0};
    const auto op = [&](std::uint32_t code, std::initializer_list<std::uint32_t> operands) {
        words.push_back(static_cast<std::uint32_t>(operands.size() + 1) << 16 | code);
        words.insert(words.end(), operands);
    };
    op(17, {4});           // Capability Addresses
    op(17, {6});           // Capability Kernel
    op(14, {2, 2});        // MemoryModel Physical64 OpenCL
    op(15, {6, 1, 'k'});   // EntryPoint Kernel %1 "k"
    op(71, {2, 1, 3});     // Decorate %2 SpecId 3
    op(21, {3, 32, 0});    // %3 = TypeInt 32
    op(50, {3, 2, 7});     // %2 = SpecConstant %3 7
    op(19, {4});           // %4 = TypeVoid
    op(32, {5, 5, 3});     // %5 = TypePointer CrossWorkgroup %3
    op(33, {6, 4, 5});     // %6 = TypeFunction %4 %5
    op(54, {4, 1, 0, 6});  // %1 = Function %4 None %6
    op(55, {5, 7});        // %7 = FunctionParameter %5
    op(248, {8});          // Label
    op(62, {7, 2});        // Store %7 %2
    op(253, {});           // Return
    op(56, {});            // FunctionEnd
    return words;
}

bool takes_il() { return core::supports(program_context().devices()[0].as_core(), Feature::il); }

TEST(ProgramIl, BuildsOrNamesTheDeviceThatCannot) {
    const ColdCache cache;
    const auto builder = Program::builder().il(module_with_constant());
    if (!takes_il()) {
        EXPECT_ERROR(builder.build(program_context()), CL_INVALID_OPERATION,
                     program_context().devices()[0].name());
        return;
    }
    for (const bool cached : {false, true}) {
        const Program program = builder.build(program_context());
        EXPECT_EQ(program.from_cache(), cached);
        EXPECT_EQ(output_of(program), 7);
    }
}

TEST(ProgramIl, TakesSpecializationConstants) {
    SKIP_UNLESS(takes_il() && program_context().platform().version() >= (Version{2, 2}),
                "specialization constants");
    const ColdCache cache;
    for (const int value : {11, 12, 11}) {
        EXPECT_EQ(output_of(Program::builder()
                                .il(module_with_constant())
                                .specialization_constant(3, value)
                                .build(program_context())),
                  value);
    }
}

TEST(ProgramBuiltIn, MakesTheDevicesOwnKernelsAndListsThemOnATypo) {
    const Device& device = program_context().devices()[0];
    SKIP_UNLESS(device.version() >= (Version{1, 2}), "OpenCL 1.2");
    const std::vector<std::string> offered = device.info(device_info::built_in_kernels);
    EXPECT_ERROR(Program::builder().built_in_kernels({"typo"}).build(program_context()), CL_INVALID_VALUE,
                 "no built-in kernel 'typo'", device.name(), offered.empty() ? "[]" : offered[0]);
    SKIP_UNLESS(!offered.empty(), "built-in kernels");
    SKIP_ON_DEFECT("built_in_kernels_missing");
    const Program program = Program::builder().built_in_kernels({offered[0]}).build(program_context());
    EXPECT_EQ(program.kernel_names(), std::vector{offered[0]});
    EXPECT_TRUE(core::create_kernel(program.as_core(), offered[0]));
}

}  // namespace oclpp::test::binaries_test
