// Wait-list pruning: the few events that stand for a list of any length.
#pragma once
#include <cstddef>
#include <span>

#include <oclpp/detail/light_std.hpp>
#include <oclpp/detail/small_vector.hpp>

namespace oclpp::internal {
class Node;
}

namespace oclpp::detail {

/// Waiting for the members is the same as waiting for all that were added, failures included: a node is
/// left out only if it has succeeded, or if a member runs after it and will inherit any failure of its.
class Frontier {
public:
    using Member = std::shared_ptr<internal::Node>;

    /// Amortised O(1). Each time the frontier has doubled, it asks its members for their status.
    void add(Member node);
    void add(const Frontier& other);

    /// Leaves at most one member of each chain, and none that is known to have succeeded.
    void compact();
    /// Whether add() has merged all that can be merged.
    bool is_merged() const noexcept { return members_.size() <= searched; }

    std::span<const Member> members() const noexcept { return {members_.data(), members_.size()}; }

private:
    static constexpr std::size_t searched = 8;

    SmallVector<Member, 4> members_;
    std::size_t compact_at_ = 2 * searched;
};

}  // namespace oclpp::detail
