// Tells whether a thread is inside an executor's own work, where waiting for that work would never end.
#pragma once

namespace oclpp::internal::exec {

class Scheduler;

/// Marks the calling thread as doing a scheduler's work, so that it does not wait for that scheduler.
class WorkScope {
public:
    /// `array` is the one that user code is about to be given, if any.
    explicit WorkScope(const Scheduler& scheduler, const void* array = nullptr) noexcept;
    ~WorkScope();
    WorkScope(const WorkScope&) = delete;
    WorkScope& operator=(const WorkScope&) = delete;

    /// Whether the thread is inside a scope of this scheduler or array.
    static bool is_inside(const void* scheduler_or_array) noexcept;

private:
    const void* scheduler_;
    const void* array_;
    const WorkScope* outer_;
};

}  // namespace oclpp::internal::exec
