// Walks the sources as a preprocessor would, deciding only what is the same on every device.
#include "source/flatten.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "source/conditionals.hpp"
#include "source/file_copier.hpp"

namespace oclpp::internal {
namespace {

/// What an inclusion counts for at least, so that the size limit also bounds their number.
constexpr std::size_t least_inclusion_bytes = 256;
/// How much may be inlined again on the chance that it is needed, before the includes are left to the driver.
constexpr std::size_t max_speculative_bytes = std::size_t{4} << 20;

/// Facts that change how the whole text is written. When one turns up, the walk starts again.
struct WalkMode {
    bool mark_lines = false;
    bool leave_disk_headers = false;
};

/// Throws a WalkMode to start again in it, and a SourceFault to give up.
class IncludeWalk {
public:
    IncludeWalk(SourceStore& store, WalkMode mode, std::size_t max_bytes)
        : store_(store), mode_(mode), max_bytes_(max_bytes) {
        result_.source = FlatSource(mode.mark_lines);
    }

    Flattened run(std::span<const SourceFile* const> roots) && {
        for (const SourceFile* root : roots) {
            enter(*root, 0);
            if (mode_.leave_disk_headers && !root->disk_path.empty()) {
                result_.driver_include_dirs.push_back(root->disk_path.parent_path());
            }
        }
        if (mode_.leave_disk_headers) {
            const auto& dirs = store_.include_dirs();
            result_.driver_include_dirs.insert(result_.driver_include_dirs.end(), dirs.begin(), dirs.end());
            result_.is_repeatable = false;
        }
        return std::move(result_);
    }

private:
    static std::string once_macro(const SourceFile& file) {
        return fmt::format("OCLPP_ONCE_{}", file.identity);
    }

    void report(SourceFault fault) {
        if (conditionals_.is_seen() == Truth::yes) throw fault;
        result_.source.append("#error " + string_literal(fault.message), {fault.file, fault.line});
    }

    void leave_headers_to_driver() const {
        if (!mode_.leave_disk_headers) throw WalkMode{mode_.mark_lines, true};
    }

    void count(const SourceFile& file, std::size_t depth) {
        const std::size_t bytes = std::max(file.text.size(), depth > 0 ? least_inclusion_bytes : 0);
        total_bytes_ += bytes;
        if (!entered_.insert(&file).second && conditionals_.is_seen() == Truth::maybe)
            speculative_bytes_ += bytes;
        if (speculative_bytes_ > max_speculative_bytes && !file.disk_path.empty()) leave_headers_to_driver();
        if (total_bytes_ > max_bytes_) throw SourceTooLarge{file.name};
    }

    void enter(const SourceFile& file, std::size_t depth) {
        const std::string once = once_macro(file);
        const Truth seen_once = macros_.was_ever_set(once) ? macros_.is_defined(once) : Truth::no;
        if (seen_once == Truth::yes) return;
        if (file.guard_covers_all_text && macros_.is_defined(file.guard) == Truth::yes) return;
        if (file.fault) return report(*file.fault);
        // Roots are joined as OpenCL joins strings, so one may close what another opened.
        if (file.unbalanced && depth > 0) return report(*file.unbalanced);

        count(file, depth);
        if (file.uses_position_macros && !mode_.mark_lines) throw WalkMode{true, mode_.leave_disk_headers};
        if (file.uses_time_macros) result_.is_repeatable = false;
        // The one assumption: no driver predefines an include guard. Without it every guarded include would
        // stay uncertain, and shared headers would be inlined once for each route to them.
        if (!file.guard.empty() && !macros_.was_ever_set(file.guard)) macros_.undefine(file.guard);

        if (seen_once == Truth::no) return copy(file, depth);
        result_.source.append("#ifndef " + once, {file.name, 1});
        conditionals_.open();
        conditionals_.enter_branch(Truth::maybe);
        copy(file, depth);
        conditionals_.close();
        result_.source.append("#endif", {file.name, 1});
    }

