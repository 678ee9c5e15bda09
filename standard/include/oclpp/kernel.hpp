// Kernel: one of a program's functions, with its arguments and launch defaults.
#pragma once
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <oclpp/detail/kernel_command.hpp>
#include <oclpp/program.hpp>

namespace oclpp {

class KernelBuilder;

/// A kernel. Threads may share one: giving a launch its arguments and enqueueing it are one atomic step.
class Kernel : public detail::Shared<Kernel, internal::KernelState> {
public:
    /// An empty kernel.
    Kernel() = default;
    /// Shares `kernel`, with the arguments that it has been given so far.
    explicit Kernel(core::Kernel kernel);
    /// Takes over the caller's reference to `raw`.
    static Kernel adopt(cl_kernel raw) { return Kernel(core::Kernel::adopt(raw)); }
    /// Adds a reference of its own to `raw`.
    static Kernel retain(cl_kernel raw) { return Kernel(core::Kernel::retain(raw)); }
    /// It needs a program and a name.
    static KernelBuilder builder();
    /// Every kernel of `program`, by name, with no arguments bound.
    static std::vector<Kernel> list(const Program& program);

    /// Launches it with its bound arguments and its defaults. It does not block.
    void enq() const;
    /// Starts a launch that differs from the defaults, or waits for events, or gives one.
    detail::KernelCommand cmd() const { return detail::KernelCommand(shared()); }

    /// Binds an argument, by index, name or label, for all copies of this kernel. `unset` lets one go.
    void set_arg(const ArgKey& key, KernelArg value) const;
    /// A kernel with the same arguments and defaults, which from then on are its own.
    [[nodiscard]] Kernel clone() const;

    /// The queue of launches that name none; empty if it has none.
    Queue default_queue() const;
    /// Changes the default queue, for all copies.
    void set_default_queue(const Queue& queue) const;
    /// The global size of launches that give none; unspecified if it has none.
    Dims default_global_work_size() const;
    /// Changes the default global size, for all copies.
    template <detail::Integer... Sizes>
    void set_default_global_work_size(const Dims& size, Sizes... more) const {
        set_default(&detail::WorkSizes::global, detail::join(size, more...));
    }
    /// The work-group size of launches that give none; unspecified if the driver chooses.
    Dims default_local_work_size() const;
    /// Changes the default work-group size, for all copies.
    template <detail::Integer... Sizes>
    void set_default_local_work_size(const Dims& size, Sizes... more) const {
        set_default(&detail::WorkSizes::local, detail::join(size, more...));
    }
    /// The first global id of launches that give none; unspecified for zero.
    Dims default_global_work_offset() const;
    /// Changes the default first global id, for all copies.
    template <detail::Integer... Sizes>
    void set_default_global_work_offset(const Dims& offset, Sizes... more) const {
        set_default(&detail::WorkSizes::offset, detail::join(offset, more...));
    }

    /// Its name in the source.
    const std::string& name() const&;
    std::string name() const&& { return name(); }
    /// The number of its parameters.
    std::size_t arg_count() const;
    /// Its parameters, valid while its program lives.
    const Signature& signature() const&;
    Signature signature() const&&;
    /// Whether the type of every argument is checked. False after `check_args(false)`, if the signature is
    /// not known, or if a parameter has a typedef or struct about which no compiler could be asked.
    bool checks_args() const;
    /// The program that it is part of.
    const Program& program() const;
    /// The most work-items that one of its work-groups may have on `device`.
    std::size_t max_work_group_size(const Device& device) const;

