// Samplers, by what a kernel reads through them.
#include "image_support.hpp"

namespace oclpp::test::sampler_test {

using Samplers = ImageTest;

SamplerBuilder sampler() { return Sampler::builder().context(context()); }

/// Reads a row of the four values 10, 20, 30 and 40 at `x`.
float sample(const SamplerBuilder& builder, float x) {
    const Program& program = per_suite([] {
        return Program::builder()
            .src(
                R"(kernel void look(read_only image2d_t image, sampler_t sampler, float x, global float* out) {
                        *out = read_imagef(image, sampler, (float2)(x, 0.5f)).x;
                    })")
            .build(context());
    });
    const std::vector row{Float4(10), Float4(20), Float4(30), Float4(40)};
    const auto image = Image<Float4>::builder().queue(queue()).dims(4, 1).copy_host_slice(row).build();
    const auto out = holding(std::vector{-1.0F});
    Kernel::builder()
        .program(program)
        .name("look")
        .queue(queue())
        .global_work_size(1)
        .args(image, builder.build(), x, out)
        .build()
        .enq();
    return out.to_vector()[0];
}

TEST_F(Samplers, ApplyEachSetting) {
    EXPECT_EQ(sample(sampler(), 1.9F), 20);
    EXPECT_EQ(sample(sampler(), 9.0F), 40);
    EXPECT_EQ(sample(sampler().addressing_mode(AddressingMode::clamp), 9.0F), 0);
    EXPECT_NEAR(sample(sampler().filter_mode(FilterMode::linear), 2.0F), 25, 0.1);
    EXPECT_EQ(sample(sampler().normalized_coords(true), 0.6F), 30);
    EXPECT_EQ(sample(sampler().normalized_coords(true).addressing_mode(AddressingMode::repeat), 1.3F), 20);
}

TEST_F(Samplers, GoToTheCoreTierAndBack) {
    const Sampler made = sampler().normalized_coords(true).filter_mode(FilterMode::linear).build();
    EXPECT_EQ(printed(made), "Sampler (normalized, clamp_to_edge, linear)");
    EXPECT_EQ(Sampler(made.as_core()), made);
    EXPECT_EQ(Sampler::retain(made.raw()).context(), context());
    EXPECT_EQ(Sampler::adopt(made.as_core().detach()), made);
    EXPECT_NE(sampler().build(), made);
}

TEST(SamplerMistakes, AreNamed) {
    EXPECT_ERROR(Sampler::builder().build(), CL_INVALID_CONTEXT, "context(…)");
    EXPECT_ERROR(sampler().addressing_mode(AddressingMode::repeat).build(), CL_INVALID_VALUE,
                 "normalized_coords");
    EXPECT_EQ(printed(Sampler()), "empty Sampler");
    EXPECT_ERROR(Sampler().context(), CL_INVALID_VALUE, "empty Sampler");
}

}  // namespace oclpp::test::sampler_test
