// Fuzzes the reader of cache entries and saved binaries, also behind the checksum.
// sources: program/stored_program
#include <xxhash.h>

#include "fuzz.hpp"
#include "program/stored_program.hpp"

namespace oclpp::fuzz {
namespace {

using namespace internal;

/// A container that holds any bytes where its fields belong, with the right marks and checksum.
std::string sealed(std::string_view fields) {
    std::string bytes = "OCLPPBIN" + std::string(fields);
    const std::uint64_t checksum = XXH3_64bits(bytes.data(), bytes.size());
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(checksum >> shift);
    return bytes + "OCLPPBIN";
}

}  // namespace

void check(std::string_view input) {
    decode(input);
    std::string bytes = sealed(input);
    const Decoded decoded = decode(bytes);
    require(decoded.outcome != Decoded::Outcome::foreign,
            "a marked container is never passed on as a driver's");
    if (decoded.outcome != Decoded::Outcome::intact) return;
    require(decode(encode(decoded.program)).program == decoded.program, "what was read can be stored again");

    const std::size_t position = XXH3_64bits(input.data(), input.size()) % bytes.size();
    require(decode(std::string_view(bytes).substr(0, position)).outcome == Decoded::Outcome::damaged,
            "a cut is noticed");
    bytes[position] ^= 1;
    require(decode(bytes).outcome == Decoded::Outcome::damaged, "a flipped bit is noticed");
}

}  // namespace oclpp::fuzz
