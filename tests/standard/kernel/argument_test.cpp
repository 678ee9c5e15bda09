// Arguments against parameters of built-in types, on real drivers.
#include <complex>

#include "kernel_support.hpp"

namespace oclpp::test::argument_test {

const ProQue& pq() {
    return per_suite([] {
        return ProQue::builder()
            .dims(1)
            .src(R"(
            kernel void scale(global float* data, float factor, int count, uint mask) {}
            kernel void widen(global long* out, char a, ushort b, long c) { out[0] = a; out[1] = b; out[2] = c; }
            kernel void lanes(global float4* fours, constant float3* threes, global void* any, local int* tile,
                              float2 pair) {}
            kernel void is_null(global int* out, global int* maybe) { out[0] = maybe == 0 ? 1 : 2; })")
            .build();
    });
}

Kernel unbound(const char* name) { return pq().kernel_builder(name).build(); }

TEST(Arguments, AScalarOfAnotherTypeIsRefusedWithBothTypes) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Kernel scale = unbound("scale");
    EXPECT_ERROR(scale.set_arg(1, 0.5), CL_INVALID_ARG_VALUE,
                 "kernel 'scale': argument 1 'factor' is float, but was given double (CL_INVALID_ARG_VALUE)");
    EXPECT_ERROR(scale.cmd().arg("factor", 1), CL_INVALID_ARG_VALUE,
                 "1 'factor' is float, but was given int");
    EXPECT_ERROR(pq().kernel_builder("scale").args(unset, unset, 1.0f).build(), CL_INVALID_ARG_VALUE,
                 "2 'count' is int, but was given float");
    EXPECT_ERROR(scale.clone().set_arg(1, 0.5), CL_INVALID_ARG_VALUE, "is float");
}

TEST(Arguments, TheWrongKindIsRefused) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Kernel scale = unbound("scale"), lanes = unbound("lanes");
    EXPECT_ERROR(scale.set_arg(0, std::uint64_t{8}), CL_INVALID_ARG_VALUE,
                 "0 'data' is global float*, but was given ulong");
    EXPECT_ERROR(scale.set_arg(1, zeroed<float>(pq())), CL_INVALID_ARG_VALUE,
                 "is float, but was given a buffer of float");
    EXPECT_ERROR(scale.set_arg(2, nullptr), CL_INVALID_ARG_VALUE, "is int, but was given nullptr");
    EXPECT_ERROR(scale.set_arg(0, local<float>(2)), CL_INVALID_ARG_VALUE, "global float*",
                 "local memory of float");
    EXPECT_ERROR(lanes.set_arg("tile", zeroed<int>(pq())), CL_INVALID_ARG_VALUE, "local int*",
                 "local<T>(len)");
    EXPECT_ERROR(lanes.set_arg("tile", nullptr), CL_INVALID_ARG_VALUE, "local int*", "nullptr");
    EXPECT_ERROR(lanes.set_arg("tile", local<float>(2)), CL_INVALID_ARG_VALUE, "local int*", "of float");
}

