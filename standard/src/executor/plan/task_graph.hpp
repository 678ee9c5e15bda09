// Infers the order of tasks from the data that they use, and says when each may go.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <vector>

#include <oclpp/detail/small_vector.hpp>

namespace oclpp::internal::exec {

/// A place in one of the executor's in-order queues.
struct Ticket {
    std::size_t lane = 0;
    std::uint64_t sequence = 0;
};

/// A task in the graph. It is offered once all that it follows is queued or has ended. If it declines to go
/// behind what is queued, it is offered again once all has ended. It ends when its own work has and all that
/// it follows has. Nodes point only forwards, and not at all once they have ended. The caller locks.
class GraphNode {
public:
    using Pointer = std::shared_ptr<GraphNode>;

    /// What a change to the graph leaves for the caller to act on. It is never acted on here, so no chain of
    /// tasks recurses.
    struct Agenda {
        detail::SmallVector<Pointer, 2> offered;
        detail::SmallVector<Pointer, 8> ended;
    };

    bool has_ended() const noexcept { return stage_ == Stage::ended; }
    bool is_queued() const noexcept { return stage_ == Stage::queued; }
    /// Whether all that it follows has ended.
    bool is_free() const noexcept { return unended_ == 0; }
    /// Its own failure, or that of a task whose result it needs.
    const std::exception_ptr& failure() const noexcept { return failure_; }
    /// Its place, once it is queued.
    Ticket ticket() const noexcept { return ticket_; }
    /// The latest of the tasks that it follows in each lane. Some may have ended since.
    const detail::SmallVector<Ticket, 2>& ahead() const noexcept { return ahead_; }

    /// While it is held: `node` follows `earlier`, and with `needs_result` fails if that does.
    static void follow(const Pointer& node, GraphNode& earlier, bool needs_result);
    /// It also waits for one call of release(). A new node is held while it is linked.
    void hold() noexcept;
    static void release(const Pointer& node, const std::exception_ptr& failure, Agenda& agenda);
    /// Whether the next release() will offer it.
    bool awaits_one_release() const noexcept { return unqueued_ == 1; }

    /// Answers an offer: not before all that it follows has ended.
    static void decline(const Pointer& node, Agenda& agenda);
    /// All its commands are in a lane.
    void queue(Ticket ticket, Agenda& agenda);
    /// Its own work is over.
    static void finish(const Pointer& node, std::exception_ptr failure, Agenda& agenda);

private:
    enum class Stage : std::uint8_t { open, declined, queued, ended };
    struct Edge {
        Pointer node;
        bool needs_result;
    };

    void note_ahead(Ticket ticket);
    static void lose_predecessor(const Pointer& node, bool was_queued, const std::exception_ptr& failure,
                                 Agenda& agenda);

    Stage stage_ = Stage::open;
    bool work_is_over_ = false;
    std::size_t unqueued_ = 0;
    std::size_t unended_ = 0;
    Ticket ticket_;
    std::exception_ptr failure_;
    detail::SmallVector<Ticket, 2> ahead_;
    detail::SmallVector<Edge, 1> followers_;
};

/// The tasks that used one piece of data last. The data is failed for as long as its last writer is.
class UseRecord {
public:
    void add_reader(const GraphNode::Pointer& node);
    /// With `replaces_all`, the node does not depend on the earlier contents, and so mends a failure.
    void add_writer(const GraphNode::Pointer& node, bool replaces_all);

    const GraphNode::Pointer& writer() const noexcept { return writer_; }
    std::size_t kept_readers() const noexcept { return readers_.size(); }

private:
    GraphNode::Pointer writer_;
    std::vector<GraphNode::Pointer> readers_;
    std::size_t prune_at_ = 0;
};

}  // namespace oclpp::internal::exec