    void copy(const SourceFile& file, std::size_t depth) {
        FileCopier copier(file, result_.source);
        for (const Directive& directive : file.directives) {
            const bool dead = conditionals_.is_seen() == Truth::no;
            switch (directive.kind) {
                case DirectiveKind::begin_if:
                case DirectiveKind::next_branch:
                case DirectiveKind::end_if: follow_conditional(copier, directive); break;
                case DirectiveKind::define:
                case DirectiveKind::undef:
                    if (!dead) note_macro(file.tokens(directive, max_macro_tokens));
                    break;
                case DirectiveKind::include: include(copier, directive, depth + 1); break;
                case DirectiveKind::line:
                    if (!dead) copier.renumber(directive);
                    break;
                case DirectiveKind::pragma:
                    if (!dead) note_pragma(copier, directive);
                    break;
            }
            // What we add ourselves, such as `#line`, is small unless the sources are made to provoke it.
            if (result_.source.text().size() > 2 * max_bytes_) throw SourceTooLarge{file.name};
        }
        copier.copy_rest();
    }

    void note_macro(const std::vector<Token>& tokens) {
        if (tokens.size() < 2) return;
        if (tokens[0].text == "undef") return macros_.undefine(tokens[1].text);
        if (asks_for_header(std::span(tokens).subspan(2))) header_asking_macros_.insert(tokens[1].text);
        const bool has_parameters = tokens.size() > 2 && tokens[2].text == "(" && !tokens[2].follows_space;
        if (has_parameters || tokens.size() == max_macro_tokens)
            return macros_.define(tokens[1].text, std::nullopt);
        macros_.define(tokens[1].text, std::vector(tokens.begin() + 2, tokens.end()));
    }

    void note_pragma(FileCopier& copier, const Directive& directive) {
        const std::vector<Token> tokens = copier.file().tokens(directive, 4);
        if (tokens.size() >= 2 && tokens[1].text == "once") {
            const std::string once = once_macro(copier.file());
            copier.replace(directive, "#define " + once);
            macros_.define(once, std::nullopt);
        } else if (tokens.size() == 4 && tokens[1].text == "pop_macro" &&
                   tokens[3].kind == TokenKind::literal) {
            macros_.forget(tokens[3].text.substr(1, tokens[3].text.size() - 2));
        }
    }

    void follow_conditional(FileCopier& copier, const Directive& directive) {
        bool replaced = false;
        if (directive.kind == DirectiveKind::end_if) {
            conditionals_.close();
        } else {
            if (directive.kind == DirectiveKind::begin_if) conditionals_.open();
            conditionals_.leave_branch();
            std::vector<Token> tokens = copier.file().tokens(directive, max_macro_tokens + 2);
            replaced = tokens.size() <= max_macro_tokens && answer_has_include(tokens, copier.file());
            if (tokens[0].text.ends_with("if") && asks_for_header(tokens)) leave_headers_to_driver();
            if (replaced) copier.replace(directive, "#" + spell(tokens));
            conditionals_.enter_branch(condition_of(tokens));
        }
        // The compiler skips the `#line` directives of a dead branch, so a new one must follow it.
        if (mode_.mark_lines && !replaced && directive.kind != DirectiveKind::begin_if)
            copier.copy_through(directive);
    }

    Truth condition_of(std::span<const Token> tokens) const {
        const std::string& word = tokens[0].text;
        if (word == "else") return Truth::yes;
        if (word == "if" || word == "elif") return evaluate_condition(tokens.subspan(1), macros_);
        if (tokens.size() < 2 || word.starts_with("elif")) return Truth::maybe;
        const Truth defined = macros_.is_defined(tokens[1].text);
        return word == "ifdef" ? defined : Conditionals::negated(defined);
    }

    /// Whether a `__has_include` is left in `tokens`, or behind a macro among them.
    bool asks_for_header(std::span<const Token> tokens) const {
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            if (header_asking_macros_.contains(tokens[i].text)) return true;
            if (tokens[i].text == "__has_include" && i + 1 < tokens.size() && tokens[i + 1].text == "(")
                return true;
        }
        return false;
    }

