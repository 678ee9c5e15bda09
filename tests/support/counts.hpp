// Counts that stand for cost without a clock. For those of the heap, a program lists heap.cpp among its
// sources.
#pragma once

#include <cstddef>

// Sanitizers bring an operator new of their own, so under them the heap's counts stay 0.
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define OCLPP_SANITIZED
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define OCLPP_SANITIZED
#endif

namespace oclpp::test {

/// The calling thread's OpenCL calls so far.
std::size_t calls_on_this_thread();
/// Its calls of `operator new` so far: those inside a driver that is written in C++ too.
std::size_t allocations_on_this_thread();
/// The bytes that the process has from `operator new` now.
std::ptrdiff_t heap_bytes();

}  // namespace oclpp::test
