// Stream: host ranges of any size, pushed through a kernel in chunks.
#pragma once
#include <oclpp/detail/host_data.hpp>
#include <oclpp/executor/access.hpp>
#include <oclpp/executor/report.hpp>

namespace oclpp {
namespace internal::exec {
class KernelSet;
}

/// A host range that a stream reads and writes; made by inout().
template <class X>
class [[nodiscard]] InOut : public detail::Wrapped<X> {
    using detail::Wrapped<X>::Wrapped;
};

/// Declares that a stream uploads `x`, and downloads it again after the kernel.
template <class X>
InOut<X> inout(X&& x) {
    return InOut<X>(std::forward<X>(x));
}

/// The type of `chunk_offset`.
class ChunkOffset : detail::NotAValue {};
/// Gives an integer parameter the position, in the host ranges, of the chunk's first item.
inline constexpr ChunkOffset chunk_offset;

namespace detail {

/// A host range of which each chunk takes a part.
struct StreamRange {
    template <HostRange R>
    static StreamRange of(R&& range, bool uploads, bool downloads) {
        using T = ElementOf<R>;
        const bool has_scalars = type_info<T>.scalar != ScalarKind::none && type_info<T>.lanes == 1;
        return {HostData::of(std::forward<R>(range)), &element_ops<T>, has_scalars, uploads, downloads};
    }

    std::size_t len() const noexcept { return host.bytes.size() / element->bytes; }

    HostData host;
    const ElementOps* element;
    bool has_scalars;
    bool uploads;
    bool downloads;
};

/// Anything that a stream can be given: a range, `chunk_offset`, or else what is the same for every chunk.
struct StreamArg {
    template <std::convertible_to<TaskArg> X>
    StreamArg(const X& x) : whole(x) {}
    StreamArg(ChunkOffset /*unused*/) : is_offset(true) {}
    template <HostRange X>
    StreamArg(In<X> wrapped) : range(StreamRange::of(std::move(wrapped).get(), true, false)) {}
    template <WritableHostRange X>
        requires(!Temporary<X>)
    StreamArg(Out<X> wrapped) : range(StreamRange::of(std::move(wrapped).get(), false, true)) {}
    template <WritableHostRange X>
        requires(!Temporary<X>)
    StreamArg(InOut<X> wrapped) : range(StreamRange::of(std::move(wrapped).get(), true, true)) {}

    std::optional<StreamRange> range;
    bool is_offset = false;
    TaskArg whole{unset};
};

struct StreamSpec {
    using Progress = Function<void(std::size_t done, std::size_t total)>;

    std::shared_ptr<internal::exec::KernelSet> kernel;
    std::vector<StreamArg> args;
    std::optional<std::size_t> chunk_len;
    std::optional<std::size_t> local_size;
    std::shared_ptr<const Progress> progress;
};

}  // namespace detail

/// What Executor::stream() gives. Each chunk is a launch of one dimension, with a work-item for each element;
/// ids and indices are the chunk's own. A named one may be run any number of times.
class [[nodiscard]] Stream {
public:
    /// Gives the next parameter a host range in in(), out() or inout(), `chunk_offset`, an Array to read, a
    /// reduce(), a value or local memory. The ranges must be equally long. in() keeps a temporary container.
    Stream& arg(detail::StreamArg value) &;
    Stream arg(detail::StreamArg value) && { return std::move(arg(std::move(value))); }
    /// Gives the next parameters.
    template <std::convertible_to<detail::StreamArg>... Values>
    Stream& args(Values&&... values) & {
        (arg(std::forward<Values>(values)), ...);
        return *this;
    }
    template <std::convertible_to<detail::StreamArg>... Values>
    Stream args(Values&&... values) && {
        return std::move(args(std::forward<Values>(values)...));
    }

    /// Makes every chunk but the last exactly so many items. By default, sizes vary with each device's speed.
    template <detail::Integer Len>
    Stream& chunk_len(Len len) & {
        return detail::set(*this, spec_.chunk_len, detail::to_size(len));
    }
    template <detail::Integer Len>
    Stream chunk_len(Len len) && {
        return std::move(chunk_len(len));
    }
    /// The size of a work-group, which must divide the ranges' length and chunk_len(). By default the driver
    /// chooses.
    template <detail::Integer Size>
    Stream& local_work_size(Size size) & {
        return detail::set(*this, spec_.local_size, detail::to_size(size));
    }
    template <detail::Integer Size>
    Stream local_work_size(Size size) && {
        return std::move(local_work_size(size));
    }
    /// Calls `f(done, total)`, in items, after each chunk: on a library thread, one call at a time, and all
    /// before the future ends. What it throws stops the stream, and is its failure.
    Stream& on_progress(detail::StreamSpec::Progress f) &;
    Stream on_progress(detail::StreamSpec::Progress f) && { return std::move(on_progress(std::move(f))); }

    /// Submits the stream, which starts after the executor's earlier streams, and the tasks that it shares
    /// written arrays with. Leave the host ranges alone until the future ends; dropping it waits. A
    /// declaration that cannot hold is an Error here, and nothing runs; any later failure is the future's.
    Future<Report> run() const;

private:
    explicit Stream(std::shared_ptr<internal::exec::KernelSet> kernel) { spec_.kernel = std::move(kernel); }
    friend class Executor;

    detail::StreamSpec spec_;
};

}  // namespace oclpp