    /// Puts 1 or 0 for each `__has_include(name)`, which the driver could not answer without the folders.
    bool answer_has_include(std::vector<Token>& tokens, const SourceFile& from) {
        bool answered = false;
        for (auto at = tokens.begin(); tokens.end() - at > 2; ++at) {
            if (at->text != "__has_include" || at[1].text != "(") continue;
            std::span<const Token> rest(at + 2, tokens.end());
            std::optional<HeaderName> header = take_header_name(rest);
            if (!header) {
                header = quoted_header_behind(rest.first(1));
                rest = rest.subspan(1);
            }
            if (!header || rest.empty() || rest[0].text != ")") continue;
            *at = {.kind = TokenKind::number,
                   .text = store_.find(*header, from) ? "1" : "0",
                   .follows_space = true};
            tokens.erase(at + 1, tokens.end() - std::ssize(rest) + 1);
            answered = true;
        }
        return answered;
    }

    void include(FileCopier& copier, const Directive& directive, std::size_t depth) {
        if (conditionals_.is_seen() == Truth::no) {
            return copier.replace(directive, "#error \"oclpp took this #include to be in a dead branch\"");
        }
        const std::optional<HeaderName> header = header_of(copier.file().tokens(directive, max_macro_tokens));
        if (!header) {
            leave_headers_to_driver();
            return macros_.forget_all();
        }
        const SourceFile* file = store_.find(*header, copier.file());
        if (file == nullptr && !header->quoted && conditionals_.is_seen() == Truth::yes) {
            result_.is_repeatable = false;  // It may be one of the compiler's own headers.
            return macros_.forget_all();
        }
        if (file != nullptr && mode_.leave_disk_headers && !file->disk_path.empty()) {
            // A header's name has no escapes. As the user wrote it, it is found in the driver's folders.
            const std::string path = file->disk_path.string();
            if (path.find_first_of("\"?\r\n") == std::string::npos)
                copier.replace(directive, fmt::format("#include \"{}\"", path));
            return macros_.forget_all();
        }
        copier.replace(directive);
        if (file == nullptr)
            return report(copier.fault_at(directive, store_.describe_missing(*header, copier.file())));
        if (depth <= max_include_depth) return enter(*file, depth);
        report(copier.fault_at(directive,
                               fmt::format("#include of '{}' is nested more than {} deep; do the headers "
                                           "include each other without a guard?",
                                           header->path, max_include_depth)));
    }

    /// Nothing if only the compiler can tell which header is meant.
    std::optional<HeaderName> header_of(std::span<const Token> tokens) {
        if (tokens[0].text != "include") return std::nullopt;
        tokens = tokens.subspan(1);
        if (auto header = take_header_name(tokens)) return header;
        result_.is_repeatable = false;
        return quoted_header_behind(tokens);
    }

    std::optional<HeaderName> quoted_header_behind(std::span<const Token> tokens) const {
        const auto expanded = macros_.expand(tokens);
        if (!expanded) return std::nullopt;
        tokens = *expanded;
        auto header = take_header_name(tokens);
        // Between < and >, any word might be a macro of the driver's.
        return header && header->quoted ? header : std::nullopt;
    }

    SourceStore& store_;
    WalkMode mode_;
    std::size_t max_bytes_;
    Flattened result_;
    Macros macros_;
    Conditionals conditionals_{macros_};
    std::unordered_set<const SourceFile*> entered_;
    std::unordered_set<std::string> header_asking_macros_;
    std::size_t total_bytes_ = 0;
    std::size_t speculative_bytes_ = 0;
};

}  // namespace

Flattened flatten(std::span<const SourceFile* const> roots, SourceStore& store, std::size_t max_bytes) {
    for (WalkMode mode;;) {
        try {
            return IncludeWalk(store, mode, max_bytes).run(roots);
        } catch (const WalkMode& needed) {
            mode = needed;
        } catch (const SourceFault& fault) {
            Flattened failed;
            failed.fault = fault;
            return failed;
        }
    }
}

}  // namespace oclpp::internal
