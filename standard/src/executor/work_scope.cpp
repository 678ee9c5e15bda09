// Each thread's scopes form a list on its stack.
#include "executor/work_scope.hpp"

#include <utility>

namespace oclpp::internal::exec {
namespace {

thread_local const WorkScope* innermost_work_scope = nullptr;

}  // namespace

WorkScope::WorkScope(const Scheduler& scheduler, const void* array) noexcept
    : scheduler_(&scheduler), array_(array), outer_(std::exchange(innermost_work_scope, this)) {}

WorkScope::~WorkScope() { innermost_work_scope = outer_; }

bool WorkScope::is_inside(const void* scheduler_or_array) noexcept {
    for (const WorkScope* scope = innermost_work_scope; scope != nullptr; scope = scope->outer_)
        if (scope->scheduler_ == scheduler_or_array || scope->array_ == scheduler_or_array) return true;
    return false;
}

}  // namespace oclpp::internal::exec
