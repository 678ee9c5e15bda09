// The read behind to_vector().
#include <oclpp/image.hpp>

#include "memory/memory_state.hpp"

namespace oclpp::detail {

void read_whole(const MemoryPointer& memory, std::size_t element_bytes, std::span<std::byte> host) {
    const auto read = [&](auto request) {
        request.operation = Operation::read;
        request.host = HostData::of(host);
        CommandOptions options;
        options.block = true;
        submit_request(request, options);
    };
    if (memory->kind == ArgKind::image) return read(ImageRequest{memory, element_bytes});
    read(BufferRequest{memory, element_bytes});
}

}  // namespace oclpp::detail
