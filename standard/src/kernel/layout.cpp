// Asks the compiler for a struct's layout, and words the differences.
#include <algorithm>

#include <fmt/format.h>

#include <oclpp/layout.hpp>

#include "kernel/match.hpp"
#include "program/program_state.hpp"
#include "program/signature/probe.hpp"
#include "source/lexer.hpp"
#include "type_names.hpp"

namespace oclpp::internal {
namespace {

struct LayoutProbe {
    LayoutProbe(const detail::StructLayout& host, const std::string& type) {
        size = probe.ask(fmt::format("sizeof({})", type));
        for (const detail::FieldLayout& field : host.fields) {
            offsets.push_back(probe.ask(fmt::format("__builtin_offsetof({}, {})", type, field.name)));
            types.push_back(probe.ask_about(fmt::format("__typeof__((({}*)0)->{})", type, field.name),
                                            Probe::Use::value));
        }
    }

    Probe probe;
    std::size_t size;
    std::vector<std::size_t> offsets, types;
};

/// The names go into code, so they must be nothing but names.
void check_layout_names(const detail::StructLayout& host) {
    if (const DeclaredType type = parse_type(host.name); type.user_name != host.name || host.name.empty())
        throw Error(CL_INVALID_VALUE, fmt::format("Layout: '{}' is not the name of a struct", host.name));
    for (const detail::FieldLayout& field : host.fields) {
        const std::vector<Token> tokens = tokenize(field.name);
        if (tokens.size() != 1 || tokens[0].kind != TokenKind::identifier || tokens[0].text != field.name) {
            throw Error(CL_INVALID_VALUE, fmt::format("layout of '{}': '{}' is not the name of a field",
                                                      host.name, field.name));
        }
    }
}

/// Whether the source declares `name` as a struct's tag, and never uses it alone.
bool is_only_a_tag(const std::string& name, const std::string& source) {
    Lexer lexer(source);
    bool is_tag = false;
    bool follows_struct = false;
    while (const auto token = lexer.next()) {
        const bool is_tagged = std::exchange(follows_struct, token->text == "struct");
        if (token->text != name) continue;
        if (!is_tagged) return false;
        is_tag = true;
    }
    return is_tag;
}

std::vector<std::string> layout_differences(const detail::StructLayout& host, const LayoutProbe& asked,
                                            const Probe::Answers& answers) {
    std::vector<std::string> found;
    for (std::size_t i = 0; i < host.fields.size(); ++i) {
        const auto& [name, offset, type] = host.fields[i];
        if (const std::size_t device_offset = answers[asked.offsets[i]]; device_offset != offset) {
            found.push_back(fmt::format("field '{}' is at offset {} on the host, but at {} on the device",
                                        name, offset, device_offset));
        }
        const TypeFacts facts = Probe::facts_at(answers, asked.types[i]);
        if (facts.size != type.size) {
            found.push_back(fmt::format("field '{}' takes {} bytes on the host, but {} on the device", name,
                                        type.size, facts.size));
        } else if (facts.sort == TypeFacts::Sort::number && type.scalar != detail::ScalarKind::none &&
                   !is_same_type(facts, as_stored_in(facts, type))) {
            found.push_back(fmt::format("field '{}' is {} on the host, but {} on the device", name,
                                        name_of(type), name_of(facts)));
        }
    }
    if (answers[asked.size] != host.size) {
        found.push_back(fmt::format("the struct takes {} bytes on the host, but {} on the device", host.size,
                                    answers[asked.size]));
    }
    return found;
}

}  // namespace
}  // namespace oclpp::internal

void oclpp::detail::check_layout(const StructLayout& host, const Program& program) {
    const internal::ProgramState& state = Access::state(program);
    internal::check_layout_names(host);
    if (!state.flattened) {
        throw Error(
            CL_INVALID_OPERATION,
            fmt::format("layout of '{}' cannot be checked, because the program was not built from source",
                        host.name));
    }

    const bool needs_keyword = internal::is_only_a_tag(host.name, program.source());
    const internal::LayoutProbe asked(host, (needs_keyword ? "struct " : "") + host.name);
    const auto [by_device, refusal] = asked.probe.run(state);
    if (by_device.empty()) {
        throw Error(CL_INVALID_VALUE, fmt::format("layout of '{}' cannot be checked; the compiler says: {}",
                                                  host.name, refusal));
    }
    for (std::size_t i = 0; i < by_device.size(); ++i) {
        const std::vector<std::string> differences = internal::layout_differences(host, asked, by_device[i]);
        if (differences.empty()) continue;
        throw Error(CL_INVALID_ARG_VALUE, fmt::format("layout of '{}' differs on '{}': {}", host.name,
                                                      state.devices[i].name(), fmt::join(differences, "; ")));
    }
}
