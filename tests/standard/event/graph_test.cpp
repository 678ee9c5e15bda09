// The dependency graph and wait-list pruning against a model that prunes nothing. No device is used.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <set>

#include <oclpp/detail/frontier.hpp>

#include "event/node.hpp"

namespace graph_test {

using oclpp::detail::Frontier;
using oclpp::internal::Node;
using oclpp::internal::Place;

class FakeNode final : public Node {
public:
    using Node::Node;

    cl_int driver_status = CL_QUEUED;
    std::size_t index = 0;

private:
    cl_int own_status() noexcept override { return driver_status; }
    std::string origin() const override { return "a fake command failed"; }
};

/// Two in-order queues, an out-of-order one, and adopted events, run by a pretend driver in any legal order.
class World {
public:
    static constexpr std::size_t out_of_order = 2, adopted = 3, list_count = 3;

    /// With `failures_show`, the library learns of each failure at once, so the model knows exactly who
    /// fails.
    explicit World(bool failures_show) : failures_show_(failures_show) {}

    void push(std::size_t list, std::size_t pick) {
        if (commands_.empty()) return;
        lists_[list].named.insert(pick % commands_.size());
        lists_[list].frontier.add(commands_[pick % commands_.size()].node);
    }

    void enqueue(std::size_t queue, std::size_t list) {
        Command command{std::make_shared<FakeNode>(mutex_)};
        command.node->index = commands_.size();
        if (queue != adopted && !link(command, queue, lists_[list])) return;
        commands_.push_back(std::move(command));
    }

    /// The pretend driver honours only the pruned lists.
    void run(std::size_t pick, bool fails) {
        for (std::size_t i = 0; i < commands_.size(); ++i) {
            Command& command = commands_[(pick + i) % commands_.size()];
            if (has_run(command.node->index) || !all_have_run(command.handed)) continue;
            RC_ASSERT(all_have_run(command.named));
            const bool fails_now = fails && !command.doomed;
            command.node->driver_status = fails_now ? CL_OUT_OF_RESOURCES : CL_COMPLETE;
            if (fails_now) fail(command);
            return;
        }
    }

    void poll(std::size_t pick) {
        if (commands_.empty()) return;
        FakeNode& node = *commands_[pick % commands_.size()].node;
        RC_ASSERT((node.advance() == nullptr) == has_run(node.index));
    }

    void finish_and_compare() {
        for (std::size_t i = 0; i < commands_.size(); ++i) run(i, false);
        for (const Command& command : commands_) {
            RC_ASSERT(command.node->advance() == nullptr);
            const bool failed = !command.node->has_succeeded();
            const auto has_failed = [&](std::size_t i) { return !commands_[i].node->has_succeeded(); };
            if (failures_show_) RC_ASSERT(failed == command.doomed);
            if (std::ranges::any_of(command.named, has_failed)) RC_ASSERT(failed);
            if (command.node->driver_status == CL_COMPLETE &&
                std::ranges::none_of(command.handed, has_failed))
                RC_ASSERT(!failed);
        }
    }

private:
    struct Command {
        std::shared_ptr<FakeNode> node;
        std::set<std::size_t> named{};
        std::set<std::size_t> handed{};  ///< The pruned list, and the command ahead in order.
        bool doomed = false;
    };
    struct List {
        std::set<std::size_t> named;
        Frontier frontier;
    };

    /// The steps of submit(). False if the command is refused.
    bool link(Command& command, std::size_t queue, const List& list) {
        const std::uint64_t now = oclpp::internal::failure_clock();
        Frontier pruned = list.frontier;
        pruned.compact();
        const bool refused = std::ranges::any_of(
            pruned.members(), [](const auto& node) { return node->known_failure() != nullptr; });
        if (failures_show_)
            RC_ASSERT(refused ==
                      std::ranges::any_of(list.named, [&](std::size_t i) { return commands_[i].doomed; }));
        if (refused) return false;

        Node::Causes causes;
        std::set<std::uint64_t> chains;
        for (const auto& node : pruned.members()) {
            RC_ASSERT(node->place().chain == 0U || chains.insert(node->place().chain).second);
            causes.push_back(node);
            command.handed.insert(static_cast<FakeNode&>(*node).index);
        }
        command.named = list.named;
        if (queue == out_of_order) {
            command.node->depend_on(std::move(causes), nullptr, now);
            command.node->place_after_causes();
            return true;
        }
        if (tails_[queue]) command.handed.insert(tails_[queue]->index);
        command.node->depend_on(std::move(causes), std::exchange(tails_[queue], command.node), now);
        command.node->place_at({chains_[queue], commands_.size() + 1});
        return true;
    }

    void fail(const Command& failed) {
        std::set<std::size_t> reached{failed.node->index};
        const auto is_reached = [&](std::size_t i) { return reached.contains(i); };
        for (const Command& command : commands_) {
            if (std::ranges::any_of(command.named, is_reached) ||
                std::ranges::any_of(command.handed, is_reached))
                reached.insert(command.node->index);
        }
        for (const std::size_t i : reached) commands_[i].doomed = true;
        if (failures_show_) failed.node->advance();
    }

