// Typedefs, enums and structs, which the device's compiler resolves; and Layout.
#include "kernel_support.hpp"

namespace oclpp::test::user_type_test {

constexpr const char* source = R"(
    typedef float real;
    typedef uint uint32_t;
    typedef signed char tiny;
    typedef float4 quad;
    typedef global const real* input;
    typedef float row[4];
    typedef enum { slow, fast } Mode;
    struct point { float x, y; };
    typedef struct { float3 position; float mass; int id; } Particle;
    kernel void advance(global real* out, real dt, tiny bias, Mode mode, struct point origin) {
        out[0] = dt + bias + mode + origin.y;
    }
    kernel void data(global struct point* points, global uint32_t* counts, global Particle* particles,
                     global quad* quads, input in, global row* rows, global Mode* modes) {}
    kernel void plain(global float* data, global void* anything) {}
    #define real this_must_not_reach_the_probe)";

struct Point {
    float x, y;
};
struct Particle {
    Float3 position;
    float mass;
    int id;
};
struct PackedParticle {
    float position[3];
    float mass;
    int id;
};
enum class Mode : std::int32_t { slow, fast };

const ProQue& pq() {
    return per_suite([] { return ProQue::builder().dims(1).src(source).build(); });
}

Kernel kernel_of(const Program& program, const char* name) {
    return Kernel::builder().program(program).name(name).build();
}

void expect_real_is_float(const Program& program) {
    EXPECT_ERROR(kernel_of(program, "advance").set_arg("dt", 0.5), CL_INVALID_ARG_VALUE,
                 "kernel 'advance': argument 1 'dt' is real, where real is float, but was given double");
}

TEST(UserTypes, ValuesAreCheckedAndConvertedThroughTypedefs) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    expect_real_is_float(pq().program());
    const auto out = zeroed<float>(pq(), 1);
    const Kernel advance =
        pq().kernel_builder("advance").args(out, 0.5f, -4, Mode::fast, Point{0, 100}).build();
    advance.enq();
    EXPECT_EQ(out.to_vector(), std::vector{97.5f});
    EXPECT_ERROR(advance.set_arg("dt", 1), CL_INVALID_ARG_VALUE, "real is float", "given int");
    EXPECT_ERROR(advance.set_arg("bias", 128), CL_INVALID_ARG_VALUE, "tiny is char", "128", "-128 to 127");
    EXPECT_ERROR(advance.set_arg("mode", 1.0f), CL_INVALID_ARG_VALUE, "Mode is an enum of 4 bytes", "float");
    EXPECT_ERROR(advance.set_arg("origin", 1.0), CL_INVALID_ARG_VALUE, "a struct of 8 bytes", "double");
    EXPECT_ERROR(advance.set_arg("origin", PackedParticle{}), CL_INVALID_ARG_VALUE, "struct of 8 bytes",
                 "struct of 20 bytes");
}

TEST(UserTypes, BuffersAreCheckedThroughTypedefs) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const auto floats = zeroed<float>(pq());
    const auto ints = zeroed<int>(pq());
    const Kernel data = pq().kernel_builder("data")
                            .args(zeroed<Point>(pq()), zeroed<std::uint32_t>(pq()), zeroed<Particle>(pq()),
                                  floats, floats, floats, zeroed<Mode>(pq()))
                            .build();
    EXPECT_ERROR(data.set_arg("points", ints), CL_INVALID_ARG_VALUE, "struct point is a struct of 8 bytes",
                 "of int");
    EXPECT_ERROR(data.set_arg("counts", ints), CL_INVALID_ARG_VALUE, "uint32_t is uint", "of int");
    EXPECT_ERROR(data.set_arg("quads", ints), CL_INVALID_ARG_VALUE, "quad is float4", "of int");
    EXPECT_ERROR(data.set_arg("in", ints), CL_INVALID_ARG_VALUE, "float", "of int");
    EXPECT_ERROR(data.set_arg("in", 1UL), CL_INVALID_ARG_VALUE, "global const", "given ulong");
    EXPECT_ERROR(data.set_arg("particles", zeroed<PackedParticle>(pq())), CL_INVALID_ARG_VALUE,
                 "Particle is a struct of 32 bytes", "structs of 20 bytes");
}

