// Making, compiling, linking and building programs.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <oclpp/core/build_error.hpp>
#include <oclpp/core/enums.hpp>
#include <oclpp/core/function.hpp>
#include <oclpp/core/handle_list.hpp>
#include <oclpp/core/host_range.hpp>

namespace oclpp::detail {

void set_specialization_constant(const core::Program& program, cl_uint id, std::span<const std::byte> value);

}  // namespace oclpp::detail

namespace oclpp::core {

/// A program from OpenCL C: one text, or several that are joined as they are.
///@{
Program create_program_with_source(const Context& context, std::string_view source);
Program create_program_with_source(const Context& context, std::span<const std::string_view> sources);
Program create_program_with_source(const Context& context, std::span<const std::string> sources);
///@}

/// A program from what `program_info::binaries` gave, one binary for each device. It must still be built.
/// Most drivers crash on a damaged binary.
Program create_program_with_binary(const Context& context, const detail::DeviceList& devices,
                                   std::span<const std::vector<std::byte>> binaries);

/// A program of kernels that the devices have built in, their names separated by ';' (OpenCL 1.2).
Program create_program_with_built_in_kernels(const Context& context, const detail::DeviceList& devices,
                                             std::string_view kernel_names);

/// A program from SPIR-V, in any host range (OpenCL 2.1, `Feature::il`).
Program create_program_with_il(const Context& context, detail::HostSource il);

/// Called when a compile, link or build has ended, well or not, on any thread. Given one, the driver may
/// return early, and a failure may then show only in `build_info::status`.
using BuildCallback = detail::Function<void(const Program& program)>;

/// Builds for `devices`, or for all of the program's when there are none. A failure is a `BuildError`.
void build_program(const Program& program, const detail::DeviceList& devices = {},
                   std::string_view options = {}, BuildCallback on_done = {});

/// A program that holds the source of a header, and the name by which `#include` finds it.
struct ProgramHeader {
    std::string name{};  ///< As `#include` spells it.
    Program source{};    ///< From create_program_with_source(), and not built.
};

/// Compiles without linking (OpenCL 1.2). A failure is a `BuildError`.
void compile_program(const Program& program, const detail::DeviceList& devices = {},
                     std::string_view options = {}, const std::vector<ProgramHeader>& headers = {},
                     BuildCallback on_done = {});

/// Links compiled programs and libraries into a new program (OpenCL 1.2). A failure is a `BuildError`.
Program link_program(const Context& context, const detail::DeviceList& devices, std::string_view options,
                     const detail::ProgramList& programs, BuildCallback on_done = {});

/// Sets a specialization constant of a SPIR-V module for the next build (OpenCL 2.2, `Feature::il`).
///@{
template <Element T>
void set_program_specialization_constant(const Program& program, cl_uint id, const T& value) {
    detail::set_specialization_constant(program, id, detail::bytes_of(value));
}
template <detail::OneOf<bool> T>
void set_program_specialization_constant(const Program& program, cl_uint id, T value) {
    set_program_specialization_constant(program, id, static_cast<cl_uchar>(value));
}
///@}

/// Calls `callback` when the program is destroyed (OpenCL 2.2). Most 3.0 drivers refuse.
void set_program_release_callback(const Program& program, detail::Function<void()> callback);

}  // namespace oclpp::core