    /// The driver's answer to a `kernel_info` key.
    template <class Value = detail::InfoBytes>
    Value info(InfoKey<InfoKind::kernel, Value> key) const {
        return core::get_kernel_info(as_core(), key);
    }
    /// The driver's answer to an `arg_info` key, about the parameter at `index`.
    template <class Value>
    Value info(cl_uint index, InfoKey<InfoKind::arg, Value> key) const {
        return core::get_kernel_arg_info(as_core(), index, key);
    }
    /// The driver's answer to a `work_group_info` key.
    template <class Value>
    Value info(const Device& device, InfoKey<InfoKind::work_group, Value> key) const {
        return core::get_kernel_work_group_info(as_core(), device.as_core(), key);
    }
    /// The driver's answer to a `sub_group_info` key. `input` is the local size or the sub-group count.
    template <class Value>
    Value info(const Device& device, InfoKey<InfoKind::sub_group, Value> key, const Dims& input = {}) const {
        return core::get_kernel_sub_group_info(as_core(), device.as_core(), key, input);
    }
    /// The core tier's handle, which has the bound arguments; null if empty.
    core::Kernel as_core() const { return core::Kernel::retain(raw()); }
    /// The C handle, which has the bound arguments and is valid while this object lives; null if empty.
    cl_kernel raw() const;
    /// Whether both stand for the same OpenCL kernel.
    friend bool operator==(const Kernel& a, const Kernel& b) noexcept { return a.state_ == b.state_; }

private:
    void set_default(Dims detail::WorkSizes::* which, const Dims& size) const;

    static constexpr const char* type_name = "Kernel";
    friend detail::Access;
};

/// Prints its name and how many arguments it takes.
std::ostream& operator<<(std::ostream& out, const Kernel& kernel);

/// Chooses a kernel, its arguments and its launch defaults.
class [[nodiscard]] KernelBuilder : public detail::WorkSizeSetters<KernelBuilder> {
public:
    /// Copies are independent of each other.
    ///@{
    KernelBuilder();
    KernelBuilder(const KernelBuilder& other);
    KernelBuilder(KernelBuilder&& other) noexcept;
    KernelBuilder& operator=(const KernelBuilder& other);
    KernelBuilder& operator=(KernelBuilder&& other) noexcept;
    ~KernelBuilder();
    ///@}

    /// The program that has the kernel.
    KernelBuilder& program(const Program& program) &;
    KernelBuilder program(const Program& program) && { return std::move(this->program(program)); }
    /// The kernel's name in the source.
    KernelBuilder& name(std::string_view name) &;
    KernelBuilder name(std::string_view name) && { return std::move(this->name(name)); }
    /// The default queue.
    KernelBuilder& queue(const Queue& queue) &;
    KernelBuilder queue(const Queue& queue) && { return std::move(this->queue(queue)); }

    /// Binds the next parameter. `unset` skips it.
    KernelBuilder& arg(KernelArg value) & { return arg_named({}, std::move(value)); }
    KernelBuilder arg(KernelArg value) && { return std::move(arg(std::move(value))); }
    /// Binds the next parameters.
    template <std::convertible_to<KernelArg>... Values>
    KernelBuilder& args(const Values&... values) & {
        (arg(values), ...);
        return *this;
    }
    template <std::convertible_to<KernelArg>... Values>
    KernelBuilder args(const Values&... values) && {
        return std::move(args(values...));
    }
    /// Binds the next parameter, and gives it a label by which it can be bound again.
    KernelBuilder& arg_named(std::string_view label, KernelArg value) &;
    KernelBuilder arg_named(std::string_view label, KernelArg value) && {
        return std::move(arg_named(label, std::move(value)));
    }

    /// Whether arguments are checked against the signature, as by default. If not, each goes to the driver as
    /// it is, and integers are not converted.
    KernelBuilder& check_args(bool check) & { return detail::set(*this, check_args_, check); }
    KernelBuilder check_args(bool check) && { return std::move(check_args(check)); }

    /// Creates the kernel. Parameters that are still unset must be bound before it is launched.
    Kernel build() const;

private:
    Program program_;
    std::string name_;
    Queue queue_;
    std::vector<KernelArg> args_;
    std::vector<std::string> labels_;
    bool check_args_ = true;
};

inline KernelBuilder Kernel::builder() { return {}; }

}  // namespace oclpp
