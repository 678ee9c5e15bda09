// One kernel's parameters: finding them by name, and admitting arguments to them.
#pragma once
#include <string>
#include <vector>

#include <oclpp/context.hpp>

#include "kernel/match.hpp"

namespace oclpp::internal {

class Resource;
struct ProgramState;

/// It changes only before its kernel is shared, so using it takes no lock.
class Parameters {
public:
    /// `program` must outlive it. Nothing is checked yet.
    Parameters(const ProgramState& program, const std::string& kernel_name);

    /// Asks the compiler about the user's own types, if the kernel has any.
    void turn_checks_on();
    void set_labels(std::vector<std::string> labels);

    const Signature& signature() const noexcept { return *signature_; }
    std::size_t size() const noexcept { return signature_->parameters.size(); }
    bool are_checked() const noexcept { return are_checked_; }

    /// An Error if there is no such parameter.
    void check_index(std::size_t index) const {
        if (index >= expected_.size()) [[unlikely]]
            refuse_index(index);
    }
    /// An Error that lists the choices if there is no such parameter. A label hides a name.
    std::size_t index_of(const ArgKey& key) const;
    /// Refuses an argument that does not suit the parameter, and converts an integer to its type.
    void admit(std::size_t index, KernelArg& arg) const;
    /// For an argument that passed, or was not checked, and that the driver then refused with `status`.
    [[noreturn]] void throw_refused_by_driver(std::size_t index, const KernelArg& arg, cl_int status) const;
    /// After a refused launch: an Error if a `constant` parameter's buffer is too large for `device`.
    void check_constant_buffers(std::span<Resource* const> resources, const Device& device) const;
    /// Its index and its name, as in "1 'factor'".
    std::string describe(std::size_t index) const;

private:
    [[noreturn]] void refuse_index(std::size_t index) const;
    /// Whether it is an object of another context, or lives in the user's own memory.
    bool needs_a_closer_look(const KernelArg& arg) const;
    void check_alignment(std::size_t index, const Resource& resource) const;
    /// What admit() does for all but the usual arguments.
    void admit_any(std::size_t index, KernelArg& arg) const;

    const ProgramState* program_;
    const Signature* signature_;
    std::vector<Expected> expected_;
    std::vector<std::string> labels_;
    bool are_checked_ = false;
};

}  // namespace oclpp::internal
