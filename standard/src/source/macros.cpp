// The table of facts about macros, and the expansion of those that take no parameters.
#include "source/macros.hpp"

#include <algorithm>
#include <utility>

namespace oclpp::internal {

void Macros::define(const std::string& name, std::optional<std::vector<Token>> body) {
    facts_[name] = {Truth::yes, std::move(body), open_.back(), era_};
}

void Macros::undefine(const std::string& name) {
    facts_[name] = {Truth::no, std::nullopt, open_.back(), era_};
}

void Macros::forget(const std::string& name) { facts_[name] = {}; }

void Macros::forget_all() { ++era_; }

void Macros::begin_uncertain_branch() {
    open_.push_back(is_open_.size());
    is_open_.push_back(true);
}

void Macros::end_uncertain_branch() {
    is_open_[open_.back()] = false;
    open_.pop_back();
}

const Macros::Fact* Macros::fact_about(const std::string& name) const {
    const auto found = facts_.find(name);
    const bool holds = found != facts_.end() && found->second.era == era_ && is_open_[found->second.branch];
    return holds ? &found->second : nullptr;
}

Truth Macros::is_defined(const std::string& name) const {
    const Fact* fact = fact_about(name);
    return fact != nullptr ? fact->defined : Truth::maybe;
}

bool Macros::expand_into(std::vector<Token>& out, std::span<const Token> tokens,
                         std::vector<const Fact*>& active, std::size_t& budget) const {
    for (const Token& token : tokens) {
        if (budget-- == 0) return false;
        const std::size_t before = out.size() - (!out.empty() && out.back().text == "(" ? 1 : 0);
        const bool is_operand = before > 0 && out[before - 1].text == "defined";
        const Fact* fact =
            token.kind == TokenKind::identifier && !is_operand ? fact_about(token.text) : nullptr;
        if (fact == nullptr || !fact->body || std::ranges::find(active, fact) != active.end()) {
            out.push_back(token);
            continue;
        }
        active.push_back(fact);
        if (!expand_into(out, *fact->body, active, budget)) return false;
        active.pop_back();
    }
    return true;
}

std::optional<std::vector<Token>> Macros::expand(std::span<const Token> tokens) const {
    std::vector<Token> out;
    std::vector<const Fact*> active;
    std::size_t budget = max_macro_tokens;
    if (!expand_into(out, tokens, active, budget)) return std::nullopt;
    return out;
}

}  // namespace oclpp::internal
