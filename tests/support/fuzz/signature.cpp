// Fuzzes the parser of type names, the reader of stored signatures, and the matcher on what they give.
// sources: kernel/kernel_arg program/signature/declared_type program/signature/stored_signatures kernel/match
// sources: source/lexer type_names ../../core/src/flags
#include <algorithm>
#include <array>

#include "fuzz.hpp"
#include "kernel/match.hpp"
#include "program/signature/stored_signatures.hpp"

namespace oclpp::fuzz {
namespace {

void check_parser(std::string_view input) {
    const internal::DeclaredType type = internal::parse_type(input);
    if (type.user_name.empty()) return;
    require(type.facts == internal::TypeFacts{}, "a user's name has no facts yet");
    require(type.user_name.find_first_of("\n\"'#(){};*/\\") == std::string::npos, "a name is safe in code");
    require(internal::parse_type(type.user_name).user_name == type.user_name, "a name parses to itself");
}

void check_matcher(const Parameter& parameter, const internal::TypeFacts& facts) {
    const internal::Expected expected(parameter, facts);
    const std::int64_t value = -300;
    for (const ArgKind kind :
         {ArgKind::value, ArgKind::buffer, ArgKind::local, ArgKind::pipe, ArgKind::image}) {
        const internal::Given given{kind, &detail::type_info<std::int64_t>, detail::bytes_of(value)};
        const bool converts = internal::match(expected, given) == internal::Verdict::converts;
        require(!converts || kind == ArgKind::value, "only values convert");
    }
}

}  // namespace

void check(std::string_view input) {
    check_parser(input);
    const internal::StoredSignatures stored = internal::decode_signatures(input);
    require(internal::decode_signatures(internal::encode_signatures(stored)) == stored,
            "what was read is stable");
    for (const Signature& kernel : stored.kernels) {
        for (const Parameter& parameter : kernel.parameters) {
            const auto resolved = stored.types.find(parameter.type_name);
            check_matcher(parameter, resolved != stored.types.end()
                                         ? resolved->second
                                         : internal::parse_type(parameter.type_name).facts);
        }
    }
}

}  // namespace oclpp::fuzz
