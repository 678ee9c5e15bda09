// Allocating and adopting shared virtual memory.
#include <oclpp/svm.hpp>

#include <fmt/core.h>

#include <oclpp/core/svm.hpp>

#include "memory/creation.hpp"
#include "memory/svm_state.hpp"

namespace oclpp {
namespace {

using internal::SvmState;

MemFlags svm_flags(MemFlags asked) {
    const MemFlags foreign =
        asked & ~(internal::kernel_access_flags | MemFlags::svm_fine_grain_buffer | MemFlags::svm_atomics);
    if (foreign != MemFlags::none)
        throw Error(CL_INVALID_VALUE, "SVM cannot have the flag " + to_string(foreign));
    if (has(asked, MemFlags::svm_atomics)) asked |= MemFlags::svm_fine_grain_buffer;
    return internal::complete_flags(asked, "SVM");
}

void check_svm_kind(const Context& context, MemFlags flags) {
    for (const Device& device : context.devices()) {
        const SvmCapabilities capabilities = device.svm_capabilities();
        const auto require = [&](SvmCapabilities needed, const char* kind) {
            if (!has(capabilities, needed))
                throw Error(CL_INVALID_OPERATION, fmt::format("device '{}' has no {}", device.name(), kind));
        };
        require(SvmCapabilities::coarse_grain_buffer, "shared virtual memory (SVM)");
        if (has(flags, MemFlags::svm_fine_grain_buffer))
            require(SvmCapabilities::fine_grain_buffer, "fine-grained SVM");
        if (has(flags, MemFlags::svm_atomics)) require(SvmCapabilities::atomics, "SVM atomics");
    }
}

std::span<std::byte> allocate_shared_bytes(const Context& context, MemFlags flags, std::size_t bytes) {
    if (bytes == 0) return {};
    std::span<std::byte> allocation;
    internal::allocate_linear(context, "SVM", bytes, [&] {
        allocation = core::svm_alloc<std::byte>(context.as_core(), flags, bytes);
    });
    return allocation;
}

}  // namespace

namespace detail {

MemoryPointer create_svm(const MemorySpec& memory, const LinearSpec& linear) {
    const Context context = internal::context_for(memory, "SVM");
    const std::size_t bytes = internal::bytes_for(memory, linear, "SVM");
    const MemFlags flags = svm_flags(memory.flags);
    check_svm_kind(context, flags);

    MemoryPointer svm =
        std::make_shared<SvmState>(context, allocate_shared_bytes(context, flags, bytes), flags, true);
    internal::finish_creation(*svm, memory);
    internal::apply_fill_val(svm, linear);
    if (memory.host && bytes > 0) {
        const BufferRequest write{.memory = svm,
                                  .element_bytes = linear.element_bytes,
                                  .operation = Operation::write,
                                  .host = *memory.host};
        internal::initialise(*svm,
                             [&](const CommandOptions& options) { return submit_request(write, options); });
    }
    return svm;
}

MemoryPointer adopt_svm(std::span<std::byte> allocation, const Queue& queue, MemFlags flags, bool frees) {
    flags = svm_flags(flags);
    check_svm_kind(queue.context(), flags);
    MemoryPointer svm = std::make_shared<SvmState>(queue.context(), allocation, flags, frees);
    svm->set_default_queue(queue);
    return svm;
}

std::span<std::byte> allocation_of(const MemoryPointer& svm) noexcept {
    return svm ? static_cast<const SvmState&>(*svm).allocation : std::span<std::byte>();
}

std::span<std::byte> fine_grained_allocation_of(const MemoryPointer& svm) {
    if (static_cast<const SvmState&>(*svm).is_fine_grained()) return allocation_of(svm);
    throw Error(CL_INVALID_OPERATION,
                "the host reaches coarse-grained SVM only through map(); for host_span(), build it with the "
                "flag svm_fine_grain_buffer");
}

}  // namespace detail
}  // namespace oclpp
