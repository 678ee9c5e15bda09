// Walks from a kernel through the functions and macros that it names.
#include "executor/plan/split_check.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

namespace oclpp::internal::exec {
namespace {

using Definition = SourceOutline::Definition;

constexpr auto misused_group_id = "get_group_id, other than to index a reduced array";

bool tells_about_dimension(std::string_view name) {
    return name == "get_global_size" || name == "get_num_groups" || name == "get_group_id" ||
           name == "get_global_offset";
}

bool tells_about_work_group(std::string_view name) {
    constexpr std::array prefixes{"get_local_", "get_enqueued_", "work_group_", "async_work_group_"};
    constexpr std::array names{"get_group_id", "get_num_groups", "barrier",
                               "local",        "__local",        "reqd_work_group_size"};
    if (name == "work_group_size_hint") return false;
    return std::ranges::any_of(prefixes, [&](auto prefix) { return name.starts_with(prefix); }) ||
           std::ranges::find(names, name) != names.end() || name.find("sub_group") != std::string_view::npos;
}

/// Whether the name at `at` is followed by `(d)`, with a literal `d` that is not `dimension`.
bool asks_other_dimension(std::span<const std::string> tokens, std::size_t at, std::size_t dimension) {
    if (at + 3 >= tokens.size() || tokens[at + 1] != "(" || tokens[at + 3] != ")") return false;
    const std::string& number = tokens[at + 2];
    const auto digit = static_cast<std::size_t>(number.front() - '0');
    return digit <= 2 && digit != dimension && number.find_first_not_of("uUlL", 1) == std::string::npos;
}

/// Follows where in an expression a token stands. Within a share `get_group_id` restarts at 0, which is
/// harmless only as an index into a reduced array: directly, or by way of a variable that serves nothing
/// else.
class IndexContext {
public:
    IndexContext(std::span<const std::string> tokens, std::set<std::string> reduced, bool starts_as_index)
        : tokens_(tokens),
          reduced_(std::move(reduced)),
          levels_{{starts_as_index, {}}},
          ends_(tokens.size()) {
        std::vector<std::size_t> open;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            ends_[at] = at;
            if (tokens[at] == "(") open.push_back(at);
            if (tokens[at] != ")" || open.empty()) continue;
            ends_[open.back()] = at;
            open.pop_back();
        }
    }

    /// Whether the name or the parenthesis at `at` is an address that is read or written through.
    bool is_dereferenced(std::size_t at) const {
        const std::size_t next = ends_[at] + 1;
        if (next < tokens_.size() && (tokens_[next] == "[" || tokens_[next] == "->")) return true;
        if (at == 0 || tokens_[at - 1] != "*") return false;
        // After a parenthesis, which may be a cast, `*` is not taken for a product.
        return at == 1 || (!is_type(tokens_[at - 2]) && tokens_[at - 2] != "]" &&
                           std::isdigit(static_cast<unsigned char>(tokens_[at - 2][0])) == 0);
    }

    void advance_to(std::size_t at) {
        const std::string& token = tokens_[at];
        const std::string& before = tokens_[at == 0 ? 0 : at - 1];
        if (token == "[") {
            levels_.push_back({is_reduced(at - 1), {}});
        } else if (token == "(") {
            levels_.push_back(is_identifier(before) || is_dereferenced(at) ? Level{} : levels_.back());
        } else if (token == "]" || token == ")") {
            if (levels_.size() > 1) levels_.pop_back();
        } else if (token == ";" || token == ",") {
            declares_next_ = token == "," && !initialised().empty();
            levels_.back() = {};
        } else if (token == "+" && is_reduced(at - 1) && (at < 2 || tokens_[at - 2] != "*")) {
            levels_.back().is_index = true;
        } else if (token == "=" && at >= 2 && is_identifier(before) &&
                   (is_type(tokens_[at - 2]) || (tokens_[at - 2] == "," && declares_next_))) {
            levels_.back().initialises = before;
        } else if (token.ends_with("=") || token == "?" || token == "&&" || token == "||") {
            levels_.back() = {};
        }
    }

    bool is_index() const { return levels_.back().is_index; }
    /// The variable being declared, if this is its initialiser.
    const std::string& initialised() const { return levels_.back().initialises; }

    /// Which arguments of the call whose name is at `at` are reduced arrays.
    std::uint64_t reduced_arguments(std::size_t at) const {
        if (reduced_.empty() || at + 1 >= tokens_.size() || tokens_[at + 1] != "(") return 0;
        std::uint64_t arguments = 0;
        std::size_t position = 0;
        int depth = 1;
        for (std::size_t i = at + 2; i + 1 < tokens_.size() && depth > 0 && position < 64; ++i) {
            depth += int{tokens_[i] == "("} - int{tokens_[i] == ")"};
            if (depth != 1) continue;
            if (tokens_[i] == ",") ++position;
            const bool alone = (tokens_[i - 1] == "(" || tokens_[i - 1] == ",") &&
                               (tokens_[i + 1] == ")" || tokens_[i + 1] == ",");
            if (alone && is_reduced(i)) arguments |= std::uint64_t{1} << position;
        }
        return arguments;
    }

private:
    struct Level {
        bool is_index = false;
        std::string initialises;
    };

