// Follows `#if`, `#elif`, `#else` and `#endif`, to tell whether the compiler will see the current line.
#pragma once

#include <algorithm>
#include <vector>

#include "source/macros.hpp"

namespace oclpp::internal {

class Conditionals {
public:
    explicit Conditionals(Macros& macros) : macros_(macros) {}

    Truth is_seen() const { return open_.empty() ? Truth::yes : open_.back().seen; }

    /// Opens a conditional; its first branch is still to be entered.
    void open() { open_.push_back({.outside = is_seen()}); }

    /// Leaves the current branch, so that the next one's condition is judged without what was learnt there.
    void leave_branch() {
        if (open_.empty()) return;
        if (open_.back().taken == Truth::maybe) macros_.end_uncertain_branch();
        open_.back().taken = Truth::no;
    }

    void enter_branch(Truth condition) {
        if (open_.empty()) return;
        Conditional& current = open_.back();
        current.taken = std::min(condition, negated(current.earlier_taken));
        current.earlier_taken = std::max(current.earlier_taken, condition);
        current.seen = std::min(current.outside, current.taken);
        if (current.taken == Truth::maybe) macros_.begin_uncertain_branch();
    }

    void close() {
        leave_branch();
        if (!open_.empty()) open_.pop_back();
    }

    static Truth negated(Truth truth) {
        if (truth == Truth::maybe) return truth;
        return truth == Truth::yes ? Truth::no : Truth::yes;
    }

private:
    struct Conditional {
        Truth outside = Truth::yes;
        Truth earlier_taken = Truth::no;
        Truth taken = Truth::no;
        Truth seen = Truth::no;
    };

    Macros& macros_;
    std::vector<Conditional> open_;
};

}  // namespace oclpp::internal
