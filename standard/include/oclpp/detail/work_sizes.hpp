// The sizes of a launch, as a kernel's builder and its commands set them.
#pragma once
#include <oclpp/detail/join_dims.hpp>
#include <oclpp/detail/shared.hpp>

namespace oclpp::detail {

struct WorkSizes {
    Dims global, local, offset;
};

/// Each takes `n`, `{w, h}`, `(w, h)` and so on.
template <class Derived>
class WorkSizeSetters {
public:
    /// The number of work-items in each dimension. With a size of 0, the launch does nothing.
    template <Integer... Sizes>
    Derived& global_work_size(const Dims& size, Sizes... more) & {
        return set(derived(), sizes_.global, join(size, more...));
    }
    template <Integer... Sizes>
    Derived global_work_size(const Dims& size, Sizes... more) && {
        return std::move(global_work_size(size, more...));
    }
    /// The size of a work-group; by default the kernel's `reqd_work_group_size`, or else the driver chooses.
    template <Integer... Sizes>
    Derived& local_work_size(const Dims& size, Sizes... more) & {
        return set(derived(), sizes_.local, join(size, more...));
    }
    template <Integer... Sizes>
    Derived local_work_size(const Dims& size, Sizes... more) && {
        return std::move(local_work_size(size, more...));
    }
    /// The first global id; zero by default.
    template <Integer... Sizes>
    Derived& global_work_offset(const Dims& offset, Sizes... more) & {
        return set(derived(), sizes_.offset, join(offset, more...));
    }
    template <Integer... Sizes>
    Derived global_work_offset(const Dims& offset, Sizes... more) && {
        return std::move(global_work_offset(offset, more...));
    }

protected:
    WorkSizes sizes_;

private:
    Derived& derived() noexcept { return static_cast<Derived&>(*this); }
};

}  // namespace oclpp::detail
