// Replaces `operator new` with one that counts.
#include "support/counts.hpp"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace oclpp::test {
namespace heap {

constinit std::atomic<std::ptrdiff_t> live_bytes = 0;
constinit thread_local std::size_t made_here = 0;

}  // namespace heap

std::size_t allocations_on_this_thread() { return heap::made_here; }
std::ptrdiff_t heap_bytes() { return heap::live_bytes; }

}  // namespace oclpp::test

#ifndef OCLPP_SANITIZED
// Not inlined, or g++ takes free() for the wrong partner of `new`.
[[gnu::noinline]] void* operator new(std::size_t size) {
    namespace heap = oclpp::test::heap;
    void* const memory = std::malloc(size == 0 ? 1 : size);
    if (memory == nullptr) throw std::bad_alloc();
    ++heap::made_here;
    heap::live_bytes += static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    oclpp::test::heap::live_bytes -= static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
#endif