TEST(Arguments, AnIntegerConvertsToAParameterThatHoldsIt) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const auto out = zeroed<std::int64_t>(pq(), 3);
    const Kernel widen =
        pq().kernel_builder("widen").args(out, -128, std::size_t{65535}, std::int8_t{-2}).build();
    widen.enq();
    EXPECT_EQ(out.to_vector(), (std::vector<std::int64_t>{-128, 65535, -2}));
    widen.cmd().arg("a", 127U).arg("c", 4'000'000'000U).enq();
    EXPECT_EQ(out.to_vector(), (std::vector<std::int64_t>{127, 65535, 4'000'000'000}));
}

TEST(Arguments, AnIntegerOutOfRangeIsShown) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Kernel scale = unbound("scale");
    EXPECT_ERROR(scale.set_arg("mask", std::size_t{1} << 40), CL_INVALID_ARG_VALUE,
                 "3 'mask' is uint, but was given 1099511627776", "0 to 4294967295");
    EXPECT_ERROR(scale.set_arg("mask", -1), CL_INVALID_ARG_VALUE, "is uint, but was given -1");
}

TEST(Arguments, BuffersFitByElementType) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const Kernel lanes = unbound("lanes");
    const auto floats = zeroed<float>(pq(), 16);
    EXPECT_NO_THROW(lanes.set_arg("fours", floats));
    EXPECT_NO_THROW(lanes.set_arg("fours", floats.reinterpret<cl_float4>()));
    EXPECT_NO_THROW(lanes.set_arg("threes", floats.reinterpret<Float3>()));
    EXPECT_NO_THROW(lanes.set_arg("threes", floats.reinterpret<cl_float3>()));
    EXPECT_NO_THROW(lanes.set_arg("any", floats.reinterpret<Int2>()));
    EXPECT_NO_THROW(lanes.set_arg("pair", std::complex<float>(1, 2)));
    EXPECT_ERROR(lanes.set_arg("threes", floats), CL_INVALID_ARG_VALUE, "constant float3*",
                 "a buffer of float");
    EXPECT_ERROR(lanes.set_arg("fours", floats.reinterpret<int>()), CL_INVALID_ARG_VALUE, "float4*",
                 "of int");
    EXPECT_ERROR(lanes.set_arg("fours", floats.reinterpret<Float3>()), CL_INVALID_ARG_VALUE, "of float3");
    EXPECT_ERROR(lanes.set_arg("pair", 1.0), CL_INVALID_ARG_VALUE, "is float2, but was given double");

    struct Xyz {
        float x, y, z;
    };
    EXPECT_ERROR(lanes.set_arg("threes", zeroed<Xyz>(pq())), CL_INVALID_ARG_VALUE, "float3 takes 16 bytes",
                 "structs of 12 bytes");
}

TEST(Arguments, HalfIsStorageOnEveryDevice) {
    SKIP_ON_DEFECT("vload_half_aborts");
    const Program program = Program::builder()
                                .src(
                                    "kernel void halves(global const half* in, global float* out) { out[0] = "
                                    "vload_half(1, in); }")
                                .build(pq().context());
    const auto in = Buffer<Half>::builder()
                        .queue(pq().queue())
                        .copy_host_slice(std::vector{Half(0.5f), Half(-2.25f)})
                        .build();
    const auto out = zeroed<float>(pq(), 1);
    const Kernel halves = pq().kernel_builder("halves").program(program).args(in, out).build();
    halves.enq();
    EXPECT_EQ(out.to_vector(), std::vector{-2.25f});
    EXPECT_NO_THROW(halves.set_arg(0, in.reinterpret<cl_half>()));
}

TEST(Arguments, NullAndAnEmptyBufferAreNullPointers) {
    const auto out = zeroed<int>(pq(), 1);
    const Kernel is_null = pq().kernel_builder("is_null").arg(out).build();
    const auto answer = [&](const KernelArg& maybe) {
        is_null.cmd().arg(1, maybe).enq();
        return out.to_vector()[0];
    };
    EXPECT_EQ(answer(nullptr), 1);
    EXPECT_EQ(answer(zeroed<int>(pq())), 2);
    EXPECT_EQ(answer(zeroed<int>(pq(), 0)), 1);
}

TEST(Arguments, SvmFitsLikeABuffer) {
    SKIP_UNLESS(pq().device().supports_svm(), "SVM");
    const Kernel scale = unbound("scale");
    EXPECT_NO_THROW(scale.set_arg(0, Svm<float>::builder().queue(pq().queue()).len(4).build()));
    EXPECT_ERROR(scale.set_arg(0, Svm<int>::builder().queue(pq().queue()).len(4).build()),
                 CL_INVALID_ARG_VALUE, "global float*, but was given SVM of int");
}

TEST(Arguments, OneParameterTakesSvmAndBuffersInTurn) {
    SKIP_UNLESS(pq().device().supports_svm(), "SVM");
    const Kernel is_null = pq().kernel_builder("is_null").args(unset, nullptr).build();
    for (int round = 0; round < 2; ++round) {
        const auto buffer = zeroed<int>(pq(), 1);
        is_null.cmd().args(buffer).enq();
        EXPECT_EQ(buffer.to_vector(), std::vector{1});
        const auto shared = Svm<int>::builder().queue(pq().queue()).len(1).fill_val(0).build();
        is_null.cmd().args(shared).enq();
        EXPECT_EQ(shared.to_vector(), std::vector{1});
    }
}

TEST(Arguments, ALabelHidesAName) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    const auto out = zeroed<std::int64_t>(pq(), 3);
    const Kernel widen = pq().kernel_builder("widen").arg(out).arg_named("b", 1).args(2, 3).build();
    widen.cmd().arg("b", 9).enq();
    EXPECT_EQ(out.to_vector(), (std::vector<std::int64_t>{9, 2, 3}));
    EXPECT_ERROR(widen.set_arg("d", 1), CL_INVALID_ARG_INDEX, "0 'out', 1 'a' (labelled 'b'), 2 'b', 3 'c'");
}

