// Merges the events of a wait list, chain by chain.
#include <oclpp/detail/frontier.hpp>

#include <algorithm>
#include <tuple>

#include "event/node.hpp"

namespace oclpp::detail {
namespace {

/// Makes `member` stand for `node` too, if one of the two can.
bool merge_into(Frontier::Member& member, Frontier::Member& node) {
    if (member == node) return true;
    const internal::Place kept = member->place(), added = node->place();
    if (kept.chain == 0 || kept.chain != added.chain) return false;

    // What was queued after a failure became known does not inherit it, so there the earlier one must stay.
    // It can stand for the later one, since a wait list with a known failure is refused.
    const bool added_is_later = added.position > kept.position;
    const bool earlier_failed = (added_is_later ? member : node)->known_failure() != nullptr;
    if (added_is_later != earlier_failed) member = std::move(node);
    return true;
}

}  // namespace

void Frontier::add(Member node) {
    if (node->has_succeeded()) return;
    // A command that waited for the list stands for all of it, however many chains that had.
    if (auto causes = is_merged() ? internal::Node::Causes() : node->causes_if_at_least(members_.size() / 2);
        !causes.empty()) {
        compact();
        std::ranges::sort(causes);
        const auto dropped = std::ranges::remove_if(
            members_, [&](const Member& member) { return std::ranges::binary_search(causes, member); });
        members_.resize(members_.size() - dropped.size());
    }
    for (std::size_t back = 1; back <= std::min(members_.size(), searched); ++back)
        if (merge_into(members_[members_.size() - back], node)) return;
    members_.push_back(std::move(node));

    if (members_.size() < compact_at_) return;
    for (const Member& member : members_) member->advance();
    compact();
    compact_at_ = 2 * std::max(members_.size(), searched);
}

void Frontier::add(const Frontier& other) {
    const bool needs_no_merging = members_.empty() && other.is_merged();
    compact_at_ = std::max(compact_at_, other.compact_at_);
    for (const Member& member : other.members_) {
        if (member->has_succeeded()) continue;
        needs_no_merging ? members_.emplace_back(member) : add(member);
    }
}

void Frontier::compact() {
    if (!is_merged()) {
        std::ranges::sort(members_, {}, [](const Member& member) {
            return std::tuple(member->place().chain, member.get());
        });
    }
    std::size_t kept = 0;
    for (Member& member : members_) {
        if (member->has_succeeded() || (kept > 0 && merge_into(members_[kept - 1], member))) continue;
        members_[kept++].swap(member);
    }
    members_.resize(kept);
}

}  // namespace oclpp::detail
