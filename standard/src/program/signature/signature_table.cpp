// Reads signatures from the driver, and keeps them.
#include "program/signature/signature_table.hpp"

#include <set>

#include <fmt/core.h>

#include <oclpp/core/kernel.hpp>

#include "program/program_state.hpp"
#include "program/signature/kernel_name.hpp"
#include "program/signature/pointee.hpp"
#include "program/signature/user_types.hpp"
#include "remote/link.hpp"

namespace oclpp::internal {
namespace {

bool is_exhaustion(const Error& error) {
    return error.status() == CL_OUT_OF_HOST_MEMORY || error.status() == CL_OUT_OF_RESOURCES;
}

bool is_unlinked(const ProgramState& program) {
    if (program.context.platform().version() < Version{1, 2}) return false;
    const BinaryType type = core::get_program_build_info(program.handle, program.devices.front().as_core(),
                                                         build_info::binary_type);
    return type == BinaryType::compiled_object || type == BinaryType::library;
}

Parameter read_parameter(const core::Kernel& kernel, cl_uint index, bool is_il) {
    const auto ask = [&](auto key) { return core::get_kernel_arg_info(kernel, index, key); };
    try {
        std::string type_name = ask(arg_info::type_name);
        // SPIR-V has no signedness, `void*` or typedefs, so a driver's names for those are guesses.
        if (is_il) {
            const TypeFacts facts = parse_type(type_name).facts;
            if (facts.sort < TypeFacts::Sort::sampler && facts.scalar < detail::ScalarKind::float16)
                type_name.clear();
        }
        return make_parameter(name_in_source(ask(arg_info::name)), std::move(type_name),
                              ask(arg_info::address_qualifier), ask(arg_info::access_qualifier),
                              ask(arg_info::type_qualifier));
    } catch (const Error& error) {
        if (is_exhaustion(error)) throw;
        return {};
    }
}

Signature read_signature(const ProgramState& program, const core::Kernel& kernel) {
    Signature signature{name_in_source(core::get_kernel_info(kernel, kernel_info::function_name)),
                        std::vector<Parameter>(core::get_kernel_info(kernel, kernel_info::num_args))};
    if (program.context.platform().version() < Version{1, 2}) return signature;
    for (cl_uint i = 0; i < signature.parameters.size(); ++i)
        signature.parameters[i] = read_parameter(kernel, i, program.is_il);
    return signature;
}

std::vector<Signature> read_all_signatures(const ProgramState& program) {
    std::vector<Signature> all;
    try {
        for (const core::Kernel& kernel :
             across_link(program.context, core::create_kernels_in_program, program.handle))
            all.push_back(read_signature(program, kernel));
    } catch (const Error& error) {
        // A kernel differs among the devices. Whoever asks for that kernel is told.
        if (is_exhaustion(error)) throw;
    }
    return all;
}

}  // namespace

std::string read_signatures(const ProgramState& built) {
    return encode_signatures({read_all_signatures(built), {}});
}

std::size_t pointee_bytes(const Program& program, const Parameter& parameter) {
    return detail::Access::state(program).signature_table.facts(parameter).size;
}

core::Kernel create_named_kernel(const ProgramState& program, const std::string& name) {
    // Oclgrind crashes on such a program. One that came with signatures has been linked.
    if (program.signatures.empty() && is_unlinked(program)) {
        throw Error(CL_INVALID_PROGRAM_EXECUTABLE,
                    fmt::format("kernel '{}' cannot be made from a program that is only compiled, or is a "
                                "library; link it first",
                                name));
    }
    try {
        return across_link(program.context, core::create_kernel, program.handle, name);
    } catch (const Error& error) {
        // rusticl answers for a program without kernels as for one that was never built.
        if (error.status() != CL_INVALID_KERNEL_NAME && error.status() != CL_INVALID_PROGRAM_EXECUTABLE)
            throw;
        std::string names;
        for (const std::string& known : Program(program.handle).kernel_names()) {
            if (known == name)
                return across_link(program.context, core::create_kernel, program.handle,
                                   std::string(renamed_kernel_prefix) + name);
            names += (names.empty() ? "'" : ", '") + known + "'";
        }
        throw Error(CL_INVALID_KERNEL_NAME, fmt::format("the program has no kernel '{}'; it has {}", name,
                                                        names.empty() ? "none" : names));
    }
}

void SignatureTable::load_stored() {
    std::call_once(loaded_, [&] {
        StoredSignatures stored = decode_signatures(program_.signatures);
        for (const Signature& kernel : stored.kernels) signatures_.try_emplace(kernel.name, kernel);
        types_ = std::move(stored.types);
    });
}

const Signature& SignatureTable::signature(const std::string& name) {
    load_stored();
    const std::scoped_lock lock(mutex_);
    if (const auto known = signatures_.find(name); known != signatures_.end()) return known->second;
    return signatures_.emplace(name, read_signature(program_, create_named_kernel(program_, name)))
        .first->second;
}

void SignatureTable::resolve_known_kernels() {
    if (!program_.flattened) return;
    // All kernels' types at once, so that there is one probe whichever kernel comes first.
    std::vector<Parameter> unresolved;
    std::set<std::string_view> seen;
    std::unique_lock lock(mutex_);
    for (const auto& [name, signature] : signatures_) {
        for (const Parameter& parameter : signature.parameters) {
            if (seen.insert(parameter.type_name).second && !types_.contains(parameter.type_name) &&
                !parse_type(parameter.type_name).user_name.empty())
                unresolved.push_back(parameter);
        }
    }
    lock.unlock();
    if (unresolved.empty()) return;
    try {
        types_.merge(resolve_user_types(program_, unresolved));
    } catch (const Error&) {
        return;  // The program itself works, so these arguments pass; the next kernel asks again.
    }
}

TypeFacts SignatureTable::facts(const Parameter& parameter) {
    const DeclaredType declared = parse_type(parameter.type_name);
    if (declared.user_name.empty()) return declared.facts;
    load_stored();
    const std::scoped_lock lock(types_mutex_);
    if (!types_.contains(parameter.type_name)) resolve_known_kernels();
    const auto found = types_.find(parameter.type_name);
    return found == types_.end() ? TypeFacts{} : found->second;
}

std::string SignatureTable::encode_resolved() {
    load_stored();
    StoredSignatures stored{decode_signatures(program_.signatures).kernels, {}};
    // Intel's runtime crashes when asked for the kernels of a program that is not linked.
    if (stored.kernels.empty() && !is_unlinked(program_)) stored.kernels = read_all_signatures(program_);
    const std::scoped_lock lock(types_mutex_);
    resolve_known_kernels();
    stored.types = types_;
    return encode_signatures(stored);
}

}  // namespace oclpp::internal

const oclpp::Signature& oclpp::Program::signature(std::string_view kernel_name) const& {
    return state().signature_table.signature(std::string(kernel_name));
}
