// One way to make a program for each kind of recipe.
#include "program/make_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "program/binaries.hpp"
#include "program/cached_build.hpp"

namespace oclpp::internal {
namespace {

void make_from_sources(ProgramState& state, const ProgramRecipe& recipe, BuildStep step) {
    state.flattened = flatten_sources(recipe);
    if (state.flattened->fault) throw_source_fault(state, *state.flattened->fault);
    if (const auto& version = recipe.language_version) {
        add_option(state.options, fmt::format("-cl-std=CL{}.{}", version->major, version->minor));
    }
    const auto has_argument_info = [](const Device& device) {
        return std::min(device.version(), device.platform().version()) >= Version{1, 2};
    };
    if (std::ranges::all_of(state.devices, has_argument_info))
        add_option(state.options, "-cl-kernel-arg-info");

    if (step == BuildStep::build) return build_source(state, read_signatures);
    state.handle = core::create_program_with_source(state.context.as_core(), state.flattened->source.text());
    run_compiler(state, step);
}

void make_from_il(ProgramState& state, const ProgramRecipe& recipe, BuildStep step) {
    state.is_il = true;
    const auto create = [&] {
        core::Program program = core::create_program_with_il(state.context.as_core(), *recipe.il);
        for (const auto& [id, value] : recipe.specialization_constants)
            detail::set_specialization_constant(program, id, value);
        return program;
    };
    if (step == BuildStep::compile) {
        state.handle = create();
        return run_compiler(state, step);
    }
    std::vector<std::string_view> input = {"il", as_chars(*recipe.il)};
    for (const auto& [id, value] : recipe.specialization_constants) {
        input.insert(input.end(), {as_chars(detail::bytes_of(id)), as_chars(value)});
    }
    build_through_cache(state, input, create, read_signatures);
}

void make_from_binaries(ProgramState& state, const ProgramRecipe& recipe) {
    StoredProgram stored = open_saved_binaries(*recipe.binaries, state.devices);
    // PoCL and NVIDIA give argument info from a binary only under the options of its first build.
    add_option(stored.options, state.options);
    state.options = stored.options;
    state.signatures = stored.signatures;
    try {
        state.handle = create_from_stored(state, stored);
    } catch (const Error& error) {
        if (error.status() != CL_INVALID_BINARY || stored.binaries[0].device.empty()) throw;
        throw Error(
            CL_INVALID_BINARY,
            fmt::format("'{}' with driver {} refuses a binary that was built for {}", state.devices[0].name(),
                        state.devices[0].driver_version(), stored.binaries[0].device));
    }
    run_compiler(state, BuildStep::build);
}

void make_from_built_in_kernels(ProgramState& state, const std::vector<std::string>& names) {
    if (names.empty()) throw Error(CL_INVALID_VALUE, "a program's list of built-in kernels is empty");
    for (const Device& device : state.devices) {
        const std::vector<std::string> offered = device.info(device_info::built_in_kernels);
        for (const std::string& name : names) {
            if (std::ranges::find(offered, name) != offered.end()) continue;
            throw Error(CL_INVALID_VALUE, fmt::format("device '{}' has no built-in kernel '{}'; it has [{}]",
                                                      device.name(), name, fmt::join(offered, ", ")));
        }
    }
    state.handle = core::create_program_with_built_in_kernels(state.context.as_core(), state.devices,
                                                              fmt::format("{}", fmt::join(names, ";")));
    // The specification has such a program ready as it is, but PoCL wants it built.
    const auto status =
        core::get_program_build_info(state.handle, state.devices[0].as_core(), build_info::status);
    if (status != BuildStatus::success) run_compiler(state, BuildStep::build);
}

void make_by_linking(ProgramState& state, const std::vector<Program>& programs) {
    if (programs.empty()) throw Error(CL_INVALID_VALUE, "the list of programs to link is empty");
    for (std::size_t i = 0; i < programs.size(); ++i) {
        if (programs[i].context() != state.context) {
            throw Error(CL_INVALID_CONTEXT,
                        fmt::format("program {} of those to link belongs to another context", i));
        }
        for (const Device& device : state.devices) {
            const std::vector<Device>& compiled_for = programs[i].devices();
            if (std::ranges::find(compiled_for, device) == compiled_for.end()) {
                throw Error(CL_INVALID_OPERATION,
                            fmt::format("program {} of those to link was not compiled for device '{}'", i,
                                        device.name()));
            }
            if (programs[i].info(device, build_info::binary_type) == BinaryType::executable) {
                throw Error(
                    CL_INVALID_OPERATION,
                    fmt::format(
                        "program {} of those to link is linked already; make it with compile(), not build()",
                        i));
            }
        }
    }
    run_linker(state, programs);
}

}  // namespace

Program make_program(const ProgramRecipe& recipe, const Context& context, BuildStep step) {
    check_consistent(recipe);
    auto state = std::make_shared<ProgramState>(context, devices_of(recipe, context));
    state->options = recipe.options.driver_options;
    if (!recipe.sources.empty()) {
        make_from_sources(*state, recipe, step);
    } else if (recipe.il) {
        make_from_il(*state, recipe, step);
    } else if (step == BuildStep::compile) {
        throw Error(CL_INVALID_OPERATION, "only sources and IL can be compiled; call build()");
    } else if (recipe.binaries) {
        make_from_binaries(*state, recipe);
    } else if (recipe.built_in_kernels) {
        make_from_built_in_kernels(*state, *recipe.built_in_kernels);
    } else {
        make_by_linking(*state, *recipe.programs_to_link);
    }
    return publish(std::move(state));
}

}  // namespace oclpp::internal
