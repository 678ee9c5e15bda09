// The device, queue and kernels that the core tier's tests share.
#pragma once

#include <atomic>
#include <cstddef>
#include <numeric>
#include <vector>

#include <oclpp/core.hpp>

#include "support/test.hpp"

/// Skips the test on a platform older than this OpenCL version.
#define SKIP_BEFORE(major, minor) \
    SKIP_UNLESS(::oclpp::core::rig::has_version(major, minor), "OpenCL " #major "." #minor)

/// Skips the test on a device without this `oclpp::Feature`.
#define SKIP_WITHOUT(feature) \
    SKIP_UNLESS(::oclpp::core::supports(::oclpp::core::rig::device(), ::oclpp::Feature::feature), #feature)

#define SKIP_WITHOUT_IMAGES() \
    SKIP_WITHOUT(images);     \
    SKIP_ON_DEFECT("images_abort")

namespace oclpp::core::rig {

/// The first device of the default platform.
Device device();
Platform platform();
bool has_version(unsigned major, unsigned minor);

/// These live until the end of the suite. The queue is in order, with profiling.
const Context& context();
const Queue& queue();

/// The kernels of `source`, built.
const Program& program();
extern const char* const source;

/// Runs a kernel like `add(global float* v, float x)` of `program`, and says whether it added.
bool adds(const Program& program);

/// Waits a few seconds at most for a driver's thread to make `counter` reach `value`.
bool reaches(const std::atomic<int>& counter, int value);

/// 0, 1, 2 and so on, from `first`.
template <class T = int>
std::vector<T> counting(std::size_t len, T first = 0) {
    std::vector<T> values(len);
    std::iota(values.begin(), values.end(), first);
    return values;
}

template <class T>
Buffer<T> upload(const std::vector<T>& values) {
    return create_buffer(context(), MemFlags::copy_host_ptr, values);
}

template <class T>
std::vector<T> download(const Buffer<T>& buffer) {
    std::vector<T> values(get_mem_object_info(buffer, mem_info::size) / sizeof(T));
    enqueue_read_buffer(queue(), buffer, Block::yes, 0, values);
    return values;
}

}  // namespace oclpp::core::rig
