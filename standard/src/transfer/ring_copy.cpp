// Hands out the pieces of a copy to its owner and its helpers.
#include "transfer/ring_copy.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <chrono>
#include <cstring>
#include <thread>

#include "transfer/staging_policy.hpp"
#include "workers.hpp"

namespace oclpp::internal {
namespace {

constexpr std::size_t cache_line = 64;
/// How long a helper spins for more work. Waking it again costs about as much.
constexpr std::chrono::microseconds helper_patience{300};

std::atomic<unsigned> running_copies = 0;

/// Between looks at a counter that other threads are writing.
void relax() noexcept {
#ifdef __SSE2__
    for (int i = 0; i < 16; ++i) _mm_pause();
#else
    std::this_thread::yield();
#endif
}

/// Stores that bypass the cache need not read the target first. memcpy uses them only for larger pieces.
void copy_past_cache(std::byte* to, const std::byte* from, std::size_t bytes) {
    std::size_t done = 0;
#ifdef __SSE2__
    constexpr std::size_t prefetch_distance = 2048;
    done = std::min(bytes, -std::bit_cast<std::uintptr_t>(to) % cache_line);
    std::memcpy(to, from, done);
    for (; done + cache_line <= bytes; done += cache_line) {
        // The processor's own prefetcher stops at the end of each page.
        __builtin_prefetch(from + std::min(done + prefetch_distance, bytes), 0, 2);
        for (std::size_t at = done; at < done + cache_line; at += sizeof(__m128i))
            _mm_stream_si128(reinterpret_cast<__m128i*>(to + at),
                             _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + at)));
    }
    _mm_sfence();
#endif
    std::memcpy(to + done, from + done, bytes - done);
}

std::size_t ring_bytes_for(std::size_t transfer_bytes, std::size_t available) {
    return std::clamp(std::bit_floor(transfer_bytes), staging_policy().ring_bytes() / 4, available);
}

std::size_t parts_in(std::size_t bytes, std::size_t part) { return (bytes + part - 1) / part; }

}  // namespace

/// A helper may start after the copy has ended, so it keeps this alive.
struct RingCopy::Shared {
    static constexpr std::size_t slots = StagingPolicy::slots_per_ring;

    Shared(Direction direction, std::span<std::byte> host, std::span<std::byte> ring)
        : direction(direction), host(host), ring(ring.first(ring_bytes_for(host.size(), ring.size()))) {}

    /// The threads that it may have now, its owner included. Waking one pays only for several pieces.
    std::size_t fair_share() const noexcept {
        return std::min<std::size_t>(staging_policy().threads / std::max(1U, running_copies.load()),
                                     pieces / 8);
    }

    bool copy_piece() noexcept {
        std::size_t piece = claimed;
        do {
            if (piece >= allowed) return false;
        } while (!claimed.compare_exchange_weak(piece, piece + 1));

        const std::size_t offset = piece * piece_bytes, bytes = std::min(piece_bytes, host.size() - offset);
        std::byte *to = &ring[offset % ring.size()], *from = &host[offset];
        if (direction == Direction::to_host) std::swap(to, from);
        copy_past_cache(to, from, bytes);
        ++copied[offset / slot_bytes % slots];
        return true;
    }

    void help() noexcept {
        using Clock = std::chrono::steady_clock;
        for (auto worked = Clock::now(); claimed < pieces && helpers < fair_share();) {
            if (copy_piece()) {
                worked = Clock::now();
                continue;
            }
            if (Clock::now() - worked > helper_patience) break;
            relax();
        }
        --helpers;
    }

    const Direction direction;
    const std::span<std::byte> host, ring;
    const std::size_t slot_bytes = ring.size() / slots;
    const std::size_t piece_bytes = std::min(staging_policy().piece_bytes, slot_bytes / 8);
    const std::size_t pieces = parts_in(host.size(), piece_bytes), pieces_per_slot = slot_bytes / piece_bytes;

    alignas(cache_line) std::atomic<std::size_t> helpers = 0;
    alignas(cache_line) std::atomic<std::size_t> allowed = 0;
    std::atomic<std::size_t> claimed = 0;
    /// The pieces that have gone through each slot, over all of its chunks.
    alignas(cache_line) std::array<std::atomic<std::size_t>, slots> copied{};
};

RingCopy::RingCopy(Direction direction, std::span<std::byte> host, std::span<std::byte> ring)
    : shared_(std::make_shared<Shared>(direction, host, ring)) {
    ++running_copies;
}

RingCopy::~RingCopy() {
    const std::size_t begun = shared_->claimed.exchange(shared_->pieces);
    for (;; std::this_thread::yield()) {
        std::size_t ended = 0;
        for (const auto& count : shared_->copied) ended += count;
        if (ended == begun) break;
    }
    --running_copies;
}

std::size_t RingCopy::chunks() const noexcept { return parts_in(shared_->host.size(), shared_->slot_bytes); }

std::size_t RingCopy::offset_of(std::size_t chunk) const noexcept { return chunk * shared_->slot_bytes; }

std::span<std::byte> RingCopy::slot_of(std::size_t chunk) const noexcept {
    const std::size_t offset = offset_of(chunk);
    return shared_->ring.subspan(offset % shared_->ring.size(),
                                 std::min(shared_->slot_bytes, shared_->host.size() - offset));
}

void RingCopy::allow(std::size_t count) {
    const std::size_t pieces = std::min(count * shared_->pieces_per_slot, shared_->pieces);
    if (pieces > shared_->allowed) shared_->allowed = pieces;  // A store would disturb the helpers.
    for (std::size_t hired = shared_->helpers; hired + 1 < shared_->fair_share() && has_work(); ++hired) {
        ++shared_->helpers;
        post([shared = shared_] { shared->help(); });
    }
}

bool RingCopy::has_work() const noexcept { return shared_->claimed < shared_->allowed; }

void RingCopy::work() noexcept {
    if (!shared_->copy_piece()) std::this_thread::yield();
}

bool RingCopy::is_copied(std::size_t chunk) const noexcept {
    const std::size_t before = chunk / Shared::slots * shared_->pieces_per_slot;
    return shared_->copied[chunk % Shared::slots] ==
           before + parts_in(slot_of(chunk).size(), shared_->piece_bytes);
}

}  // namespace oclpp::internal