TEST(UserTypes, MemoryThatIsUsedInPlaceMustBeAlignedForThePointer) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    // Commands and the driver may outlive the test's stack.
    alignas(Float4) static std::array<float, 1028> host;
    const auto in_place = [](std::size_t offset) {
        return Buffer<float>::builder()
            .queue(pq().queue())
            .use_host_slice(std::span(host).subspan(offset, 1024))
            .build();
    };
    const Kernel kernel = kernel_of(pq().program(), "data");
    kernel.set_arg("quads", in_place(4));
    const auto shifted = in_place(1);
    kernel.set_arg("in", shifted);
    EXPECT_ERROR(kernel.set_arg("quads", shifted), CL_INVALID_ARG_VALUE, "3 'quads' points to float4",
                 "not aligned to 16 bytes");
    EXPECT_ERROR(kernel.set_arg("quads", shifted.reinterpret<Float4>()), CL_INVALID_ARG_VALUE, "not aligned");
    EXPECT_ERROR(kernel.set_arg("quads", shifted.create_sub_buffer(0, 4)), CL_INVALID_ARG_VALUE,
                 "not aligned");
}

TEST(UserTypes, TheCompilerIsAskedOnceAndOnlyWhenNeeded) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Context context = pq().context();
    const ColdCache cache;
    {
        const Program program = Program::builder().src(source).build(context);
        const CallLog log;
        kernel_of(program, "plain");
        EXPECT_EQ(program.signature("advance").parameters[1].type_name, "real");
        EXPECT_EQ(log.count("clBuildProgram"), 0U);
        expect_real_is_float(program);
        kernel_of(program, "data");
        EXPECT_EQ(log.count("clBuildProgram"), 1U);
    }
    const CallLog log;
    expect_real_is_float(Program::builder().src(source).build(context));
    EXPECT_EQ(log.count("clCreateProgramWithSource"), 0U);
    EXPECT_EQ(log.count("clEnqueue*"), 0U);
}

TEST(UserTypes, ASavedBinaryCarriesTheAnswers) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const auto binaries = Program::builder().src(source).build(pq().context()).binaries();
    const Program loaded = Program::builder().binaries(binaries).build(pq().context());
    expect_real_is_float(loaded);
    EXPECT_ERROR(Layout<Point>("point").field("y", &Point::x).check(loaded), CL_INVALID_OPERATION,
                 "not built from source");
}

TEST(UserTypes, AKernelTellsWhetherItsTypesCouldBeResolved) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    EXPECT_TRUE(kernel_of(pq().program(), "data").checks_args());

    const core::Program foreign = core::create_program_with_source(pq().context().as_core(), source);
    core::build_program(foreign, {}, "-cl-kernel-arg-info");
    EXPECT_FALSE(kernel_of(Program(foreign), "data").checks_args());
    EXPECT_TRUE(kernel_of(Program(foreign), "plain").checks_args());
}

TEST(UserTypes, AskingDoesNotWaitForTheUsersQueue) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Program program = Program::builder().src(source).build(pq().context());
    const auto floats = zeroed<float>(pq());
    const ColdCache cache;
    const Event gate = Event::user(pq().context());
    floats.fill(1.0f).ewait(gate).enq();
    expect_real_is_float(program);
    gate.set_complete();
    pq().finish();
}

TEST(UserTypes, WhenTheProbeCannotBeBuiltArgumentsPass) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Program program = Program::builder().src(source).build(pq().context());
    const ColdCache cache;
    const FailCall fault("clBuildProgram", CL_COMPILER_NOT_AVAILABLE, 1, 100);
    const Kernel advance = kernel_of(program, "advance");
    EXPECT_TRUE(fault.fired());
    EXPECT_NO_THROW(advance.set_arg("dt", 1));
    EXPECT_ERROR(advance.set_arg("out", 1), CL_INVALID_ARG_VALUE, "global real*");
}

