// What can be known about macros without the device's compiler, which predefines some of its own.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "source/lexer.hpp"

namespace oclpp::internal {

/// A condition's outcome, or whether the compiler will see a line.
enum class Truth { no, maybe, yes };

/// Conditions and macro bodies with more tokens than this are not looked into.
inline constexpr std::size_t max_macro_tokens = 256;

/// Facts about macros. One learnt in a branch that may not be taken holds only until that branch ends.
class Macros {
public:
    /// `body` is nothing for a macro that takes parameters or is too long to keep.
    void define(const std::string& name, std::optional<std::vector<Token>> body);
    void undefine(const std::string& name);
    void forget(const std::string& name);
    /// For text that the compiler reads and we do not.
    void forget_all();

    void begin_uncertain_branch();
    void end_uncertain_branch();

    Truth is_defined(const std::string& name) const;
    bool was_ever_set(const std::string& name) const { return facts_.contains(name); }

    /// Replaces the macros whose bodies are known, except after `defined`. Nothing if that grows too long.
    std::optional<std::vector<Token>> expand(std::span<const Token> tokens) const;

private:
    struct Fact {
        Truth defined = Truth::maybe;
        std::optional<std::vector<Token>> body;
        std::size_t branch = 0;
        std::size_t era = 0;
    };

    const Fact* fact_about(const std::string& name) const;
    bool expand_into(std::vector<Token>& out, std::span<const Token> tokens, std::vector<const Fact*>& active,
                     std::size_t& budget) const;

    std::unordered_map<std::string, Fact> facts_;
    /// By branch number, and the numbers of those that are open, innermost last.
    std::vector<bool> is_open_ = {true};
    std::vector<std::size_t> open_ = {0};
    std::size_t era_ = 0;
};

/// The outcome of `#if` with these tokens; `maybe` unless it is the same on every device.
Truth evaluate_condition(std::span<const Token> tokens, const Macros& macros);

}  // namespace oclpp::internal
