// What memory falls back to on OpenCL 1.1 and 1.2. The test driver fails a test that makes a newer call.
#include "image_support.hpp"

namespace oclpp::test::old_versions_test {

/// The parameter is the minor version.
class OldVersion : public testing::TestWithParam<int> {
protected:
    const PoseVersion pose{1, GetParam()};
    const Queue old = Queue::builder().build();
    const bool is_oldest = old.context().platform().version() < Version{1, 2};
};
INSTANTIATE_TEST_SUITE_P(OneDot, OldVersion, testing::Values(1, 2), testing::PrintToStringParamName());

TEST_P(OldVersion, FillsBuffers) {
    const CallLog log;
    const auto buffer = Buffer<int>::builder().queue(old).len(100'000).fill_val(1).build();
    buffer.fill(2).offset(1).len(99'998).enq();
    buffer.fill(3).rect({.region = {1, 2}, .dst = {.shape = {3, 2}, .origin = {2, 0}}}).enq();
    Ints expected(100'000, 2);
    expected.front() = expected.back() = 1;
    expected[2] = expected[5] = 3;
    EXPECT_EQ(buffer.to_vector(), expected);
    EXPECT_EQ(log.count("clEnqueueFillBuffer"), is_oldest ? 0U : 3U);
}

TEST_P(OldVersion, MigratesMapsAndDoesNothing) {
    const auto buffer = holding(counting(2), old);
    Event migrated, nothing;
    buffer.cmd().migrate().enew(migrated).enq();
    buffer.fill(0).len(0).ewait(migrated).enew(nothing).enq();
    nothing.wait_for();
    const CallLog log;
    buffer.map().write_invalidate().offset(1).enq()[0] = 8;
    EXPECT_EQ(last_flags<MapFlags>(log, "clEnqueueMapBuffer", 3),
              is_oldest ? MapFlags::write : MapFlags::write_invalidate);
    EXPECT_EQ(buffer.to_vector(), (Ints{0, 8}));
}

TEST_P(OldVersion, EnforcesTheHostsAccess) {
    const auto buffer = Buffer<int>::builder().queue(old).len(4).flags(MemFlags::host_no_access).build();
    EXPECT_EQ(has(buffer.info(mem_info::flags), MemFlags::host_no_access), !is_oldest);
    EXPECT_ERROR(buffer.create_sub_buffer(0, 2).to_vector(), CL_INVALID_OPERATION, "host_no_access");
}

TEST_P(OldVersion, MakesAndFillsImages) {
    SKIP_UNLESS(old.device().supports_images(), "images");
    Random random;
    for (const Dims& dims : {Dims(5, 4), Dims(5, 4, 3)}) {
        const Dims padded = dims.with(0, 6);
        const Pixels host = random.values<Uchar4>(padded.len());
        const auto image = pixels(dims, old).row_pitch_bytes(24).copy_host_slice(host).build();
        Pixels model(dims.len());
        move_box(host, model, {dims, {padded}, {dims}});
        for (int round = 0; round < 5; ++round) {
            const Dims region = random.region_in(dims), origin = random.origin_in(dims, region);
            image.fill(Uint4(round, 1, 2, 3)).origin(origin).region(region).enq();
            move_box(Pixels(region.len(), Uchar4(round, 1, 2, 3)), model, {region, {region}, {dims, origin}});
            ASSERT_EQ(image.to_vector(), model) << region << " at " << origin;
        }
    }
}

TEST_P(OldVersion, NamesWhatHasNoOlderForm) {
    const std::string& name = old.device().name();
    EXPECT_ERROR(Svm<int>::builder().queue(old).len(1).build(), CL_INVALID_OPERATION, name, "SVM");
    EXPECT_EQ(old.context().svm_capabilities(), SvmCapabilities::none);
    EXPECT_ERROR(Pipe<int>::builder().queue(old).max_packets(4).build(), CL_INVALID_OPERATION, name, "pipe");
    EXPECT_ERROR(DeviceQueue::builder().context(old.context()).size_bytes(64).build(), CL_INVALID_OPERATION,
                 name, "on-device queues");
    EXPECT_ERROR(Queue::builder().context(old.context()).property(0x1096, 1).build(), CL_INVALID_OPERATION,
                 name, "2.0");
    if (is_oldest && old.device().supports_images()) {
        EXPECT_ERROR(pixels(4, old).build(), CL_INVALID_OPERATION, name, "image1d");
    }
}

}  // namespace oclpp::test::old_versions_test
