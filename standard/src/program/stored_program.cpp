// Writes and reads the container: mark, version, length-prefixed fields, checksum, mark.
#include "program/stored_program.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace oclpp::internal {
namespace {

constexpr std::string_view stored_mark = "OCLPPBIN";
constexpr std::size_t stored_number_bytes = 8;

void put_number(std::string& out, std::uint64_t number) {
    for (std::size_t i = 0; i < stored_number_bytes; ++i) out += static_cast<char>(number >> (8 * i));
}

void put_field(std::string& out, std::string_view field) {
    put_number(out, field.size());
    out += field;
}

/// Reading past the end gives zeros and empty fields, and is remembered.
class FieldReader {
public:
    explicit FieldReader(std::string_view bytes) : rest_(bytes) {}

    std::uint64_t number() {
        std::uint64_t value = 0;
        int shift = 0;
        for (const char byte : take(stored_number_bytes)) {
            value |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return value;
    }

    std::string field() { return std::string(take(number())); }
    bool overran() const { return overran_; }

private:
    std::string_view take(std::uint64_t size) {
        overran_ |= size > rest_.size();
        if (overran_) return {};
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    std::string_view rest_;
    bool overran_ = false;
};

}  // namespace

std::string encode(const StoredProgram& program) {
    std::string out(stored_mark);
    put_number(out, stored_program_version);
    for (const auto* field : {&program.key, &program.options, &program.signatures}) put_field(out, *field);
    put_number(out, program.binaries.size());
    for (const StoredBinary& binary : program.binaries) {
        for (const auto* field : {&binary.platform, &binary.device, &binary.log, &binary.bytes})
            put_field(out, *field);
    }
    put_number(out, XXH3_64bits(out.data(), out.size()));
    return out += stored_mark;
}

Decoded decode(std::string_view bytes) {
    using enum Decoded::Outcome;
    const bool marked_front = stored_mark.starts_with(bytes.substr(0, stored_mark.size()));
    const bool marked_back = bytes.ends_with(stored_mark);
    if (!marked_front && !marked_back) return {foreign, {}};
    constexpr std::size_t trailer_bytes = stored_number_bytes + stored_mark.size();
    if (!marked_front || !marked_back || bytes.size() < 2 * trailer_bytes) return {damaged, {}};

    const std::string_view body = bytes.substr(0, bytes.size() - trailer_bytes);
    if (FieldReader(bytes.substr(body.size())).number() != XXH3_64bits(body.data(), body.size()))
        return {damaged, {}};

    FieldReader in(body.substr(stored_mark.size()));
    if (in.number() > stored_program_version) return {newer_version, {}};
    StoredProgram program{in.field(), in.field(), in.field(), {}};
    for (std::uint64_t count = in.number(); count > 0 && !in.overran(); --count) {
        program.binaries.push_back({in.field(), in.field(), in.field(), in.field()});
    }
    if (in.overran()) return {damaged, {}};
    return {intact, std::move(program)};
}

std::string digest(std::span<const std::string_view> parts) {
    std::string hashes;
    for (const std::string_view part : parts) {
        const XXH128_hash_t hash = XXH3_128bits(part.data(), part.size());
        put_number(hashes, hash.high64);
        put_number(hashes, hash.low64);
    }
    const XXH128_hash_t hash = XXH3_128bits(hashes.data(), hashes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace oclpp::internal
