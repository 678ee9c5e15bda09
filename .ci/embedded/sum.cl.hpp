// For clang-tidy, in place of what `oclpp embed` writes, so that it need not build the library first.
#pragma once
#include <oclpp/embedded_source.hpp>

namespace kernels {
extern const oclpp::EmbeddedSource sum;
}
