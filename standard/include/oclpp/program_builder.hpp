// ProgramBuilder: says what a program is made from, and builds it.
#pragma once
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <oclpp/context.hpp>
#include <oclpp/detail/light_std.hpp>
#include <oclpp/detail/path.hpp>
#include <oclpp/embedded_source.hpp>

namespace oclpp {
namespace internal {
struct ProgramRecipe;
}
class Program;

namespace detail {

/// What has a literal in OpenCL C.
template <class T>
concept Literal = std::is_same_v<T, bool> || (Element<T> && type_info<T>.scalar != ScalarKind::none);

/// OpenCL C for exactly this value, of exactly its type.
std::string literal_text(const TypeInfo& type, std::span<const std::byte> value);

template <Literal T>
std::string literal_text(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        return value ? "true" : "false";
    } else {
        return literal_text(type_info<T>, bytes_of(value));
    }
}

}  // namespace detail

/// A program is made from one of: sources, binaries, IL, built-in kernels, or programs to link.
/// A builder may be copied, and built any number of times; files are read anew by each build.
class [[nodiscard]] ProgramBuilder {
public:
    /// A builder with nothing in it.
    ProgramBuilder() noexcept;
    /// Copies are independent of each other.
    ///@{
    ProgramBuilder(const ProgramBuilder& other);
    ProgramBuilder(ProgramBuilder&& other) noexcept;
    ProgramBuilder& operator=(ProgramBuilder other) noexcept;
    ///@}
    ~ProgramBuilder();

    /// Adds OpenCL C. Messages call it `name`, by default `<string>`, then `<string 2>` and so on.
    ProgramBuilder& src(std::string_view text, std::string_view name = {}) &;
    ProgramBuilder src(std::string_view text, std::string_view name = {}) && {
        return std::move(src(text, name));
    }
    /// Adds a source with its headers, as `oclpp embed` wrote them.
    ProgramBuilder& src(const EmbeddedSource& source) &;
    ProgramBuilder src(const EmbeddedSource& source) && { return std::move(src(source)); }
    /// Adds a file of OpenCL C, in UTF-8. Its `#include "…"` lines look beside it first.
    ProgramBuilder& src_file(const detail::Path& path) &;
    ProgramBuilder src_file(const detail::Path& path) && { return std::move(src_file(path)); }
    /// Adds a header that `#include` finds as `name`, before it looks in the include folders.
    ProgramBuilder& header(std::string_view name, std::string_view text) &;
    ProgramBuilder header(std::string_view name, std::string_view text) && {
        return std::move(header(name, text));
    }
    /// Adds a folder in which `#include` looks.
    ProgramBuilder& include_dir(const detail::Path& path) &;
    ProgramBuilder include_dir(const detail::Path& path) && { return std::move(include_dir(path)); }

    /// Defines a macro as OpenCL C text, or redefines it. `name` may have parameters, as in `SQUARE(x)`.
    /// Text that would reach beyond the macro, such as an open comment, is an Error.
    ProgramBuilder& define(std::string_view name, std::string_view text = "1") &;
    ProgramBuilder define(std::string_view name, std::string_view text = "1") && {
        return std::move(define(name, text));
    }
    /// Defines a macro as an exact literal of the type of `value`: a number, a bool, an enum or a vector.
    template <detail::Literal T>
    ProgramBuilder& define(std::string_view name, const T& value) & {
        return define(name, detail::literal_text(value));
    }
    template <detail::Literal T>
    ProgramBuilder define(std::string_view name, const T& value) && {
        return std::move(define(name, value));
    }
    /// Adds options for the compiler, or for the linker after link(). Quotes group words as in a shell.
    /// -D, -U and -I act as define() and include_dir() do.
    ProgramBuilder& option(std::string_view text) &;
    ProgramBuilder option(std::string_view text) && { return std::move(option(text)); }
    /// The version of OpenCL C, such as `{2, 0}`; by default the device's highest 1.x.
    ProgramBuilder& language_version(Version version) &;
    ProgramBuilder language_version(Version version) && { return std::move(language_version(version)); }
    /// Builds for these devices of the context only; by default for all.
    ProgramBuilder& devices(const std::vector<Device>& devices) &;
    ProgramBuilder devices(const std::vector<Device>& devices) && {
        return std::move(this->devices(devices));
    }

    /// One binary for each device, in order: from Program::binaries(), or a driver's own. Ours are refused if
    /// they are damaged; a driver's own cannot be checked, and most drivers crash on a damaged one.
    ProgramBuilder& binaries(std::vector<std::vector<std::byte>> binaries) &;
    ProgramBuilder binaries(std::vector<std::vector<std::byte>> binaries) &&;
    /// A SPIR-V module, in any host range.
    ProgramBuilder& il(detail::HostSource module) &;
    ProgramBuilder il(detail::HostSource module) && { return std::move(il(module)); }
    /// Sets the specialization constant `id` of the SPIR-V module. Needs OpenCL 2.2.
    template <detail::Literal T>
    ProgramBuilder& specialization_constant(cl_uint id, const T& value) & {
        return specialize(id, std::as_bytes(std::span(&value, 1)));
    }
    template <detail::Literal T>
    ProgramBuilder specialization_constant(cl_uint id, const T& value) && {
        return std::move(specialization_constant(id, value));
    }
    /// Kernels that the devices have built in, from `device_info::built_in_kernels`. Needs OpenCL 1.2.
    ProgramBuilder& built_in_kernels(std::vector<std::string> names) &;
    ProgramBuilder built_in_kernels(std::vector<std::string> names) &&;
    /// Adds programs from compile(), or libraries, for build() to link. With the option `-create-library` the
    /// result is a library. Needs OpenCL 1.2.
    ProgramBuilder& link(const std::vector<Program>& programs) &;
    ProgramBuilder link(const std::vector<Program>& programs) && { return std::move(link(programs)); }

    /// Builds the program, or takes it from the cache. A mistake in the source is a BuildError.
    Program build(const Context& context) const;
    /// Compiles sources or IL without linking them, for link(). Needs OpenCL 1.2.
    Program compile(const Context& context) const;

private:
    ProgramBuilder& specialize(cl_uint id, std::span<const std::byte> value);
    internal::ProgramRecipe& edit();
    const internal::ProgramRecipe& recipe() const;

    /// Never shared; a unique_ptr takes longer to compile.
    std::shared_ptr<internal::ProgramRecipe> recipe_;
};

}  // namespace oclpp