TEST(UserTypes, MacrosWithTheNamesOfTypesDoNotMisleadTheProbe) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Program program = Program::builder()
                                .define("uint8", "uchar")
                                .define("int16", "short")
                                .define("half", "float")
                                .src(
                                    "typedef uint8 pixel; typedef int16 depth; typedef half real;"
                                    "kernel void advance(pixel x, real dt, global depth* z) {}")
                                .build(pq().context());
    const Kernel kernel = kernel_of(program, "advance");
    kernel.set_arg("x", cl_uchar{1});
    kernel.set_arg("dt", 0.5F);
    kernel.set_arg("z", zeroed<cl_short>(pq()));
    expect_real_is_float(program);
}

TEST(UserTypes, AnOpaqueStructCostsTheOtherTypesNothing) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Program program = Program::builder()
                                .option("-Werror")
                                .src(
                                    "typedef float real; struct Opaque; kernel void advance(global struct "
                                    "Opaque* any, real dt) {}")
                                .build(pq().context());
    expect_real_is_float(program);
    EXPECT_NO_THROW(kernel_of(program, "advance").set_arg("any", zeroed<int>(pq())));
}

TEST(UserTypes, ATypedefMayHideASamplerOrAnImage) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    SKIP_UNLESS(pq().device().supports_images(), "images");
    const Program program = Program::builder()
                                .src(
                                    "typedef sampler_t how_t; typedef image2d_t picture; kernel void "
                                    "look(picture in, how_t how) {}")
                                .build(pq().context());
    const Kernel look = kernel_of(program, "look");
    EXPECT_NO_THROW(look.set_arg("in", pq().image_builder<float>().dims(2, 2).build()));
    EXPECT_NO_THROW(look.set_arg("how", Sampler::builder().context(pq().context()).build()));
    EXPECT_ERROR(look.set_arg("in", pq().image_builder<float>().dims(2, 2, 2).build()), CL_INVALID_ARG_VALUE,
                 "image2d_t", "an image3d_t");
    EXPECT_ERROR(look.set_arg("in", zeroed<float>(pq())), CL_INVALID_ARG_VALUE, "image2d_t", "a buffer");
    EXPECT_ERROR(look.set_arg("how", 1UL), CL_INVALID_ARG_VALUE, "sampler_t", "ulong");
}

template <class T>
Layout<T> particle_layout() {
    return Layout<T>("Particle").field("position", &T::position).field("mass", &T::mass).field("id", &T::id);
}

TEST(UserTypes, LayoutNamesEachFieldThatDiffers) {
    EXPECT_NO_THROW(particle_layout<Particle>().check(pq().program()));
    EXPECT_ERROR(particle_layout<PackedParticle>().check(pq().program()), CL_INVALID_ARG_VALUE,
                 "layout of 'Particle'", "field 'position' takes 12 bytes on the host, but 16",
                 "field 'mass' is at offset 12 on the host, but at 16", "takes 20 bytes on the host, but 32");
    struct Mistyped {
        Float3 position;
        float mass, id;
    };
    EXPECT_ERROR(particle_layout<Mistyped>().check(pq().program()), CL_INVALID_ARG_VALUE,
                 "field 'id' is float on the host, but int on the device");
}

TEST(UserTypes, LayoutFindsATagAndRefusesWhatIsNoName) {
    EXPECT_ERROR(Layout<Point>("point").field("y", &Point::x).check(pq().program()), CL_INVALID_ARG_VALUE,
                 "field 'y' is at offset 0 on the host, but at 4");
    EXPECT_ERROR(Layout<Point>("struct point").field("z", &Point::x).check(pq().program()), CL_INVALID_VALUE,
                 "cannot be checked", "'z'");
    EXPECT_ERROR(Layout<Point>("point").field("x); }", &Point::x).check(pq().program()), CL_INVALID_VALUE,
                 "'x); }' is not the name of a field");
    EXPECT_ERROR(Layout<Point>("point*").check(pq().program()), CL_INVALID_VALUE, "not the name of a struct");
}

}  // namespace oclpp::test::user_type_test
