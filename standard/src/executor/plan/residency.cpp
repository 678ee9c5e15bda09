// Keeps the runs of an array's residency cut and merged.
#include "executor/plan/residency.hpp"

#include <iterator>

namespace oclpp::internal::exec {

Residency::Residency(std::size_t len, Places places) : len_(len), starts_{{0, places}} {}

void Residency::wrote(Interval part, Places places) { update(part, 0, places); }

void Residency::copied(Interval part, Places places) { update(part, ~Places{0}, places); }

bool Residency::has(Interval part, Places places) const {
    if (part.empty()) return true;
    for (auto run = run_at(part.begin); run != starts_.end() && run->first < part.end; ++run)
        if ((run->second & places) == 0) return false;
    return true;
}

bool Residency::has_any(Places places) const {
    return std::ranges::any_of(starts_, [&](const auto& run) { return (run.second & places) != 0; });
}

std::vector<Residency::Run> Residency::missing(Interval part, Places places) const {
    std::vector<Run> runs;
    if (part.empty()) return runs;
    for (auto run = run_at(part.begin); run != starts_.end() && run->first < part.end; ++run) {
        if ((run->second & places) != 0) continue;
        const auto next = std::next(run);
        const std::size_t end = next == starts_.end() ? len_ : next->first;
        runs.push_back({{std::max(run->first, part.begin), std::min(end, part.end)}, run->second});
    }
    return runs;
}

Residency::Starts::const_iterator Residency::run_at(std::size_t position) const {
    return std::prev(starts_.upper_bound(position));
}

Residency::Starts::iterator Residency::cut_at(std::size_t position) {
    if (position == len_) return starts_.end();
    return starts_.try_emplace(position, run_at(position)->second).first;
}

void Residency::update(Interval part, Places kept, Places added) {
    if (part.empty()) return;
    const auto first = cut_at(part.begin);
    const auto last = cut_at(part.end);
    for (auto run = first; run != last; ++run) run->second = (run->second & kept) | added;

    auto run = first == starts_.begin() ? std::next(first) : first;
    while (run != starts_.end() && run->first <= part.end)
        run = run->second == std::prev(run)->second ? starts_.erase(run) : std::next(run);
}

}  // namespace oclpp::internal::exec
