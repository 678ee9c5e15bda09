// What the tests of kernels share.
#pragma once

#include <oclpp/oclpp.hpp>

#include "support/test.hpp"
#include "support/variables.hpp"

/// OpenCL 1.1 has no argument info, and so no checks.
#define SKIP_WITHOUT_ARGUMENT_INFO() \
    SKIP_UNLESS(::oclpp::Device::best().platform().version() >= (::oclpp::Version{1, 2}), "argument info")

namespace oclpp::test {

template <class T>
Buffer<T> zeroed(const ProQue& pq, std::size_t len = 4) {
    return Buffer<T>::builder().queue(pq.queue()).copy_host_slice(std::vector<T>(len)).build();
}

}  // namespace oclpp::test
