// What a signature tells, and how it prints.
#include <algorithm>
#include <ostream>

#include <oclpp/signature.hpp>

#include "program/signature/declared_type.hpp"

namespace oclpp {

bool Parameter::is_read_only() const noexcept {
    switch (kind) {
        case ParameterKind::value:
        case ParameterKind::sampler: return true;
        case ParameterKind::pointer: return is_const || address_space == AddressQualifier::constant;
        case ParameterKind::image: return access == AccessQualifier::read_only;
        default: return false;  // Reading a pipe takes packets out of it.
    }
}

bool Signature::is_known() const noexcept {
    return std::ranges::count(parameters, ParameterKind::unknown, &Parameter::kind) == 0;
}

std::string to_string(const Parameter& parameter) {
    return internal::spell_type(parameter) + (parameter.name.empty() ? "" : " ") + parameter.name;
}

std::string to_string(const Signature& signature) {
    std::string list;
    for (const Parameter& parameter : signature.parameters)
        list += (list.empty() ? "" : ", ") + to_string(parameter);
    return signature.name + '(' + list + ')';
}

std::ostream& operator<<(std::ostream& out, const Parameter& parameter) {
    return out << to_string(parameter);
}
std::ostream& operator<<(std::ostream& out, const Signature& signature) {
    return out << to_string(signature);
}

}  // namespace oclpp
