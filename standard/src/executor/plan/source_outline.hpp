// Cuts a program's text into its functions, macros and declarations, without preprocessing it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace oclpp::internal::exec {

bool is_identifier(std::string_view token) noexcept;

/// Every branch of every `#if` counts, and a name may have several definitions. Where macros hide the
/// structure, a definition holds more text or has more names than it should, never less.
class SourceOutline {
public:
    struct Definition {
        std::vector<std::string> tokens;
        std::vector<std::string> parameters;
        bool is_macro = false;
        /// A variable in a device's global memory, of which each device has its own.
        bool is_global_variable = false;
    };

    explicit SourceOutline(std::string_view source);

    /// True if there is no text, or it includes text that is not there.
    bool is_incomplete() const noexcept { return incomplete_; }
    const std::vector<Definition>& definitions() const noexcept { return definitions_; }
    /// Where in definitions() this name may be defined.
    std::span<const std::size_t> named(const std::string& name) const;
    /// The definitions whose names cannot be told, and which any kernel may therefore use.
    std::span<const std::size_t> unnamed() const noexcept { return unnamed_; }

private:
    using Tokens = std::vector<std::string>;

    /// Records the macros, and gives the tokens outside directives.
    Tokens read_directives(std::string_view source);
    void add_macro(const Tokens& line, bool has_parameters);
    void add_code(Tokens tokens);
    bool declares_variable(std::span<const std::string> head) const;
    void add_name(const std::string& name, std::size_t definition);
    bool is_macro(const std::string& name) const;
    void add_names_from_macro(const std::string& macro, bool is_called, std::size_t definition);

    std::vector<Definition> definitions_;
    std::unordered_map<std::string, std::vector<std::size_t>> names_;
    std::vector<std::size_t> unnamed_;
    bool incomplete_ = false;
    bool braces_match_ = true;
};

}  // namespace oclpp::internal::exec
