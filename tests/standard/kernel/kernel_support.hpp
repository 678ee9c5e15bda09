// What the tests of kernels share.
#pragma once
#include <cstdlib>
#include <optional>

#include <oclpp/oclpp.hpp>

#include "support/test.hpp"

/// OpenCL 1.1 has no argument info, and so no checks.
#define SKIP_WITHOUT_ARGUMENT_INFO() \
    SKIP_UNLESS(::oclpp::Device::best().platform().version() >= (::oclpp::Version{1, 2}), "argument info")

namespace oclpp::test {

/// Points the cache at an empty folder, for as long as it lives.
class EmptyKernelCache : Immovable {
public:
    EmptyKernelCache() {
        if (const char* value = std::getenv(variable)) before_ = value;
        setenv(variable, (folder_ / "cache").c_str(), 1);
    }
    ~EmptyKernelCache() { before_ ? setenv(variable, before_->c_str(), 1) : unsetenv(variable); }

private:
    static constexpr const char* variable = "OCLPP_CACHE_DIR";
    ScratchFolder folder_;
    std::optional<std::string> before_;
};

template <class T>
Buffer<T> zeroed(const ProQue& pq, std::size_t len = 4) {
    return Buffer<T>::builder().queue(pq.queue()).copy_host_slice(std::vector<T>(len)).build();
}

}  // namespace oclpp::test