    bool is_reduced(std::size_t at) const { return at < tokens_.size() && reduced_.contains(tokens_[at]); }
    static bool is_type(const std::string& token) {
        return is_identifier(token) && token != "else" && token != "do" && token != "return";
    }

    std::span<const std::string> tokens_;
    std::set<std::string> reduced_;
    std::vector<Level> levels_;
    std::vector<std::size_t> ends_;  // Where each token ends: for a "(", at its ")".
    bool declares_next_ = false;
};

class SplitWalk {
public:
    SplitWalk(const SourceOutline& source, SplitQuestion question)
        : source_(source), question_(question), variants_(source.definitions().size()) {}

    /// The first thing found that would tell.
    std::string from(const std::string& kernel) {
        for (const std::size_t index : source_.named(kernel))
            reach({index, question_.reduced_parameters, false});
        if (pending_.empty()) {
            for (std::size_t index = 0; index < variants_.size(); ++index) reach({index, 0, false});
        }
        for (const std::size_t index : source_.unnamed()) reach({index, 0, false});

        while (!pending_.empty()) {
            const Visit visit = pending_.back();
            pending_.pop_back();
            if (std::string found = scan(visit); !found.empty()) return found;
        }
        const auto leaks = [&](const std::string& name) { return free_in_macros_.contains(name); };
        return std::ranges::any_of(group_variables_, leaks) ? misused_group_id : "";
    }

private:
    struct Visit {
        std::size_t definition;
        std::uint64_t reduced_parameters;
        bool is_index;

        bool operator==(const Visit&) const = default;
    };

    void reach(Visit visit) {
        constexpr std::size_t most_variants = 8;  // Keeps the walk linear in the size of the source.
        auto& seen = variants_[visit.definition];
        if (seen.size() >= most_variants) visit = {visit.definition, 0, false};
        if (std::ranges::find(seen, visit) != seen.end()) return;
        seen.push_back(visit);
        pending_.push_back(visit);
    }

    std::string scan(const Visit& visit) {
        const Definition& definition = source_.definitions()[visit.definition];
        if (definition.is_global_variable) return "a program-scope variable";
        std::set<std::string> reduced;
        for (std::size_t index = 0; index < std::min<std::size_t>(definition.parameters.size(), 64); ++index)
            if ((visit.reduced_parameters >> index & 1U) != 0) reduced.insert(definition.parameters[index]);

        IndexContext context(definition.tokens, std::move(reduced), visit.is_index);
        std::set<std::string> holds_group;
        bool in_body = definition.is_macro;
        for (std::size_t at = 0; at < definition.tokens.size(); ++at) {
            const std::string& name = definition.tokens[at];
            context.advance_to(at);
            in_body = in_body || name == "{";
            if (name == "##") return "token pasting";
            if (!is_identifier(name)) continue;
            if (name == "get_global_linear_id" || name == "asm" || name.starts_with("__asm")) return name;
            if (!question_.has_local_size && tells_about_work_group(name))
                return name + ", and no local size is given";

            const bool tells = tells_about_dimension(name) &&
                               !asks_other_dimension(definition.tokens, at, question_.dimension);
            if (tells && (name != "get_group_id" || question_.reduced_parameters == 0)) return name;
            if (holds_group.contains(name) && context.is_dereferenced(at)) return misused_group_id;
            if ((tells || holds_group.contains(name)) && !context.is_index()) {
                if (context.initialised().empty()) return misused_group_id;
                holds_group.insert(context.initialised());
                group_variables_.insert(context.initialised());
            }
            if (definition.is_macro && !context.is_index() &&
                !std::ranges::count(definition.parameters, name))
                free_in_macros_.insert(name);
            follow(name, at, context, in_body ? variants_.size() : visit.definition);
        }
        return {};
    }

    void follow(const std::string& name, std::size_t at, const IndexContext& context, std::size_t except) {
        for (const std::size_t index : source_.named(name)) {
            if (index == except) continue;  // A function's head names the function itself.
            const Definition& named = source_.definitions()[index];
            const bool is_plain_macro = named.is_macro && named.parameters.empty();
            reach({index, context.reduced_arguments(at), is_plain_macro && context.is_index()});
        }
    }

    const SourceOutline& source_;
    SplitQuestion question_;
    std::vector<std::vector<Visit>> variants_;
    std::vector<Visit> pending_;
    std::set<std::string> group_variables_;
    std::set<std::string> free_in_macros_;
};

}  // namespace

std::string objection_to_split(const SourceOutline& source, const std::string& kernel,
                               SplitQuestion question) {
    if (source.is_incomplete()) return "the kernel's source is not known";
    const std::string found = SplitWalk(source, question).from(kernel);
    return found.empty() ? found : "the kernel uses " + found;
}

}  // namespace oclpp::internal::exec
