// Recognises drivers by their names and version strings.
#include "device/quirks.hpp"

#include <oclpp/core/info.hpp>

#include "device/platform_state.hpp"

namespace oclpp::internal {

Quirks::Quirks(const core::Platform& platform) {
    const std::string version = core::get_platform_info(platform, platform_info::version);
    const auto is_pocl = [&](const std::string& release) {
        return version.find("PoCL" + release) != std::string::npos;
    };
    cannot_wait_for_failure = confuses_kernel_copies = is_pocl(" 3.");
    cannot_copy_sub_buffer_rects = is_pocl(" 3.") || is_pocl(" 6.");
    loses_svm_maps_without_event = is_pocl(" 6.");
    truncates_colors = frees_samplers_in_use = blocks_on_whole_queue = is_pocl("");

    const std::string name = core::get_platform_info(platform, platform_info::name);
    const bool is_nvidia = name == "NVIDIA CUDA";
    blocking_write_completes = is_nvidia || is_pocl("");
    ignores_slice_pitch_in_place = takes_unlisted_image_formats = calls_back_late = is_nvidia;
    launch_reads_kernel_late = name == "Clover";
    frees_buffers_in_use = sees_false_overlaps = name == "Clover";
    maps_first_layer_only = finishes_last_batch_only = name == "rusticl";
    ignores_initial_pitches = name == "Oclgrind";
}

DeviceQuirks::DeviceQuirks(const Device& device) {
    const std::string& platform = device.platform().name();
    images_abort = platform == "Clover" && device.name().starts_with("llvmpipe");
    needs_one_thread = platform == "Oclgrind";
    crashes_after_own_statics = platform == "Oclgrind" || platform == "Clover";
    commands_must_take_turns = device.name().starts_with("basic-");
    hangs_behind_user_event = platform == "Oclgrind" || commands_must_take_turns;
    needs_own_program = detail::Access::state(device.platform()).quirks.confuses_kernel_copies;
}

}  // namespace oclpp::internal
