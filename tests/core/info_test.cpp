// Info queries: that each key has the driver's type, and that values are decoded.
#include <algorithm>

#include "rig.hpp"

namespace oclpp::core::info_test {

/// The size that the driver gives a value of type T; 0 for a text or a list.
template <class T>
constexpr std::size_t wire_size() {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, Version>) {
        return sizeof(cl_uint);
    } else if constexpr (std::is_same_v<T, Dims>) {
        return 3 * sizeof(std::size_t);
    } else {
        return requires { typename T::value_type; } ? 0 : sizeof(T);
    }
}

template <class T>
void decode_as(const detail::InfoQuery& query) {
    detail::get_info<T>(query);
}

/// Asks `about`'s object for every key of its kind. Returns how many the driver answered.
int ask_every_key(detail::InfoQuery about) {
    int answered = 0;
    const auto ask = [&](InfoKind kind, const detail::InfoId& key, std::size_t size,
                         void (*decode)(const detail::InfoQuery&)) {
        if (kind != about.kind || platform_version(rig::platform()) < key.since) return;
        about.key = key;
        std::size_t given = 0;
        try {
            given = detail::info_size(about, 1);
        } catch (const Error&) {
            // Many keys apply only to some objects or extensions.
            return;
        }
        // Some drivers give a bit field in 32 bits, which reads the same. Intel's is exact, and checks the
        // table.
        const bool fits = test::on_driver("intel") ? given == size : given <= size;
        EXPECT_TRUE(size == 0 || fits) << key.name << " has " << given << " bytes, not " << size;
        EXPECT_NO_THROW(decode(about)) << key.name;
        ++answered;
    };
#define OCLPP_INFO_KEY(kind, key, Type, ...) \
    ask(InfoKind::kind, kind##_info::key, wire_size<Type>(), decode_as<Type>);
#include <oclpp/core/info_table.inc>
#undef OCLPP_INFO_KEY
    return answered;
}

TEST(Info, EveryKeyHasTheDriversType) {
    const auto buffer = create_buffer<int>(rig::context(), {}, 4);
    const auto kernel = create_kernel(rig::program(), "add");
    Event event;
    enqueue_write_buffer(rig::queue(), buffer, Block::yes, 0, rig::counting(4), {}, event);
    wait_for_events(event);
    auto* const device = rig::device().raw();

    EXPECT_GE(ask_every_key({InfoKind::platform, {}, rig::platform().raw()}), 5);
    EXPECT_GE(ask_every_key({InfoKind::device, {}, device}), 60);
    EXPECT_GE(ask_every_key({InfoKind::context, {}, rig::context().raw()}), 4);
    EXPECT_GE(ask_every_key({InfoKind::queue, {}, rig::queue().raw()}), 4);
    EXPECT_GE(ask_every_key({InfoKind::mem, {}, buffer.raw()}), 9);
    EXPECT_GE(ask_every_key({InfoKind::program, {}, rig::program().raw()}), 7);
    EXPECT_GE(ask_every_key({InfoKind::build, {}, rig::program().raw(), device}), 3);
    EXPECT_GE(ask_every_key({InfoKind::kernel, {}, kernel.raw()}), 5);
    EXPECT_GE(ask_every_key({InfoKind::work_group, {}, kernel.raw(), device}), 5);
    EXPECT_GE(ask_every_key({InfoKind::event, {}, event.raw()}), 5);
    EXPECT_GE(ask_every_key({InfoKind::profiling, {}, event.raw()}), 4);
    EXPECT_GE(ask_every_key({InfoKind::arg, {}, kernel.raw()}), rig::has_version(1, 2) ? 5 : 0);
}

TEST(Info, EveryKeyOfImagesAndSamplersHasTheDriversType) {
    SKIP_WITHOUT_IMAGES();
    const auto image = create_image2d(rig::context(), {}, {}, 4, 4);
    const auto sampler = create_sampler(rig::context(), false, AddressingMode::none, FilterMode::nearest);
    EXPECT_GE(ask_every_key({InfoKind::image, {}, image.raw()}), 7);
    EXPECT_GE(ask_every_key({InfoKind::sampler, {}, sampler.raw()}), 5);
}

TEST(Info, DecodesTextsHandlesAndFlags) {
    const auto device = rig::device();
    const test::PoseInfo name(CL_DEVICE_NAME, "Größe 3");
    EXPECT_EQ(get_device_info(device, device_info::name), "Größe 3");
    EXPECT_TRUE(get_device_info(device, device_info::available));
    EXPECT_EQ(get_device_info(device, device_info::platform), rig::platform());
    EXPECT_EQ(get_device_info(device, device_info::max_work_item_sizes).size(), 3U);
    EXPECT_EQ(get_command_queue_info(rig::queue(), queue_info::properties), QueueProperties::profiling);

    const auto references = test::references(rig::context().raw());
    const auto context = get_command_queue_info(rig::queue(), queue_info::context);
    EXPECT_EQ(test::references(context.raw()), references + 1);
}

TEST(Info, DecodesPackedVersions) {
    SKIP_BEFORE(3, 0);
    const test::PoseInfo packed(CL_DEVICE_NUMERIC_VERSION, cl_version{CL_MAKE_VERSION(3, 1, 19)});
    EXPECT_EQ(get_device_info(rig::device(), device_info::numeric_version), (Version{3, 1, 19}));
    const auto extensions = get_platform_info(rig::platform(), platform_info::extensions_with_version);
    EXPECT_EQ(std::ranges::count(extensions, "cl_khr_icd", &NameVersion::name), 1);
}

TEST(Info, AKeyMayBeANumber) {
    const auto device = rig::device();
    EXPECT_EQ(get_device_info<cl_uint>(device, CL_DEVICE_ADDRESS_BITS),
              get_device_info(device, device_info::address_bits));
    EXPECT_EQ(get_device_info(device, {CL_DEVICE_NAME}).size(),
              get_device_info(device, device_info::name).size() + 1);
    EXPECT_ERROR(get_device_info<cl_uint>(device, 0x7777), CL_INVALID_VALUE, "0x7777");
    EXPECT_ERROR(get_device_info<std::vector<cl_ulong>>(device, CL_DEVICE_ADDRESS_BITS), CL_INVALID_VALUE,
                 "4 bytes");
}

TEST(Info, ANewerKeySaysWhenItCame) {
    const test::PoseVersion pose(1, 2);
    EXPECT_ERROR(get_device_info(rig::device(), device_info::pipe_support), CL_INVALID_VALUE,
                 "CL_DEVICE_PIPE_SUPPORT", "OpenCL 3.0");
}

}  // namespace oclpp::core::info_test