TEST(Arguments, ChecksCanBeTurnedOff) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    EXPECT_TRUE(unbound("scale").checks_args());
    const Kernel scale = pq().kernel_builder("scale").check_args(false).args(zeroed<int>(pq()), 1).build();
    EXPECT_FALSE(scale.checks_args());
    EXPECT_FALSE(scale.clone().checks_args());
    EXPECT_NO_THROW(scale.set_arg("mask", -1));
}

TEST(Arguments, ImagesFitByTypeAndAccess) {
    SKIP_WITHOUT_ARGUMENT_INFO();
    SKIP_UNLESS(pq().device().supports_images(), "images");
    const Program program =
        Program::builder()
            .src("kernel void copy(read_only image2d_t in, write_only image2d_t out, sampler_t how) {}")
            .build(pq().context());
    EXPECT_EQ(to_string(program.signature("copy")),
              "copy(read_only image2d_t in, write_only image2d_t out, sampler_t how)");
    const Kernel copy = Kernel::builder().program(program).name("copy").build();
    const auto image = [](const Dims& dims, MemFlags flags) {
        return pq().image_builder<float>().dims(dims).flags(flags).build();
    };
    const auto readable = image({2, 2}, MemFlags::read_only), writable = image({2, 2}, MemFlags::write_only);
    const Sampler sampler = Sampler::builder().context(pq().context()).build();
    EXPECT_NO_THROW(
        copy.cmd().args(readable, writable, sampler).queue(pq().queue()).global_work_size(1).enq());
    pq().finish();
    EXPECT_ERROR(copy.set_arg("in", writable), CL_INVALID_ARG_VALUE, "read_only image2d_t",
                 "MemFlags::write_only");
    EXPECT_ERROR(copy.set_arg("out", readable), CL_INVALID_ARG_VALUE, "write_only image2d_t",
                 "MemFlags::read_only");
    EXPECT_ERROR(copy.set_arg("in", image({2, 2, 2}, {})), CL_INVALID_ARG_VALUE,
                 "image2d_t, but was given an image3d_t");
    EXPECT_ERROR(copy.set_arg("in", zeroed<float>(pq())), CL_INVALID_ARG_VALUE, "image2d_t", "a buffer");
    EXPECT_ERROR(copy.set_arg("in", nullptr), CL_INVALID_ARG_VALUE, "image2d_t", "nullptr");
    EXPECT_ERROR(copy.set_arg("how", 0UL), CL_INVALID_ARG_VALUE, "sampler_t, but was given ulong");
    EXPECT_ERROR(unbound("scale").set_arg(0, readable), CL_INVALID_ARG_VALUE,
                 "float*, but was given an image2d_t");
    EXPECT_ERROR(unbound("widen").set_arg(3, sampler), CL_INVALID_ARG_VALUE, "long, but was given a sampler");
}

Kernel kernel_of_opencl_2(const char* source) {
    const Program program = Program::builder().src(source).option("-cl-std=CL2.0").build(pq().context());
    return Kernel::list(program).at(0);
}

TEST(Arguments, PipesFitByPacketType) {
    SKIP_UNLESS(pq().device().supports(Feature::pipes), "pipes");
    const Kernel drain = kernel_of_opencl_2(
        "typedef float real; kernel void drain(read_only pipe int in, write_only pipe real out) {}");
    const auto ints = Pipe<int>::builder().queue(pq().queue()).max_packets(4).build();
    EXPECT_NO_THROW(drain.set_arg("in", ints));
    EXPECT_ERROR(drain.set_arg("out", ints), CL_INVALID_ARG_VALUE, "write_only pipe", "float",
                 "a pipe of int");
    EXPECT_ERROR(drain.set_arg("in", zeroed<int>(pq())), CL_INVALID_ARG_VALUE, "read_only pipe int",
                 "a buffer");
}

TEST(Arguments, ADeviceQueueFitsAQueueParameter) {
    SKIP_UNLESS(pq().device().supports(Feature::device_queues), "queues on the device");
    const Kernel spawn = kernel_of_opencl_2("kernel void spawn(queue_t children, ulong count) {}");
    const DeviceQueue on_device = DeviceQueue::builder().context(pq().context()).build();
    EXPECT_NO_THROW(spawn.set_arg("children", on_device));
    EXPECT_ERROR(spawn.set_arg("count", on_device), CL_INVALID_ARG_VALUE, "ulong, but was given a queue");
    EXPECT_ERROR(spawn.set_arg("children", 1UL), CL_INVALID_ARG_VALUE, "queue_t, but was given ulong");
}

}  // namespace oclpp::test::argument_test
