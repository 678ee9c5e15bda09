// Walks of the dependency graph: who is bound to fail, and who has ended.
#include "event/node.hpp"

#include <unordered_set>
#include <vector>

namespace oclpp::internal {
namespace {

constinit std::atomic<std::uint64_t> failures_known = 0;
constinit std::atomic<std::uint64_t> chains_started = 0;

// While a node is being destroyed, those that die with it queue up here instead of recursing.
constinit thread_local std::vector<Node::Pointer>* dying_nodes = nullptr;

struct Visit {
    Node* node;
    std::size_t next_edge = 0;
    cl_int own_status = CL_COMPLETE;
};
using Path = detail::SmallVector<Visit, 8>;

}  // namespace

std::uint64_t failure_clock() noexcept { return failures_known.load(); }

Failure::Failure(cl_int status, std::string origin)
    : status(status), origin(std::move(origin)), known_at(++failures_known) {}

void Failures::add(const std::shared_ptr<Failure>& failure) {
    if (!failure) return;
    if (!first || failure->known_at < first->known_at) first = failure;
    if (!newest || failure->known_at > newest->known_at) newest = failure;
}

Failures Failures::since(std::uint64_t moment) const {
    if (!newest || newest->known_at <= moment) return {};
    return {first->known_at > moment ? first : newest, newest};
}

std::uint64_t Place::new_chain() noexcept { return ++chains_started; }

Node::~Node() {
    if (edge_count() == 0) return;
    std::vector<Pointer> own;
    auto& dying = dying_nodes ? *dying_nodes : own;
    for (auto& cause : causes_) dying.push_back(std::move(cause));
    dying.push_back(std::move(previous_));
    if (dying_nodes) return;

    dying_nodes = &own;
    while (!own.empty()) {
        const Pointer next = std::move(own.back());
        own.pop_back();
    }
    dying_nodes = nullptr;
}

void Node::depend_on(Causes causes, Pointer previous, std::uint64_t queued_at) {
    if (!causes.empty()) causes_ = std::move(causes);
    if (previous && !previous->has_succeeded()) previous_ = std::move(previous);
    queued_at_ = queued_at;
    checked_at_.store(queued_at, std::memory_order_relaxed);
}

void Node::place_after_causes() noexcept {
    chain_is_open_.store(true, std::memory_order_relaxed);
    for (const auto& cause : causes_) {
        if (cause->chain_is_open_.exchange(false)) {
            place_ = {cause->place_.chain, cause->place_.position + 1};
            return;
        }
    }
    place_ = {Place::new_chain(), 1};
}

Failures Node::search_for_failures() {
    const std::scoped_lock lock(graph_mutex_);
    const std::uint64_t now = failure_clock();
    Path path;
    if (checked_at_ != now) path.push_back({this});
    while (!path.empty()) {
        Visit& visit = path[path.size() - 1];
        if (visit.next_edge < visit.node->edge_count()) {
            Node& earlier = *visit.node->edge(visit.next_edge++);
            if (!earlier.has_ended() && earlier.checked_at_ != now) path.push_back({&earlier});
            continue;
        }
        visit.node->inherit_failures();
        visit.node->checked_at_ = now;
        path.resize(path.size() - 1);
    }
    return failures_;
}

Node::Causes Node::causes_if_at_least(std::size_t least) const {
    const std::scoped_lock lock(graph_mutex_);
    return causes_.size() >= least ? causes_ : Causes();
}

Node::Pointer Node::advance() {
    if (has_ended()) return nullptr;
    const std::scoped_lock lock(graph_mutex_);
    if (has_ended()) return nullptr;

    Path path;
    Node* entering = this;
    while (entering || !path.empty()) {
        if (entering) {
            const cl_int status = entering->own_status();
            if (status <= CL_COMPLETE) {
                path.push_back({entering, 0, status});
            } else {
                // A command that the driver failed is over, whatever is still running ahead of it.
                while (!path.empty() && path[path.size() - 1].own_status == CL_COMPLETE)
                    path.resize(path.size() - 1);
                if (path.empty()) return entering->shared_from_this();
            }
            entering = nullptr;
        }
        Visit& visit = path[path.size() - 1];
        if (visit.next_edge < visit.node->edge_count()) {
            Node& earlier = *visit.node->edge(visit.next_edge++);
            if (!earlier.has_ended()) entering = &earlier;
        } else {
            visit.node->conclude(visit.own_status);
            path.resize(path.size() - 1);
        }
    }
    return nullptr;
}

bool Node::any_pending(const Causes& ends, bool (*test)(Node&)) {
    if (ends.empty()) return false;
    const std::scoped_lock lock(ends[0]->graph_mutex_);
    std::vector<Node*> open;
    std::unordered_set<Node*> met;
    const auto meet = [&](const Pointer& node) {
        if (!node->has_ended() && met.insert(node.get()).second) open.push_back(node.get());
    };
    for (const Pointer& end : ends) meet(end);
    while (!open.empty()) {
        Node& node = *open.back();
        open.pop_back();
        if (test(node)) return true;
        for (std::size_t i = 0; i < node.edge_count(); ++i) meet(node.edge(i));
    }
    return false;
}

bool Node::end_with(cl_int status) {
    const std::scoped_lock lock(graph_mutex_);
    if (has_ended()) return false;
    conclude(status);
    return true;
}

void Node::inherit_failures() {
    const auto inherit = [this](const Failures& failures) {
        if (!failures.first) return;
        failures_.add(failures.first);
        failures_.add(failures.newest);
        doomed_ = true;
    };
    for (const auto& cause : causes_) inherit(cause->failures_);
    if (previous_) inherit(previous_->failures_.since(queued_at_));
}

void Node::conclude(cl_int own_status) {
    inherit_failures();
    if (!failures_.first && own_status < CL_COMPLETE) {
        doomed_ = true;  // Before the clock moves, for the unlocked check in may_have_failed().
        failures_.add(std::make_shared<Failure>(own_status, origin()));
    }
    outcome_.store(failures_.first ? Outcome::failed : Outcome::succeeded, std::memory_order_release);
    causes_.resize(0);
    previous_.reset();
}

}  // namespace oclpp::internal
