// Signatures at rest, inside cache entries and saved binaries. docs/architecture.md gives the layout, and
// every later release must read it.
#pragma once
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "program/signature/declared_type.hpp"

namespace oclpp::internal {

/// What the compiler said of the user's own types, by Parameter::type_name.
using UserTypes = std::map<std::string, TypeFacts>;

struct StoredSignatures {
    std::vector<Signature> kernels;
    UserTypes types;

    bool operator==(const StoredSignatures&) const = default;
};

std::string encode_signatures(const StoredSignatures& stored);

/// Safe on any bytes. Gives nothing at all for those that are malformed or of a later version.
StoredSignatures decode_signatures(std::string_view text);

}  // namespace oclpp::internal
