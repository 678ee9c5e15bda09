// Random graphs, run in random orders, against the rules of order and failure.
#include "executor/plan/task_graph.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "executor/dice.hpp"
#include "support/test.hpp"

namespace task_graph_test {
using namespace oclpp;
using namespace oclpp::internal::exec;

enum class Use : std::uint8_t { none, read, update, replace };
constexpr std::size_t arrays = 3, lanes = 2;

struct Node : GraphNode {
    std::array<Use, arrays> uses{};
    bool throws = false;
    bool must_fail = false;
    bool ran = false;

    bool conflicts_with(const Node& other) const {
        for (std::size_t i = 0; i < arrays; ++i) {
            if (uses[i] != Use::none && other.uses[i] != Use::none &&
                (uses[i] != Use::read || other.uses[i] != Use::read))
                return true;
        }
        return false;
    }
};

class Simulation {
public:
    explicit Simulation(std::size_t seed) : dice_(seed) {}

    void run(std::size_t count) {
        for (std::size_t step = 0; nodes_.size() < count || ended_ < count; ++step) {
            ASSERT_LT(step, 100 * count) << "the graph is stuck";
            switch (dice_.below(4)) {
                case 0:
                    if (nodes_.size() < count) submit();
                    break;
                case 1:
                    if (!agenda_.offered.empty()) answer(take_any(agenda_.offered));
                    break;
                case 2:
                    if (!running_.empty()) finish(take_any(running_));
                    break;
                default: advance(queued_[dice_.below(lanes)]);
            }
            ended_ += std::exchange(agenda_.ended, {}).size();
        }
        EXPECT_EQ(ended_, count);
        for (const auto& node : nodes_) EXPECT_EQ(node->failure() != nullptr, node->must_fail);
    }

private:
    std::shared_ptr<Node> take_any(auto& nodes) {
        const std::size_t last = nodes.size() - 1;
        std::swap(nodes[dice_.below(nodes.size())], nodes[last]);
        auto node = std::static_pointer_cast<Node>(nodes[last]);
        nodes.resize(last);
        return node;
    }

    void submit() {
        const auto node = nodes_.emplace_back(std::make_shared<Node>());
        node->must_fail = node->throws = dice_.one_in(12);
        node->hold();
        for (std::size_t i = 0; i < arrays; ++i) {
            const Use use = node->uses[i] =
                dice_.one_in(2) ? Use::none : static_cast<Use>(dice_.between(1, 3));
            if (use == Use::read) records_[i].add_reader(node);
            if (use == Use::update || use == Use::replace) records_[i].add_writer(node, use == Use::replace);
            if (use == Use::read || use == Use::update) node->must_fail = node->must_fail || failed_[i];
        }
        for (std::size_t i = 0; i < arrays; ++i)
            if (node->uses[i] == Use::update || node->uses[i] == Use::replace) failed_[i] = node->must_fail;
        const bool is_independent = std::ranges::none_of(nodes_, [&](const auto& other) {
            return other != node && !other->has_ended() && other->conflicts_with(*node);
        });
        GraphNode::release(node, nullptr, agenda_);
        EXPECT_EQ(node->is_free(), is_independent);
    }

    void answer(const std::shared_ptr<Node>& node) {
        if (node->failure()) return GraphNode::finish(node, nullptr, agenda_);
        const std::size_t lane = dice_.below(lanes);
        const bool can_follow =
            std::ranges::all_of(node->ahead(), [&](Ticket ticket) { return ticket.lane == lane; });
        if (!node->is_free() && (!can_follow || dice_.one_in(3))) return GraphNode::decline(node, agenda_);

        EXPECT_FALSE(std::exchange(node->ran, true));
        for (auto earlier = nodes_.begin(); *earlier != node; ++earlier) {
            const bool is_ahead =
                (*earlier)->has_ended() || ((*earlier)->is_queued() && (*earlier)->ticket().lane == lane);
            EXPECT_TRUE(is_ahead || !(*earlier)->conflicts_with(*node));
        }
        if (node->is_free() && dice_.one_in(2)) return running_.push_back(node);
        queued_[lane].push_back(node);
        node->queue({lane, ++sequence_}, agenda_);
    }

    void advance(std::deque<std::shared_ptr<Node>>& lane) {
        if (lane.empty()) return;
        finish(lane.front());
        lane.pop_front();
    }

    void finish(const std::shared_ptr<Node>& node) {
        GraphNode::finish(node, node->throws ? std::make_exception_ptr(1) : nullptr, agenda_);
    }

    test::Dice dice_;
    std::vector<std::shared_ptr<Node>> nodes_;
    std::array<UseRecord, arrays> records_;
    std::array<bool, arrays> failed_{};
    GraphNode::Agenda agenda_;
    std::vector<GraphNode::Pointer> running_;
    std::array<std::deque<std::shared_ptr<Node>>, lanes> queued_;
    std::uint64_t sequence_ = 0;
    std::size_t ended_ = 0;
};

TEST(TaskGraph, KeepsConflictsInOrderAndFailsExactlyTheDependants) {
    for (std::size_t seed = 0; seed < 400 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Simulation(seed).run(30);
    }
}

TEST(TaskGraph, ALongChainEndsWithoutRecursion) {
    UseRecord record;
    GraphNode::Agenda agenda;
    std::vector<GraphNode::Pointer> chain(100'000);
    std::uint64_t sequence = 0;
    for (auto& node : chain) {
        node = std::make_shared<GraphNode>();
        record.add_writer(node, false);
        node->queue({0, ++sequence}, agenda);
    }
    for (std::size_t i = 1; i < chain.size(); ++i) GraphNode::finish(chain[i], nullptr, agenda);
    EXPECT_TRUE(agenda.ended.empty());
    GraphNode::finish(chain.front(), std::make_exception_ptr(1), agenda);
    EXPECT_EQ(agenda.ended.size(), chain.size());
    EXPECT_TRUE(chain.back()->failure());
}

TEST(TaskGraph, ReadersThatHaveEndedAreLetGo) {
    UseRecord record;
    GraphNode::Agenda agenda;
    for (int count = 0; count < 1000; ++count) {
        const auto node = std::make_shared<GraphNode>();
        record.add_reader(node);
        GraphNode::finish(node, nullptr, agenda);
    }
    EXPECT_LE(record.kept_readers(), 4U);
}

}  // namespace task_graph_test
