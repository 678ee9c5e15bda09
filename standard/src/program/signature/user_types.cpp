// Turns parameters into a probe's questions.
#include "program/signature/user_types.hpp"

#include <algorithm>

#include "program/signature/probe.hpp"

namespace oclpp::internal {
namespace {

std::size_t ask_about_parameter(Probe& probe, const Parameter& parameter) {
    const DeclaredType declared = parse_type(parameter.type_name);
    const std::string& name = declared.user_name;
    probe.protect(name.substr(name.find(' ') + 1));
    if (parameter.kind == ParameterKind::pointer) {
        return probe.ask_about(declared.pointer_depth > 0 ? name : "__typeof__(*(" + name + ")0)",
                               Probe::Use::pointee);
    }
    if (parameter.kind != ParameterKind::image) return probe.ask_about(name, Probe::Use::value);
    switch (parameter.access) {
        case AccessQualifier::write_only: return probe.ask_about(name, Probe::Use::write_image);
        case AccessQualifier::read_write: return probe.ask_about(name, Probe::Use::read_write_image);
        default: return probe.ask_about(name, Probe::Use::read_image);
    }
}

}  // namespace

UserTypes resolve_user_types(const ProgramState& program, std::span<const Parameter> parameters) {
    Probe probe;
    std::vector<std::size_t> positions;
    for (const Parameter& parameter : parameters) positions.push_back(ask_about_parameter(probe, parameter));
    const std::vector<Probe::Answers> by_device = probe.run(program).by_device;

    UserTypes types;
    if (by_device.empty() && parameters.size() > 1) {
        // One type, such as a struct that is only declared, must not cost the others their checks.
        types = resolve_user_types(program, parameters.first(parameters.size() / 2));
        types.merge(resolve_user_types(program, parameters.subspan(parameters.size() / 2)));
        return types;
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const auto facts = [&](const Probe::Answers& answers) {
            return Probe::facts_at(answers, positions[i]);
        };
        const auto agrees = [&](const Probe::Answers& answers) {
            return facts(answers) == facts(by_device[0]);
        };
        const bool is_known = !by_device.empty() && std::ranges::all_of(by_device, agrees);
        types[parameters[i].type_name] = is_known ? facts(by_device[0]) : TypeFacts{};
    }
    return types;
}

}  // namespace oclpp::internal