    bool has_run(std::size_t i) const { return commands_[i].node->driver_status <= CL_COMPLETE; }
    bool all_have_run(const std::set<std::size_t>& indices) const {
        return std::ranges::all_of(indices, [&](std::size_t i) { return has_run(i); });
    }

    const bool failures_show_;
    std::mutex mutex_;
    std::vector<Command> commands_;
    List lists_[list_count + 1];  ///< The last stays empty.
    std::shared_ptr<FakeNode> tails_[2];
    const std::uint64_t chains_[2] = {Place::new_chain(), Place::new_chain()};
};

RC_GTEST_PROP(Graph, PrunedListsKeepEveryOrderAndEveryFailure, (bool failures_show, bool has_failures)) {
    const auto steps =
        *rc::gen::container<std::vector<unsigned>>(400, rc::gen::resize(100, rc::gen::arbitrary<unsigned>()));
    World world(failures_show);
    for (const unsigned step : steps) {
        const unsigned kind = step % 10, first = step / 10 % 60, second = step / 600;
        if (kind < 3) world.enqueue(first % 4, second % (World::list_count + 1));
        if (kind >= 3 && kind < 7) world.push(first % World::list_count, second);
        if (kind == 7 || kind == 8) world.run(second, has_failures && first < 3);
        if (kind == 9) world.poll(second);
    }
    world.finish_and_compare();
}

/// A chain of `len` commands, each waiting for the one before, as an out-of-order queue records them.
std::vector<std::shared_ptr<FakeNode>> chain_of(std::size_t len, std::mutex& mutex) {
    std::vector<std::shared_ptr<FakeNode>> nodes;
    for (std::size_t i = 0; i < len; ++i) {
        Node::Causes causes;
        if (i > 0) causes.push_back(nodes.back());
        nodes.push_back(std::make_shared<FakeNode>(mutex));
        nodes.back()->depend_on(std::move(causes), nullptr, oclpp::internal::failure_clock());
        nodes.back()->place_after_causes();
    }
    return nodes;
}

TEST(Graph, AChainOnAnOutOfOrderQueueIsPrunedToItsEnd) {
    std::mutex mutex;
    const auto nodes = chain_of(1000, mutex);
    Frontier frontier;
    for (const auto& node : nodes) frontier.add(node);
    ASSERT_EQ(frontier.members().size(), 1U);
    EXPECT_EQ(frontier.members()[0], nodes.back());
}

TEST(Graph, ACommandThatWaitedForAListStandsForAllItsChains) {
    std::mutex mutex;
    Frontier list;
    const auto first = chain_of(1, mutex).front();
    list.add(first);
    for (int round = 0; round < 200; ++round) {
        for (int independent = 0; independent < 3; ++independent) list.add(chain_of(1, mutex).front());
        Node::Causes causes;
        for (const auto& member : list.members()) causes.push_back(member);
        ASSERT_LE(causes.size(), 12U);
        const auto joining = std::make_shared<FakeNode>(mutex);
        joining->depend_on(std::move(causes), nullptr, oclpp::internal::failure_clock());
        joining->place_after_causes();
        list.add(joining);
    }
    first->driver_status = CL_OUT_OF_RESOURCES;
    first->advance();
    EXPECT_TRUE(std::ranges::any_of(list.members(),
                                    [](const auto& node) { return node->known_failure() != nullptr; }));
}

TEST(Graph, AdoptedEventsAreNeverMergedButGoOnceTheySucceed) {
    std::mutex mutex;
    Frontier running, succeeding;
    for (int i = 0; i < 1000; ++i) {
        running.add(std::make_shared<FakeNode>(mutex));
        const auto done = std::make_shared<FakeNode>(mutex);
        done->driver_status = CL_COMPLETE;
        succeeding.add(done);
    }
    EXPECT_EQ(running.members().size(), 1000U);
    EXPECT_LE(succeeding.members().size(), 16U);
}

TEST(Graph, LongChainsAreWalkedAndDestroyedWithoutRecursion) {
    std::mutex mutex;
    auto nodes = chain_of(200000, mutex);
    nodes.front()->driver_status = CL_OUT_OF_RESOURCES;
    nodes.front()->advance();
    const std::weak_ptr<FakeNode> second = nodes[1];
    auto last = nodes.back();
    nodes.clear();
    ASSERT_NE(last->known_failure(), nullptr);
    last.reset();
    EXPECT_TRUE(second.expired());

    nodes = chain_of(200000, mutex);
    for (const auto& node : nodes) node->driver_status = CL_COMPLETE;
    EXPECT_EQ(nodes.back()->advance(), nullptr);
    EXPECT_TRUE(nodes.front()->has_succeeded());
}

}  // namespace graph_test
