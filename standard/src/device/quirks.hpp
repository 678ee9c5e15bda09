// Where drivers depart from the specification, or promise more than it, in ways that the library acts on.
#pragma once
#include <oclpp/device.hpp>

namespace oclpp::internal {

struct Quirks {
    explicit Quirks(const core::Platform& platform);

    /// PoCL 3.1 aborts or hangs when a command waits for an event that fails, so it is never shown one that
    /// may.
    bool cannot_wait_for_failure = false;
    /// The specification lets a blocking write return once the host memory is free again. PoCL's and NVIDIA's
    /// return only when the command is complete, so they need no event to wait for.
    bool blocking_write_completes = false;
    /// Clover (Mesa 22.3) reads a kernel and its arguments only when a launch is free to run, and retains
    /// neither.
    bool launch_reads_kernel_late = false;
    /// PoCL 3.1 and 6.0 crash when they copy a rectangle of a sub-buffer, so they are given the whole buffer.
    bool cannot_copy_sub_buffer_rects = false;
    /// PoCL 3.1 has a copy of a kernel for zero and other offsets, and for each wider range. It counts a
    /// launch's end against the copy that was used last, and can abort when three launches overlap. Like
    /// devices share the copies of programs with the same source and options.
    bool confuses_kernel_copies = false;
    /// PoCL 6.0 keeps no record of an SVM map that has no event, and crashes in an unmap that has one.
    bool loses_svm_maps_without_event = false;
    /// PoCL 3.1 and 7.1 round a fill's colour towards zero, so the host converts it.
    bool truncates_colors = false;
    /// PoCL 3.1 and 7.1 free a released sampler that a queued launch has yet to use.
    bool frees_samplers_in_use = false;
    /// On PoCL 3.1 and 7.1, a blocking call waits for all of an out-of-order queue.
    bool blocks_on_whole_queue = false;
    /// Clover frees a released buffer that a command behind a user event has yet to use.
    bool frees_buffers_in_use = false;
    /// Clover takes rectangles whose rows interleave for overlapping ones.
    bool sees_false_overlaps = false;
    /// rusticl (Mesa 22.3) maps a 1D array from layer 0, whatever the origin.
    bool maps_first_layer_only = false;
    /// On rusticl (Mesa 22.3), clFinish waits only for the commands that no flush has sent yet, and all but
    /// the last of those may still claim to be running when it returns.
    bool finishes_last_batch_only = false;
    /// Oclgrind 21.10 takes a new image's host memory to be packed tightly.
    bool ignores_initial_pitches = false;
    /// NVIDIA (580) can miss the padding between the slices of an image that is used in place.
    bool ignores_slice_pitch_in_place = false;
    /// NVIDIA (580) makes an sRGBA image that kernels may write, though it lists the format only for reading.
    bool takes_unlisted_image_formats = false;
    /// NVIDIA (580) calls back for all but the shortest commands only every 20 ms.
    bool calls_back_late = false;
};

/// Those that depend on the device, or that the executor must know of.
struct DeviceQuirks {
    explicit DeviceQuirks(const Device& device);

    /// Clover (Mesa 22.3) claims images on llvmpipe, and aborts when one is used.
    bool images_abort = false;
    /// Oclgrind 21.10 is not thread-safe.
    bool needs_one_thread = false;
    /// Oclgrind 21.10 and Clover crash on a release that comes after exit has destroyed their own statics.
    bool crashes_after_own_statics = false;
    /// Behind an unset user event, Oclgrind 21.10 never returns from a flush, and PoCL 3.1's `basic` device
    /// never from setting the event.
    bool hangs_behind_user_event = false;
    /// PoCL 3.1's `basic` device runs a command inside the call that enqueues it. If another thread enqueues
    /// on it meanwhile, both hang, or a blocking read returns before it has read.
    bool commands_must_take_turns = false;
    /// Its driver `confuses_kernel_copies`.
    bool needs_own_program = false;
};

}  // namespace oclpp::internal
