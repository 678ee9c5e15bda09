// What the executor must know of a kernel's argument to place and order a task.
#pragma once
#include <atomic>
#include <memory>

#include <oclpp/kernel_arg.hpp>

namespace oclpp::detail {

/// A note on a memory object's contents, which lives as long as the object does.
struct ContentsNote {
    std::shared_ptr<void> subject;  ///< Guarded by whoever keeps the note.
    /// Set by each command that replaces all of the contents: a write, a fill, a copy, or a map for writing.
    std::atomic<bool> is_outdated = false;
};

/// Null unless `arg` is a buffer, an image, SVM or a pipe.
ContentsNote* note_on(const KernelArg& arg) noexcept;
/// 0 unless `arg` is from `local<T>(n)`.
std::size_t local_bytes_of(const KernelArg& arg) noexcept;

}  // namespace oclpp::detail
