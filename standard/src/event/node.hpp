// A command's place in the dependency graph, which is where its true status is decided.
#pragma once
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include <oclpp/core/cl.hpp>
#include <oclpp/detail/small_vector.hpp>

namespace oclpp::internal {

/// Counts the failures that the library has learnt of. While it stands still, nothing needs checking again.
std::uint64_t failure_clock() noexcept;

/// One failure, shared by the command that failed and all its dependants.
struct Failure {
    Failure(cl_int status, std::string origin);

    const cl_int status;
    const std::string origin;  ///< What failed first, as messages name it.
    const std::uint64_t known_at;
    std::atomic<bool> seen = false;  ///< Whether the user has been told.
};

/// Of the failures that reach a node: the first, which is its cause, and the newest, which reaches the most
/// commands behind it in the queue. Both are null if there is none.
struct Failures {
    std::shared_ptr<Failure> first, newest;

    void add(const std::shared_ptr<Failure>& failure);
    /// Those that were not yet known when the failure clock showed `moment`.
    Failures since(std::uint64_t moment) const;
};

/// Commands known to complete in order form a chain, in which the latest stands for all before it.
struct Place {
    std::uint64_t chain = 0;
    std::uint64_t position = 0;

    static std::uint64_t new_chain() noexcept;
};

/// Edges point from a command to those it depends on, and are cut when it ends. No walk recurses.
class Node : public std::enable_shared_from_this<Node> {
public:
    using Pointer = std::shared_ptr<Node>;
    using Causes = detail::SmallVector<Pointer, 2>;

    /// All the nodes that can depend on one another share `graph_mutex`.
    explicit Node(std::mutex& graph_mutex) noexcept : graph_mutex_(graph_mutex) {}
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;
    virtual ~Node();

    /// Before the node is shared. A cause always hands its failure on; `previous`, which is only ahead in the
    /// queue, does so unless the failure was already known at `queued_at`, when the causes were checked.
    void depend_on(Causes causes, Pointer previous, std::uint64_t queued_at);
    /// Before the node is shared: its place in an in-order queue.
    void place_at(Place place) noexcept { place_ = place; }
    /// Before the node is shared, in an out-of-order queue: continues a cause's chain, or starts one.
    void place_after_causes() noexcept;
    /// A node that was given no place (a user event, an adopted one) is never merged with another.
    Place place() const noexcept { return place_; }

    bool has_ended() const noexcept { return outcome_.load(std::memory_order_acquire) != Outcome::pending; }
    bool has_succeeded() const noexcept {
        return outcome_.load(std::memory_order_acquire) == Outcome::succeeded;
    }

    /// The failures that this node has or is bound to have, by what is known now. Asks the driver nothing.
    Failures known_failures() { return may_have_failed() ? search_for_failures() : Failures(); }
    /// The newest of those.
    std::shared_ptr<Failure> known_failure() {
        return may_have_failed() ? search_for_failures().newest : nullptr;
    }

    /// Its causes, if it has at least `least`. It has none once it has ended.
    Causes causes_if_at_least(std::size_t least) const;

    /// Asks for statuses and ends what can be ended. Gives a node that is still running and that this one
    /// must wait for (usually itself), or null once this one has ended.
    Pointer advance();

    /// Whether `test` holds for one of `ends`, or for a node that they wait for, among those that have not
    /// been seen to end. `ends` are of one graph, which is locked meanwhile.
    static bool any_pending(const Causes& ends, bool (*test)(Node&));

protected:
    /// The driver's view of this command alone: positive while it runs. Called with the graph locked.
    virtual cl_int own_status() noexcept = 0;
    virtual std::string origin() const = 0;

    /// Ends a node that depends on nothing. False if it had ended already.
    bool end_with(cl_int status);

private:
    enum class Outcome : std::uint8_t { pending, succeeded, failed };

    std::size_t edge_count() const noexcept { return causes_.size() + (previous_ ? 1 : 0); }
    const Pointer& edge(std::size_t index) const noexcept {
        return index < causes_.size() ? causes_[index] : previous_;
    }
    bool may_have_failed() const noexcept {
        return !has_succeeded() && (checked_at_ != failure_clock() || doomed_);
    }
    Failures search_for_failures();
    void inherit_failures();
    void conclude(cl_int own_status);

    std::mutex& graph_mutex_;
    Place place_;
    std::atomic<bool> chain_is_open_ = false;
    std::atomic<Outcome> outcome_ = Outcome::pending;
    std::atomic<bool> doomed_ = false;
    std::atomic<std::uint64_t> checked_at_ = 0;
    std::uint64_t queued_at_ = 0;
    Pointer previous_;
    Causes causes_;
    Failures failures_;
};

}  // namespace oclpp::internal
