// Signatures from sources, the cache, binaries and IL, and life without them.
#include "kernel_support.hpp"

namespace oclpp::test::signature_test {

constexpr const char* source = R"(
    kernel void blend(global unsigned int* out, global const float4* restrict in, constant char* table,
                    local short* tile, const unsigned long count) { out[0] = count; })";

const Queue& queue() {
    return per_suite([] { return Queue::builder().build(); });
}

Program from_source() { return Program::builder().src(source).build(queue().context()); }

void expect_known(const Program& program) {
    EXPECT_EQ(
        to_string(program.signature("blend")),
        "blend(global uint* out, global const float4* in, constant char* table, local short* tile, ulong "
        "count)");
    EXPECT_ERROR(Kernel::list(program).at(0).set_arg("count", -1), CL_INVALID_ARG_VALUE,
                 "4 'count' is ulong");
}

void expect_launch_by_index(const Program& program) {
    const auto out = Buffer<unsigned>::builder().queue(queue()).len(1).build();
    const Kernel blend = Kernel::list(program).at(0);
    blend.cmd()
        .args(out, nullptr, nullptr, local<short>(1), std::uint64_t{7})
        .queue(queue())
        .global_work_size(1)
        .enq();
    EXPECT_EQ(out.to_vector(), std::vector{7U});
}

TEST(Signatures, TellWhatAKernelOnlyReads) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Program program = from_source();
    const Signature& signature = program.signature("blend");
    EXPECT_TRUE(signature.is_known());
    EXPECT_EQ(signature, Kernel::list(program).at(0).signature());
    EXPECT_EQ(signature.parameters.at(1), (Parameter{"in", "float4*", ParameterKind::pointer,
                                                     AddressQualifier::global, AccessQualifier::none, true}));
    std::string read_only;
    for (const Parameter& parameter : signature.parameters) read_only += parameter.is_read_only() ? 'r' : 'w';
    EXPECT_EQ(read_only, "wrrwr");
    EXPECT_ERROR(program.signature("max"), CL_INVALID_KERNEL_NAME, "'max'", "'blend'");
}

TEST(Signatures, AreTheSameFromTheCacheAndFromASavedBinary) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const ColdCache cache;
    expect_known(from_source());
    const CallLog log;
    const Program cached = from_source();
    ASSERT_TRUE(cached.from_cache());
    expect_known(cached);
    expect_known(Program::builder().binaries(cached.binaries()).build(queue().context()));
    EXPECT_EQ(log.count("clGetKernelArgInfo"), 0U);
}

TEST(Signatures, AreReadFromAnAdoptedProgram) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const core::Program handle = core::create_program_with_source(queue().context().as_core(), source);
    core::build_program(handle, queue().device(), "-cl-kernel-arg-info");
    expect_known(Program(handle));
}

TEST(Signatures, AreReadFromALinkedProgram) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Program object = Program::builder().src(source).compile(queue().context());
    const Program linked = Program::builder().link({object}).build(queue().context());
    expect_launch_by_index(linked);
    SKIP_ON_DEFECT("linking_loses_argument_info");
    expect_known(linked);
}

TEST(Signatures, WithoutArgumentInfoIndicesStillWork) {
    const ColdCache cache;
    const FailCall fault("clGetKernelArgInfo", CL_KERNEL_ARG_INFO_NOT_AVAILABLE, 1, 1000);
    const Program program = from_source();
    const Kernel blend = Kernel::list(program).at(0);
    EXPECT_FALSE(blend.checks_args());
    EXPECT_EQ(to_string(blend.signature()), "blend(?, ?, ?, ?, ?)");
    EXPECT_FALSE(blend.signature().parameters[1].is_read_only());
    EXPECT_ERROR(blend.set_arg("count", 1), CL_INVALID_ARG_INDEX, "no parameter names", "use an index");
    expect_launch_by_index(program);
}

TEST(Signatures, AForeignBinaryTakesIndices) {
    const auto binaries = from_source().info(program_info::binaries);
    expect_launch_by_index(Program::builder().binaries(binaries).build(queue().context()));
}

TEST(Signatures, AKernelMayShareABuiltInFunctionsName) {
    const Program program =
        Program::builder().src("kernel void step(global int* out) { out[0] = 5; }").build(queue().context());
    EXPECT_EQ(program.kernel_names(), std::vector<std::string>{"step"});
    EXPECT_EQ(program.signature("step").name, "step");
    const auto out = Buffer<int>::builder().queue(queue()).len(1).build();
    const Kernel step = Kernel::builder().program(program).name("step").queue(queue()).arg(out).build();
    EXPECT_EQ(step.name(), "step");
    step.clone().cmd().global_work_size(1).enq();
    EXPECT_EQ(out.to_vector(), std::vector{5});
}

TEST(Signatures, IlTakesIndices) {
    SKIP_UNLESS(queue().device().supports(Feature::il) && !spirv_module().empty(), "SPIR-V");
    const Program program = Program::builder().il(spirv_module()).build(queue().context());
    const auto data = Buffer<float>::builder().queue(queue()).len(2).fill_val(1.0f).build();
    Kernel::list(program).at(0).cmd().args(data, 2.0f).queue(queue()).global_work_size(2).enq();
    EXPECT_EQ(data.to_vector(), std::vector(2, 3.0f));
}

}  // namespace oclpp::test::signature_test
