// Host types as OpenCL C spells them, for messages.
#pragma once
#include <string>

#include <oclpp/core/element.hpp>

namespace oclpp::internal {

/// "uint", "float", and so on.
const char* name_of(detail::ScalarKind scalar);
/// "float4", or "a struct of 12 bytes".
std::string name_of(const detail::TypeInfo& type);

}  // namespace oclpp::internal
