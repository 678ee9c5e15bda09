// Program: kernels, compiled for some of a context's devices.
#pragma once
#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include <oclpp/program_builder.hpp>
#include <oclpp/signature.hpp>

namespace oclpp {
namespace internal {
struct ProgramState;
}

/// A built program; or, from ProgramBuilder::compile(), one that is still to be linked.
class Program : public detail::Shared<Program, internal::ProgramState> {
public:
    /// An empty program.
    Program() = default;
    /// Shares `program`.
    explicit Program(core::Program program);
    /// Takes over the caller's reference to `raw`.
    static Program adopt(cl_program raw) { return Program(core::Program::adopt(raw)); }
    /// Adds a reference of its own to `raw`.
    static Program retain(cl_program raw) { return Program(core::Program::retain(raw)); }
    /// A builder, which needs at least a source.
    static ProgramBuilder builder() { return {}; }

    /// The context that it belongs to.
    const Context& context() const;
    /// The devices that it was built for.
    const std::vector<Device>& devices() const&;
    std::vector<Device> devices() const&&;
    /// The names of its kernels, sorted.
    std::vector<std::string> kernel_names() const;
    /// The parameters of one of its kernels, valid while the program lives. An Error if there is no such
    /// kernel.
    const Signature& signature(std::string_view kernel_name) const&;
    Signature signature(std::string_view kernel_name) const&&;
    /// The one text that the compiler was given: macros, sources and their headers. An `#include` is left in
    /// it only where the compiler had to find the header. Empty unless a builder made it from sources.
    const std::string& source() const&;
    std::string source() const&& { return source(); }
    /// Whether it came from the cache on disk, so that nothing was compiled.
    bool from_cache() const;

    /// What the compiler said for each of devices(), with the user's own files and lines; also from the
    /// cache.
    std::vector<BuildLog> logs() const;
    /// The warnings and notes in logs().
    std::vector<Diagnostic> diagnostics() const;
    /// A binary for each of devices(), to be saved and given to ProgramBuilder::binaries(). Each is wrapped
    /// with a checksum and the kernels' signatures.
    std::vector<std::vector<std::byte>> binaries() const;

    /// The driver's answer to a `program_info` key. To the driver, a program from the cache is a binary.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::program, Value> key) const {
        return core::get_program_info(as_core(), key);
    }
    /// The driver's answer to a `build_info` key.
    template <class Value = detail::InfoBytes>
    Value info(const Device& device, InfoKey<InfoKind::build, Value> key) const {
        return core::get_program_build_info(as_core(), device.as_core(), key);
    }
    /// The core tier's handle; null if empty.
    core::Program as_core() const;
    /// The C handle, valid while this object lives; null if empty.
    cl_program raw() const noexcept;

private:
    static constexpr const char* type_name = "Program";
    friend detail::Access;
};

/// Prints its kernels and devices.
std::ostream& operator<<(std::ostream& out, const Program& program);

}  // namespace oclpp
