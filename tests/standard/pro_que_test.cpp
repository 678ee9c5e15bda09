// ProQue: its builder, and the builders that it presets.
#include "standard/command_support.hpp"

namespace pro_que_test {

using namespace oclpp;

constexpr auto source =
    "kernel void number(global int* v) { v[get_global_id(1) * 4 + get_global_id(0)] += 7; }";

TEST(ProQueTest, ItPresetsItsQueueAndDims) {
    const auto pro_que = ProQue::builder().src(source).dims(4, 2).build();
    const auto buffer = pro_que.create_buffer<int>();
    pro_que.kernel_builder("number").arg(buffer).build().enq();
    EXPECT_EQ(buffer.to_vector(), std::vector(8, 7));
    EXPECT_EQ(pro_que.buffer_builder<int>().build().len(), 8U);
    EXPECT_EQ(pro_que.buffer_builder<int>().copy_host_slice(std::vector{1, 2, 3}).build().len(), 3U);
    EXPECT_EQ(pro_que.max_work_group_size(), pro_que.device().max_work_group_size());

    ProQue(pro_que).set_dims(5);
    EXPECT_EQ(pro_que.create_buffer<float>().to_vector(), std::vector(5, 0.0f));
    pro_que.set_dims({});
    EXPECT_ERROR(pro_que.create_buffer<int>(), CL_INVALID_BUFFER_SIZE, "dims");
}

TEST(ProQueTest, ItCreatesBuffersOfAnyLengthOrFromHostData) {
    const auto pro_que = ProQue::builder().src(source).dims(4, 2).build();
    EXPECT_EQ(pro_que.create_buffer<int>(3).to_vector(), std::vector(3, 0));
    EXPECT_EQ(pro_que.create_buffer<int>(0).len(), 0U);
    EXPECT_ERROR(pro_que.create_buffer<int>(-1), CL_INVALID_VALUE, "negative");

    const std::vector host{1, 2, 3};
    EXPECT_EQ(pro_que.create_buffer(host).to_vector(), host);
    EXPECT_EQ(pro_que.create_buffer<int>(std::span(host).last(1)).to_vector(), std::vector{3});
    EXPECT_EQ(pro_que.create_buffer(std::vector<int>()).len(), 0U);
}

TEST(ProQueTest, ItsImagesHaveItsDims) {
    SKIP_ON_DEFECT("images_abort");
    const auto pro_que = ProQue::builder().src(source).dims({4, 2}).build();
    SKIP_UNLESS(pro_que.device().supports_images(), "images");
    EXPECT_EQ(pro_que.image_builder<float>().build().dims(), Dims(4, 2));
}

TEST(ProQueTest, TheBuilderTakesAContextADeviceAndProperties) {
    const Device last = Device::list().back();
    EXPECT_EQ(ProQue::builder().src(source).device(last).build().device(), last);
    EXPECT_EQ(ProQue::builder().src(source).platform(last.platform()).build().context().platform(),
              last.platform());

    const Context context(last);
    const auto pro_que =
        ProQue::builder().src(source).context(context).queue_properties(QueueProperties::profiling).build();
    EXPECT_EQ(pro_que.context(), context);
    EXPECT_EQ(pro_que.info(queue_info::properties), QueueProperties::profiling);
    EXPECT_ERROR(ProQue(pro_que.program(), Queue(Context(last))), CL_INVALID_CONTEXT, "one context");
    EXPECT_ERROR(ProQue().queue(), CL_INVALID_VALUE, "empty ProQue");
}

TEST(ProQueTest, TheBuilderTakesFilesAndAProgramsBuilder) {
    const test::ScratchFolder folder;
    const auto pro_que = ProQue::builder()
                             .program(Program::builder().define("NAME", "named"))
                             .src_file(folder.write("k.cl", "kernel void NAME(global int* v) { *v = 1; }"))
                             .build();
    EXPECT_EQ(pro_que.program().kernel_names(), std::vector<std::string>{"named"});
}

TEST(ProQueTest, AProgramsBuilderDoesNotDiscardASource) {
    EXPECT_ERROR(ProQue::builder().src(source).program(Program::builder().define("N")), CL_INVALID_VALUE,
                 "would replace the source", "call it first");
}

}  // namespace pro_que_test
