// Which part of an array is current where.
#pragma once

#include <map>
#include <vector>

#include "executor/plan/interval.hpp"

namespace oclpp::internal::exec {

class Residency {
public:
    /// Neighbouring elements that are current in the same places.
    struct Run {
        Interval part;
        Places places = 0;

        friend bool operator==(const Run&, const Run&) = default;
    };

    Residency(std::size_t len, Places places);

    /// `part` has new contents, which only `places` have.
    void wrote(Interval part, Places places);
    /// `places` now have the contents of `part` too.
    void copied(Interval part, Places places);

    /// Whether each element of `part` is current in at least one of `places`.
    bool has(Interval part, Places places) const;
    /// Whether some element is current in one of `places`.
    bool has_any(Places places) const;
    /// The runs of `part` that none of `places` has, in order. With no places, all of them.
    std::vector<Run> missing(Interval part, Places places) const;

private:
    using Starts = std::map<std::size_t, Places>;

    Starts::const_iterator run_at(std::size_t position) const;
    Starts::iterator cut_at(std::size_t position);
    void update(Interval part, Places kept, Places added);

    std::size_t len_;
    Starts starts_;  // Where each run begins. Neighbours differ, so this stays as small as the layout.
};

}  // namespace oclpp::internal::exec
