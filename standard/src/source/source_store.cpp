// The search order of includes: beside the includer, then in memory, then in the include folders.
#include "source/source_store.hpp"

#include <fmt/format.h>

#include <set>
#include <system_error>
#include <utility>

#include "source/file.hpp"
#include "source/macros.hpp"

namespace oclpp::internal {
namespace {

/// The text of each header that `file` finds beside itself. They tell like files of two folders apart.
std::vector<std::string_view> neighbours_of(const SourceFile& file) {
    std::vector<std::string_view> texts;
    std::set<const std::string*> seen;
    for (const Directive& directive : file.directives) {
        if (directive.kind != DirectiveKind::include) continue;
        const std::vector<Token> tokens = file.tokens(directive, max_macro_tokens);
        std::span<const Token> operand = std::span(tokens).subspan(1);
        const std::optional<HeaderName> header = take_header_name(operand);
        if (!header || !header->quoted) continue;
        const auto& files = file.memory->files;
        const auto found =
            files.find(memory_path(std::filesystem::path(file.name).parent_path(), header->path));
        if (found != files.end() && seen.insert(&found->second).second) texts.emplace_back(found->second);
    }
    return texts;
}

}  // namespace

std::string memory_path(const std::filesystem::path& folder, const std::filesystem::path& name) {
    return (folder / name).lexically_normal().generic_string();
}

std::string SourceTooLarge::message() const {
    return fmt::format(
        "with '{}' the program's source passes the limit of {} MiB, counting a header each time it is "
        "included",
        file, max_source_bytes >> 20);
}

SourceStore::SourceStore(std::vector<std::string> include_dirs, const MemoryFiles* headers)
    : include_dirs_(std::move(include_dirs)), headers_(headers) {}

void SourceStore::identify(SourceFile& file, std::string identity) {
    file.identity = identities_.try_emplace(std::move(identity), identities_.size()).first->second;
}

SourceFile& SourceStore::add(std::string name, std::string_view bytes, std::string identity) {
    bytes_held_ += bytes.size();
    if (bytes_held_ > max_source_bytes) throw SourceTooLarge{std::move(name)};
    SourceFile& file = files_.emplace_back(std::move(name), bytes);
    identify(file, std::move(identity));
    return file;
}

const SourceFile& SourceStore::add_text(std::string name, std::string_view text) {
    return add(std::move(name), text, fmt::format("text {}", files_.size()));
}

const SourceFile& SourceStore::add_memory(const MemoryFiles& memory, const std::string& name) {
    const SourceFile*& known = by_path_[{&memory, name}];
    if (known == nullptr) {
        // Two embedded sources may each bring a copy of one header, which `#pragma once` must see as one.
        const std::string& text = memory.files.at(name);
        SourceFile& file = add(name, text, "");
        file.memory = &memory;
        std::string identity =
            fmt::format("memory {} {}", std::filesystem::path(name).filename().string(), text);
        for (const std::string_view neighbour : neighbours_of(file))
            identity += fmt::format(" {}", std::hash<std::string_view>()(neighbour));
        identify(file, std::move(identity));
        known = &file;
    }
    return *known;
}

const SourceFile& SourceStore::add_file(const std::filesystem::path& path) {
    // Only the folder is resolved: compilers look beside a symbolic link, not beside its target.
    const auto located =
        std::filesystem::canonical(std::filesystem::absolute(path).parent_path()) / path.filename();
    const SourceFile*& known = by_path_[{nullptr, located.string()}];
    if (known == nullptr) {
        const std::optional<std::string> bytes = read_file(located, max_source_bytes - bytes_held_);
        if (!bytes) throw SourceTooLarge{path.string()};
        std::error_code no_target;  // a pipe
        const auto target = std::filesystem::canonical(located, no_target);
        SourceFile& file = add(path.string(), *bytes, "disk " + (no_target ? located : target).string());
        file.disk_path = located;
        known = &file;
    }
    return *known;
}

const SourceFile& SourceStore::add_root_file(const std::filesystem::path& path) {
    try {
        return add_file(path);
    } catch (const std::system_error& error) {
        std::error_code ignored;
        const std::string where =
            fmt::format(" (the working folder is '{}')", std::filesystem::current_path(ignored).string());
        throw SourceUnreadable(fmt::format("cannot read source file '{}'{}: {}", path.string(),
                                           path.is_relative() ? where : "", error.code().message()));
    }
}

const SourceFile* SourceStore::in_memory(const MemoryFiles& memory, const std::string& name) {
    return memory.files.contains(name) ? &add_memory(memory, name) : nullptr;
}

const SourceFile* SourceStore::on_disk(const std::filesystem::path& path,
                                       const std::filesystem::path& shown) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return nullptr;
    // Dropping "x/.." leads elsewhere when x is a symbolic link.
    const auto tidy = shown.lexically_normal();
    const auto& name = std::filesystem::equivalent(tidy, path, ignored) ? tidy : path;
    try {
        return &add_file(name);
    } catch (const std::system_error& error) {
        SourceFile& file = add(name.string(), "", "unreadable " + name.string());
        file.fault = {file.name, 1, 1, "cannot read the file: " + error.code().message()};
        return &file;
    }
}

const SourceFile* SourceStore::search(const HeaderName& header, const SourceFile& from) {
    const std::filesystem::path path(header.path);
    const auto folder = std::filesystem::path(from.name).parent_path();
    if (from.memory != nullptr) {
        if (header.quoted || path.is_absolute()) {
            if (const auto* file = in_memory(*from.memory, memory_path(folder, path))) return file;
        }
    } else if (path.is_absolute() || (header.quoted && !from.disk_path.empty())) {
        if (const auto* file = on_disk(from.disk_path.parent_path() / path, folder / path)) return file;
    }
    for (const MemoryFiles* memory : {from.memory, headers_}) {
        if (memory == nullptr) continue;
        for (const std::string& dir : memory->include_dirs) {
            if (const auto* file = in_memory(*memory, memory_path(dir, path))) return file;
        }
    }
    for (const std::string& dir : include_dirs_) {
        if (const auto* file = on_disk(dir / path, dir / path)) return file;
    }
    return nullptr;
}

const SourceFile* SourceStore::find(const HeaderName& header, const SourceFile& from) {
    const auto [lookup, is_new] = lookups_.try_emplace({&from, header.quoted, header.path}, nullptr);
    if (is_new) lookup->second = search(header, from);
    return lookup->second;
}

std::string SourceStore::describe_missing(const HeaderName& header, const SourceFile& from) const {
    std::vector<std::string> places;
    if (from.memory != nullptr) places.emplace_back("among the embedded files");
    if (header.quoted && !from.disk_path.empty()) places.push_back(fmt::format("beside '{}'", from.name));
    for (const std::string& dir : include_dirs_) {
        std::error_code ignored;
        places.push_back(fmt::format("in '{}'{}", dir,
                                     std::filesystem::is_directory(dir, ignored) ? "" : " (no such folder)"));
    }
    return fmt::format("'{}' file not found{}{}{}", header.path, places.empty() ? "" : " ",
                       fmt::join(places, " or "),
                       include_dirs_.empty() ? "; no include folder was given" : "");
}

}  // namespace oclpp::internal
