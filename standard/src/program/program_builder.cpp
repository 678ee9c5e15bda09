// ProgramBuilder's setters, which only fill in a recipe.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "program/make_program.hpp"
#include "program/recipe.hpp"

namespace oclpp {
namespace {

/// Adds a `#define` or `#undef` line in place of any earlier one for that macro.
void set_macro_line(std::vector<std::string>& lines, std::string line) {
    const auto macro_of = [](std::string_view text) {
        text.remove_prefix(text.find(' ') + 1);
        return text.substr(0, text.find_first_of(" ("));
    };
    std::erase_if(lines, [&](const std::string& earlier) { return macro_of(earlier) == macro_of(line); });
    lines.push_back(std::move(line));
}

}  // namespace

ProgramBuilder::ProgramBuilder() noexcept = default;
ProgramBuilder::ProgramBuilder(ProgramBuilder&& other) noexcept = default;
ProgramBuilder::~ProgramBuilder() = default;

ProgramBuilder::ProgramBuilder(const ProgramBuilder& other)
    : recipe_(std::make_shared<internal::ProgramRecipe>(other.recipe())) {}

ProgramBuilder& ProgramBuilder::operator=(ProgramBuilder other) noexcept {
    recipe_ = std::move(other.recipe_);
    return *this;
}

internal::ProgramRecipe& ProgramBuilder::edit() {
    if (!recipe_) recipe_ = std::make_shared<internal::ProgramRecipe>();
    return *recipe_;
}

const internal::ProgramRecipe& ProgramBuilder::recipe() const {
    static const auto* const empty = new internal::ProgramRecipe;  // A user's statics may outlive ours.
    return recipe_ ? *recipe_ : *empty;
}

ProgramBuilder& ProgramBuilder::src(std::string_view text, std::string_view name) & {
    auto& sources = edit().sources;
    const auto strings = std::ranges::count_if(
        sources, [](const auto& source) { return std::holds_alternative<internal::TextSource>(source); });
    const std::string numbered = strings == 0 ? "<string>" : fmt::format("<string {}>", strings + 1);
    sources.emplace_back(
        internal::TextSource{name.empty() ? numbered : std::string(name), std::string(text)});
    return *this;
}

ProgramBuilder& ProgramBuilder::src(const EmbeddedSource& source) & {
    if (source.files.empty()) throw Error(CL_INVALID_VALUE, "an embedded source has no files");
    internal::MemorySource copy{internal::memory_path("", source.files[0].name), {}};
    for (const EmbeddedFile& file : source.files)
        copy.files.files.emplace(internal::memory_path("", file.name), file.text);
    copy.files.include_dirs.assign(source.include_dirs.begin(), source.include_dirs.end());
    edit().sources.emplace_back(std::move(copy));
    return *this;
}

ProgramBuilder& ProgramBuilder::src_file(const detail::Path& path) & {
    edit().sources.emplace_back(internal::FileSource{path.text});
    return *this;
}

ProgramBuilder& ProgramBuilder::header(std::string_view name, std::string_view text) & {
    edit().headers.files[internal::memory_path("", name)] = text;
    return *this;
}

ProgramBuilder& ProgramBuilder::include_dir(const detail::Path& path) & {
    edit().options.include_dirs.push_back(path.text.empty() ? "." : path.text);
    return *this;
}

ProgramBuilder& ProgramBuilder::define(std::string_view name, std::string_view text) & {
    set_macro_line(edit().options.macro_lines, internal::define_line(name, text));
    return *this;
}

ProgramBuilder& ProgramBuilder::option(std::string_view text) & {
    internal::SplitOptions added = internal::split_options(text);
    internal::SplitOptions& options = edit().options;
    for (std::string& line : added.macro_lines) set_macro_line(options.macro_lines, std::move(line));
    for (const std::string& folder : added.include_dirs) include_dir(folder);
    internal::add_option(options.driver_options, added.driver_options);
    options.reads_files |= added.reads_files;
    return *this;
}

ProgramBuilder& ProgramBuilder::language_version(Version version) & {
    return detail::set(*this, edit().language_version, version);
}

ProgramBuilder& ProgramBuilder::devices(const std::vector<Device>& devices) & {
    return detail::set(*this, edit().devices, devices);
}

ProgramBuilder& ProgramBuilder::binaries(std::vector<std::vector<std::byte>> binaries) & {
    return detail::set(*this, edit().binaries, std::move(binaries));
}

ProgramBuilder& ProgramBuilder::il(detail::HostSource module) & {
    edit().il.emplace(module.bytes.begin(), module.bytes.end());
    return *this;
}

ProgramBuilder& ProgramBuilder::specialize(cl_uint id, std::span<const std::byte> value) {
    edit().specialization_constants[id].assign(value.begin(), value.end());
    return *this;
}

ProgramBuilder& ProgramBuilder::built_in_kernels(std::vector<std::string> names) & {
    return detail::set(*this, edit().built_in_kernels, std::move(names));
}

ProgramBuilder& ProgramBuilder::link(const std::vector<Program>& programs) & {
    auto& all = edit().programs_to_link;
    if (!all) all.emplace();
    all->insert(all->end(), programs.begin(), programs.end());
    return *this;
}

Program ProgramBuilder::build(const Context& context) const {
    return internal::make_program(recipe(), context, internal::BuildStep::build);
}

Program ProgramBuilder::compile(const Context& context) const {
    return internal::make_program(recipe(), context, internal::BuildStep::compile);
}

ProgramBuilder ProgramBuilder::binaries(std::vector<std::vector<std::byte>> binaries) && {
    return std::move(this->binaries(std::move(binaries)));
}

ProgramBuilder ProgramBuilder::built_in_kernels(std::vector<std::string> names) && {
    return std::move(built_in_kernels(std::move(names)));
}

}  // namespace oclpp
