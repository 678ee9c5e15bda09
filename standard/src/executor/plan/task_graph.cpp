// The counting behind offers and endings.
#include "executor/plan/task_graph.hpp"

#include <algorithm>
#include <utility>

namespace oclpp::internal::exec {

void GraphNode::follow(const Pointer& node, GraphNode& earlier, bool needs_result) {
    if (earlier.has_ended()) {
        if (needs_result && !node->failure_) node->failure_ = earlier.failure_;
        return;
    }
    earlier.followers_.push_back({node, needs_result});
    ++node->unended_;
    if (earlier.is_queued()) {
        node->note_ahead(earlier.ticket_);
    } else {
        ++node->unqueued_;
    }
}

void GraphNode::hold() noexcept {
    ++unqueued_;
    ++unended_;
}

void GraphNode::release(const Pointer& node, const std::exception_ptr& failure, Agenda& agenda) {
    lose_predecessor(node, false, failure, agenda);
}

void GraphNode::decline(const Pointer& node, Agenda& agenda) {
    if (node->is_free()) {
        agenda.offered.push_back(node);
    } else {
        node->stage_ = Stage::declined;
    }
}

void GraphNode::queue(Ticket ticket, Agenda& agenda) {
    stage_ = Stage::queued;
    ticket_ = ticket;
    for (const Edge& edge : followers_) {
        edge.node->note_ahead(ticket);
        if (--edge.node->unqueued_ == 0) agenda.offered.push_back(edge.node);
    }
}

void GraphNode::finish(const Pointer& node, std::exception_ptr failure, Agenda& agenda) {
    if (!node->failure_) node->failure_ = std::move(failure);
    node->work_is_over_ = true;
    if (!node->is_free()) return;

    std::size_t next = agenda.ended.size();
    for (agenda.ended.push_back(node); next < agenda.ended.size(); ++next) {
        GraphNode& ending = *agenda.ended[next];
        const bool was_queued = std::exchange(ending.stage_, Stage::ended) == Stage::queued;
        const auto followers = std::move(ending.followers_);
        for (const Edge& edge : followers)
            lose_predecessor(edge.node, was_queued, edge.needs_result ? ending.failure_ : nullptr, agenda);
    }
}

void GraphNode::note_ahead(Ticket ticket) {
    const auto same_lane = std::ranges::find(ahead_, ticket.lane, &Ticket::lane);
    if (same_lane == ahead_.end()) return ahead_.push_back(ticket);
    same_lane->sequence = std::max(same_lane->sequence, ticket.sequence);
}

void GraphNode::lose_predecessor(const Pointer& node, bool was_queued, const std::exception_ptr& failure,
                                 Agenda& agenda) {
    // The cause is worth more to the user than what went wrong behind it.
    if (failure && (!node->failure_ || node->work_is_over_)) node->failure_ = failure;
    --node->unended_;
    if (!was_queued) {
        if (--node->unqueued_ == 0) agenda.offered.push_back(node);
    } else if (node->is_free() && node->work_is_over_) {
        agenda.ended.push_back(node);
    } else if (node->is_free() && node->stage_ == Stage::declined) {
        node->stage_ = Stage::open;
        agenda.offered.push_back(node);
    }
}

void UseRecord::add_reader(const GraphNode::Pointer& node) {
    if (writer_ && writer_ != node) GraphNode::follow(node, *writer_, true);
    if (readers_.size() >= prune_at_) {
        std::erase_if(readers_, [](const auto& reader) { return reader->has_ended(); });
        prune_at_ = 2 * readers_.size() + 4;
    }
    readers_.push_back(node);
}

void UseRecord::add_writer(const GraphNode::Pointer& node, bool replaces_all) {
    if (writer_ && writer_ != node) GraphNode::follow(node, *writer_, !replaces_all);
    for (const auto& reader : readers_)
        if (reader != node) GraphNode::follow(node, *reader, false);
    readers_.clear();
    prune_at_ = 0;
    writer_ = node;
}

}  // namespace oclpp::internal::exec
