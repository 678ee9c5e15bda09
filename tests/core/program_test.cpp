// Programs from every kind of input, and builds that fail.

#include <memory>
#include <stdexcept>

#include "rig.hpp"

namespace oclpp::core::program_test {

constexpr std::string_view add_source =
    "kernel void add(global float* v, float x) { v[get_global_id(0)] += x; }";

Program from_source(std::string_view source) { return create_program_with_source(rig::context(), source); }

template <class Action>
BuildError build_error_of(Action action) {
    try {
        action();
    } catch (const BuildError& error) {
        return error;
    }
    throw std::logic_error("the build did not fail");
}

TEST(Program, JoinsSourcesThatHaveNoTerminator) {
    const std::vector parts{add_source.substr(0, 20), add_source.substr(5, 0), add_source.substr(20)};
    EXPECT_EQ(get_program_info(create_program_with_source(rig::context(), parts), program_info::source),
              add_source);
    const std::vector<std::string> texts{"kernel ", "void f() {}"};
    EXPECT_EQ(get_program_info(create_program_with_source(rig::context(), texts), program_info::source),
              "kernel void f() {}");
    EXPECT_ERROR(create_program_with_source(rig::context(), std::vector<std::string>()), CL_INVALID_VALUE,
                 "no source");
}

TEST(Program, BuildsWithOptionsAndCallsBack) {
    const auto program =
        from_source("kernel void add(global float* v, float x) { v[get_global_id(0)] += x * ONE; }");
    std::atomic<int> calls = 0;
    std::atomic<int> destroyed = 0;
    std::shared_ptr<void> token(nullptr, [&](void*) { ++destroyed; });
    build_program(program, rig::device(), std::string_view("-D ONE=1 unterminated").substr(0, 8),
                  [&, own = std::move(token)](const Program& built) { calls += built == program ? 1 : 100; });
    ASSERT_TRUE(rig::reaches(destroyed, 1));
    EXPECT_EQ(calls, 1);
    EXPECT_EQ(get_program_build_info(program, rig::device(), build_info::status), BuildStatus::success);
    EXPECT_TRUE(rig::adds(program));
}

TEST(Program, ARefusedBuildDestroysItsCallback) {
    const auto token = std::make_shared<int>();
    const test::FailCall fault("clBuildProgram");
    EXPECT_ERROR(build_program(from_source(add_source), {}, "", [token](const Program&) {}),
                 CL_OUT_OF_RESOURCES, "build_program");
    EXPECT_EQ(token.use_count(), 1);
}

TEST(Program, AFailedBuildCarriesEachDevicesLog) {
    const auto devices = get_device_ids(rig::platform());
    const auto program =
        create_program_with_source(create_context({}, devices), "kernel void f() { misspelt = 1; }");
    const auto error = build_error_of([&] { build_program(program); });
    EXPECT_EQ(error.status(), CL_BUILD_PROGRAM_FAILURE);
    ASSERT_EQ(error.logs().size(), devices.size());
    EXPECT_EQ(error.logs().back().device, devices.back());
    EXPECT_NE(error.logs().front().text.find("misspelt"), std::string::npos);
    EXPECT_NE(error.message().find("misspelt"), std::string::npos);
    EXPECT_NE(error.message().find(get_device_info(devices.front(), device_info::name)), std::string::npos);
}

TEST(Program, AFailedBuildWithNoLogIsStillAFailure) {
    const test::FailCall fault("clBuildProgram", CL_BUILD_PROGRAM_FAILURE);
    const auto error = build_error_of([&] { build_program(from_source(add_source)); });
    EXPECT_EQ(error.logs().size(), 1U);
    EXPECT_NE(error.message().find("left no log"), std::string::npos);
}

TEST(Program, RefusedOptionsAreShown) {
    const test::FailCall fault("clBuildProgram", CL_INVALID_BUILD_OPTIONS);
    EXPECT_ERROR(build_program(from_source(add_source), {}, "-fly"), CL_INVALID_BUILD_OPTIONS, "'-fly'");
}

TEST(Program, ItsBinaryMakesTheSameProgram) {
    const auto original = from_source(add_source);
    build_program(original);
    auto binaries = get_program_info(original, program_info::binaries);
    const auto program = create_program_with_binary(rig::context(), rig::device(), binaries);
    build_program(program);
    EXPECT_TRUE(rig::adds(program));

    binaries.front().clear();
    EXPECT_ERROR(create_program_with_binary(rig::context(), rig::device(), binaries), CL_INVALID_VALUE,
                 "binary 0 is empty");
    EXPECT_ERROR(create_program_with_binary(rig::context(), rig::device(), {}), CL_INVALID_VALUE,
                 "0 binaries", "1 devices");
}

TEST(Program, CompilesWithHeadersAndLinks) {
    SKIP_BEFORE(1, 2);
    const auto header = from_source("float plus(float a, float b);\n");
    const auto library = from_source("float plus(float a, float b) { return a + b; }");
    const auto user = from_source(
        "#include \"plus.h\"\n"
        "kernel void add(global float* v, float x) { v[get_global_id(0)] = plus(v[get_global_id(0)], x); }");
    compile_program(library);
    compile_program(user, rig::device(), "", {{"plus.h", header}});
    EXPECT_EQ(get_program_build_info(user, rig::device(), build_info::binary_type),
              BinaryType::compiled_object);
    const auto linked = link_program(rig::context(), {}, "", {user, library});
    EXPECT_EQ(get_program_info(linked, program_info::kernel_names), std::vector<std::string>{"add"});
    EXPECT_TRUE(rig::adds(linked));
}

TEST(Program, AFailedCompileOrLinkIsABuildError) {
    SKIP_BEFORE(1, 2);
    const auto broken = from_source("kernel void f() { misspelt = 1; }");
    EXPECT_NE(build_error_of([&] { compile_program(broken); }).message().find("misspelt"), std::string::npos);
    const test::FailCall fault("clLinkProgram", CL_LINK_PROGRAM_FAILURE);
    EXPECT_EQ(build_error_of([&] { link_program(rig::context(), {}, "", broken); }).logs().at(0).device,
              rig::device());
    EXPECT_ERROR(link_program(rig::context(), {}, "", {}), CL_INVALID_VALUE, "no program");
}

TEST(Program, RunsSpirV) {
    SKIP_WITHOUT(il);
    const auto module = test::spirv_module();
    SKIP_UNLESS(!module.empty(), "a SPIR-V compiler");
    const auto program = create_program_with_il(rig::context(), module);
    EXPECT_EQ(get_program_info(program, program_info::il), module);
    build_program(program);
    EXPECT_TRUE(rig::adds(program));
    EXPECT_ERROR(create_program_with_il(rig::context(), {}), CL_INVALID_VALUE, "empty");
}

TEST(Program, TakesSpecializationConstants) {
    SKIP_WITHOUT(il);
    SKIP_BEFORE(2, 2);
    // OpenCL C cannot declare such a constant, so this module is written out: `kernel void f(global uint* p)`
    // stores the constant with id 7, which is 1 by default.
    const std::vector<std::uint32_t> module{
        // clang-format off
        0x07230203, 0x00010000, 0, 9, 0,  // The header; ids are below 9.
        0x00020011, 4, 0x00020011, 6,     // OpCapability Addresses, Kernel
        0x0003000E, 2, 2,                 // OpMemoryModel Physical64 OpenCL
        0x0004000F, 6, 6, 'f',            // OpEntryPoint Kernel %6 "f"
        0x00040047, 5, 1, 7,              // OpDecorate %5 SpecId 7
        0x00020013, 1,                    // %1 = OpTypeVoid
        0x00040015, 2, 32, 0,             // %2 = OpTypeInt 32 0
        0x00040020, 3, 5, 2,              // %3 = OpTypePointer CrossWorkgroup %2
        0x00040021, 4, 1, 3,              // %4 = OpTypeFunction %1 %3
        0x00040032, 2, 5, 1,              // %5 = OpSpecConstant %2 1
        0x00050036, 1, 6, 0, 4,           // %6 = OpFunction %1 None %4
        0x00030037, 3, 7,                 // %7 = OpFunctionParameter %3
        0x000200F8, 8,                    // %8 = OpLabel
        0x0003003E, 7, 5,                 // OpStore %7 %5
        0x000100FD, 0x00010038,           // OpReturn, OpFunctionEnd
        // clang-format on
    };
    const auto program = create_program_with_il(rig::context(), module);
    set_program_specialization_constant(program, 7, 42U);
    EXPECT_ERROR(set_program_specialization_constant(program, 8, true), CL_INVALID_SPEC_ID,
                 "constant 8 of 1 bytes");
    build_program(program);
    const auto out = rig::upload<cl_uint>({0});
    const auto kernel = create_kernel(program, "f");
    set_kernel_arg(kernel, 0, out);
    enqueue_kernel(rig::queue(), kernel, {}, 1);
    EXPECT_EQ(rig::download(out).front(), 42U);
}

TEST(Program, HoldsBuiltInKernels) {
    SKIP_BEFORE(1, 2);
    const auto names = get_device_info(rig::device(), device_info::built_in_kernels);
    SKIP_UNLESS(!names.empty(), "built-in kernels");
    const auto program = create_program_with_built_in_kernels(rig::context(), rig::device(), names.front());
    EXPECT_EQ(get_program_info(program, program_info::context), rig::context());
}

TEST(Program, NamesABuiltInKernelThatTheDeviceLacks) {
    SKIP_BEFORE(1, 2);
    SKIP_UNLESS(!get_device_info(rig::device(), device_info::built_in_kernels).empty(), "built-in kernels");
    SKIP_ON_DEFECT("unknown_built_in_leaks");
    EXPECT_ERROR(create_program_with_built_in_kernels(rig::context(), rig::device(), "nothing"),
                 CL_INVALID_VALUE, "'nothing'");
}

TEST(Program, ItsReleaseCallbackRunsOrIsRefused) {
    SKIP_BEFORE(2, 2);
    std::atomic<int> calls = 0;
    auto program = from_source(add_source);
    try {
        set_program_release_callback(program, [&] { ++calls; });
    } catch (const Error& error) {
        // OpenCL 3.0 lets a driver refuse, with this status.
        EXPECT_EQ(error.status(), CL_INVALID_OPERATION);
        return;
    }
    program = {};
    EXPECT_TRUE(rig::reaches(calls, 1));
}

}  // namespace oclpp::core::program_test
