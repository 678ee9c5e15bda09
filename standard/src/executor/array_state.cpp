// Moves only what is stale, by plain blocking transfers.
#include "executor/array_state.hpp"

#include <bit>
#include <cstring>

namespace oclpp::internal::exec {
namespace {

std::size_t first_device_of(Places places) { return static_cast<std::size_t>(std::countr_zero(places)); }

}  // namespace

ArrayState::ArrayState(std::shared_ptr<Engine> engine, const detail::ElementOps& element, std::size_t len,
                       const void* contents)
    : engine(std::move(engine)),
      element(element),
      len(len),
      residency_(len, contents != nullptr ? on_host : uniform),
      uniform_value_(element.bytes),
      replicas_(this->engine->slots.size()) {
    const std::size_t bytes = detail::checked_product(len, element.bytes);
    if (contents != nullptr) std::memcpy(host().data(), contents, bytes);
}

ArrayState::~ArrayState() {
    // A job that has ended may drop the last reference on a worker, while the next job is in the driver.
    const auto turn = take_driver_turn();
    replicas_.clear();
}

Buffer<std::byte> ArrayState::buffer(std::size_t device) {
    const auto turn = take_driver_turn();
    const std::scoped_lock lock(mutex_);
    Buffer<std::byte>& buffer = replicas_[device].buffer;
    if (!buffer)
        buffer = Buffer<std::byte>::builder()
                     .context(engine->slots[device].context)
                     .len(bytes_of(whole()))
                     .build();
    return buffer;
}

std::span<std::byte> ArrayState::host() {
    const std::scoped_lock lock(mutex_);
    if (host_.data() == nullptr) host_ = HostBlock(bytes_of(whole()));
    return {host_.data(), bytes_of(whole())};
}

bool ArrayState::has(Interval part, Places places) const {
    const std::scoped_lock lock(mutex_);
    return residency_.has(part, places);
}

std::vector<Residency::Run> ArrayState::runs() const { return missing(whole(), 0); }

std::vector<Residency::Run> ArrayState::missing(Interval part, Places places) const {
    const std::scoped_lock lock(mutex_);
    return residency_.missing(part, places);
}

void ArrayState::copied(Interval part, Places place) {
    const std::scoped_lock lock(mutex_);
    residency_.copied(part, place);
}

void ArrayState::fetch(std::size_t device, Interval part, std::byte* target) {
    transfer(buffer(device)
                 .read(std::span(target, bytes_of(part)))
                 .offset(part.begin * element.bytes)
                 .queue(engine->slots[device].transfers));
    const std::scoped_lock lock(mutex_);
    replicas_[device].fetched += part.len();
}

void ArrayState::download(Interval part, Places places) {
    for (const auto& [wanted, holder] : missing(part, places | on_host | uniform)) {
        const std::size_t device = first_device_of(holder);
        const std::scoped_lock moving(replicas_[device].moving);
        for (const auto& run : missing(wanted, on_host)) {
            fetch(device, run.part, host().data() + run.part.begin * element.bytes);
            copied(run.part, on_host);
        }
    }
}

void ArrayState::bring_to_host(Interval part) {
    download(part, on_host);
    const std::scoped_lock filling(filling_host_);
    for (const auto& run : missing(part, on_host)) {
        fill_on_host(run.part, host().data() + run.part.begin * element.bytes);
        copied(run.part, on_host);
    }
}

std::size_t ArrayState::bring_to_device(Interval part, std::size_t device) {
    if (has(part, on_device(device))) return 0;
    download(part, on_device(device));

    // A kernel may be reading another part of the copy, and OpenCL leaves a write from a second queue
    // undefined.
    const auto may_be_in_use = [&] {
        const std::scoped_lock lock(mutex_);
        return residency_.has_any(on_device(device));
    };
    // Waiting in the write itself would keep other devices from fetching, and NVIDIA's driver would spin.
    if (may_be_in_use()) engine->scheduler->drain(device);

    const std::scoped_lock moving(replicas_[device].moving);
    const Queue& queue = may_be_in_use() ? engine->slots[device].kernels : engine->slots[device].transfers;
    const auto stale = missing(part, on_device(device));
    std::size_t moved = 0;
    for (const auto& [run, places] : stale) {
        if ((places & uniform) != 0) {
            const auto turn = take_driver_turn();
            fill_on_device(run, uniform_value_, device, queue);
            queue.marker().wait_for();
        } else {
            const std::size_t offset = run.begin * element.bytes;
            transfer(buffer(device).write(host().subspan(offset, bytes_of(run))).offset(offset).queue(queue));
            moved += bytes_of(run);
        }
    }
    for (const auto& run : stale) copied(run.part, on_device(device));
    return moved;
}

std::size_t ArrayState::read(Interval part, std::span<std::byte> target) {
    std::size_t moved = 0;
    for (const auto& [run, places] : missing(part, 0)) {
        std::byte* const into = target.data() + (run.begin - part.begin) * element.bytes;
        if ((places & on_host) != 0) {
            std::memcpy(into, host().data() + run.begin * element.bytes, bytes_of(run));
        } else if ((places & uniform) != 0) {
            fill_on_host(run, into);
        } else {
            fetch(first_device_of(places), run, into);
            moved += bytes_of(run);
        }
    }
    return moved;
}

void ArrayState::fill_on_host(Interval part, std::byte* target) const {
    std::memcpy(target, uniform_value_.data(), element.bytes);
    for (std::size_t done = element.bytes; done < bytes_of(part); done *= 2)
        std::memcpy(target + done, target, std::min(done, bytes_of(part) - done));
}

void ArrayState::fill_on_device(Interval part, std::span<const std::byte> value, std::size_t device,
                                const Queue& queue) {
    // Drivers fill only with patterns whose size is a power of two, as that of one byte is.
    if (std::ranges::count(value, value.front()) == std::ssize(value)) {
        buffer(device)
            .fill(value.front())
            .offset(part.begin * element.bytes)
            .len(bytes_of(part))
            .queue(queue)
            .enq();
    } else {
        element.fill(buffer(device), queue, value.data(), part.begin, part.len());
    }
}

void ArrayState::enqueue_uniform(Interval part, std::size_t device, const Queue& queue) {
    for (const auto& run : missing(part, on_device(device)))
        fill_on_device(run.part, uniform_value_, device, queue);
}

void ArrayState::enqueue_fill(std::span<const std::byte> value, std::size_t device, const Queue& queue) {
    fill_on_device(whole(), value, device, queue);
}

void ArrayState::wrote(Interval part, Places place) {
    const std::scoped_lock lock(mutex_);
    residency_.wrote(part, place);
    if (place == on_host) return;
    Replica& replica = replicas_[first_device_of(place)];
    replica.written = part.len();
    replica.fetched = 0;
}

void ArrayState::make_uniform(std::span<const std::byte> value) {
    const std::scoped_lock lock(mutex_);
    uniform_value_.assign(value.begin(), value.end());
    residency_.wrote(whole(), uniform);
}

std::vector<double> ArrayState::spread() const {
    const std::scoped_lock lock(mutex_);
    return spread_;
}

void ArrayState::set_spread(std::vector<double> weights) {
    const std::scoped_lock lock(mutex_);
    spread_ = std::move(weights);
}

double ArrayState::moving_time(std::size_t device, Interval read, Interval written) const {
    const auto link = [&](std::size_t index, std::size_t bytes) {
        return bytes == 0 ? 0 : engine->planner.speed(index).transfer_time(bytes);
    };
    const std::scoped_lock lock(mutex_);
    double time = 0;
    for (const auto& [run, places] : residency_.missing(read, on_device(device) | uniform)) {
        time += link(device, bytes_of(run));
        if ((places & on_host) == 0) time += link(first_device_of(places), bytes_of(run));
    }
    // Results are taken to be fetched once, until the device has been seen to keep them.
    const Replica& replica = replicas_[device];
    const double fetched =
        replica.written == 0
            ? 1
            : std::min(1.0, static_cast<double>(replica.fetched) / static_cast<double>(replica.written));
    return time + fetched * link(device, bytes_of(written));
}

}  // namespace oclpp::internal::exec
