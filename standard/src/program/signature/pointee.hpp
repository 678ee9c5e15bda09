// The size of what a kernel's pointer points to, for code that sees no program's state.
#pragma once
#include <oclpp/program.hpp>

namespace oclpp::internal {

/// For a pointer among the parameters of `program`'s kernels, typedefs resolved; 0 if that is not known.
std::size_t pointee_bytes(const Program& program, const Parameter& parameter);

}  // namespace oclpp::internal
