// Walks of the dependency graph: who is bound to fail, and who has ended.
#include "event/node.hpp"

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

std::shared_ptr<Failure> Node::search_for_failure() {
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
        visit.node->inherit_failure();
        visit.node->checked_at_ = now;
        path.resize(path.size() - 1);
    }
    return failure_;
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

bool Node::end_with(cl_int status) {
    const std::scoped_lock lock(graph_mutex_);
    if (has_ended()) return false;
    conclude(status);
    return true;
}

void Node::inherit_failure() {
    // The newest failure is kept, since it reaches the most commands behind this one.
    const auto inherit = [this](const std::shared_ptr<Failure>& failure) {
        if (!failure || (failure_ && failure_->known_at >= failure->known_at)) return;
        failure_ = failure;
        doomed_ = true;
    };
    for (const auto& cause : causes_) inherit(cause->failure_);
    if (previous_ && previous_->failure_ && previous_->failure_->known_at > queued_at_)
        inherit(previous_->failure_);
}

void Node::conclude(cl_int own_status) {
    inherit_failure();
    if (!failure_ && own_status < CL_COMPLETE) {
        doomed_ = true;  // Before the clock moves, for the unlocked check in known_failure().
        failure_ = std::make_shared<Failure>(own_status, origin());
    }
    outcome_.store(failure_ ? Outcome::failed : Outcome::succeeded, std::memory_order_release);
    causes_.resize(0);
    previous_.reset();
}

}  // namespace oclpp::internal
