// Misuse that does not compile, each beside its valid twin. Building this file is the test.
#include <list>

#include <oclpp/oclpp.hpp>

namespace oclpp::test::compile_error_test {

using Floats = std::vector<float>;

extern const Buffer<float> buffer;
extern const Image<float> image;
extern const Kernel kernel;
extern Floats host;

template <class T>
concept HasBuffer = requires { typename Buffer<T>; };
template <class T>
concept HasSvm = requires { typename Svm<T>; };
template <class T>
concept HasLocal = requires { local<T>(1); };

static_assert(HasBuffer<char> && !HasBuffer<bool> && !HasBuffer<float*> && !HasBuffer<std::string>);
static_assert(HasSvm<int> && !HasSvm<bool> && !HasSvm<int*>);
static_assert(HasLocal<int> && !HasLocal<bool> && !HasLocal<int*>);

template <class T>
concept BindsSomehow = requires(T value) { Kernel::builder().arg(value); } || requires(T value) {
    Kernel::builder().args(1, value);
} || requires(T value) { kernel.set_arg(0, value); } || requires(T value) { kernel.cmd().args(value); };

static_assert(BindsSomehow<int> && BindsSomehow<Float4> && BindsSomehow<Buffer<int>> &&
              BindsSomehow<std::nullptr_t>);
static_assert(!BindsSomehow<bool> && !BindsSomehow<float*> && !BindsSomehow<const char (&)[4]>);
static_assert(!BindsSomehow<Floats> && !BindsSomehow<std::span<float>> && !BindsSomehow<cl_mem>);
static_assert(BindsSomehow<DeviceQueue> && !BindsSomehow<Queue>);

template <class Memory, class Host>
concept Reads = requires(Memory memory, Host&& range) { memory.read(std::forward<Host>(range)).enq(); };
template <class Memory, class Host>
concept Writes = requires(Memory memory, Host&& range) { memory.write(std::forward<Host>(range)).enq(); };
template <class Memory, class Host>
concept ReadsLater =
    requires(Memory memory, Host&& range) { memory.read(std::forward<Host>(range)).block(false); };
template <class Memory, class Host>
concept WritesLater =
    requires(Memory memory, Host&& range) { memory.write(std::forward<Host>(range)).block(false); };

template <class Memory>
constexpr bool guards_host_memory() {
    static_assert(ReadsLater<Memory, Floats&> && ReadsLater<Memory, std::span<float>> &&
                  !ReadsLater<Memory, Floats>);
    static_assert(WritesLater<Memory, const Floats&> && Writes<Memory, Floats> &&
                  !WritesLater<Memory, Floats>);
    static_assert(Reads<Memory, Floats&> && !Reads<Memory, const Floats&> &&
                  !Reads<Memory, std::vector<double>&>);
    static_assert(Writes<Memory, Floats&> && !Writes<Memory, std::vector<int>&> &&
                  !Writes<Memory, std::list<float>&>);
    return true;
}
static_assert(guards_host_memory<Buffer<float>>() && guards_host_memory<Image<float>>() &&
              guards_host_memory<Svm<float>>());

template <class Command>
concept HasBlock = requires(Command command) { command.block(false); };
template <class Command>
concept HasDstOffset = requires(Command command) { command.dst_offset(1); };
template <class Command>
concept HasRect = requires(Command command) { command.rect(Rect{}); };
template <class Command>
concept HasOrigin = requires(Command command) { command.origin(Dims(1, 1)); };
template <class Command>
concept HasOffset = requires(Command command) { command.offset(1); };
template <class Command>
concept HasEnq = requires(Command command) { command.enq(); };

using Read = decltype(buffer.read(host));
using Fill = decltype(buffer.fill(0.0f));
using Copy = decltype(buffer.copy(buffer));
using ImageRead = decltype(image.read(host));
using Launch = decltype(kernel.cmd());

static_assert(HasBlock<Read> && !HasBlock<Fill> && !HasBlock<Copy> && !HasBlock<Launch>);
static_assert(HasDstOffset<Copy> && !HasDstOffset<Fill>);
static_assert(HasRect<Copy> && !HasRect<decltype(buffer.map())>);
static_assert(HasOrigin<ImageRead> && !HasOrigin<Read>);
static_assert(HasOffset<Read> && !HasOffset<ImageRead> && !HasOffset<Launch>);
static_assert(HasEnq<Fill> && !HasEnq<decltype(buffer.cmd())>);

template <class Destination>
concept CopiesTo = requires(Destination destination) { buffer.copy(destination); };

static_assert(CopiesTo<Buffer<float>> && !CopiesTo<Buffer<int>>);

}  // namespace oclpp::test::compile_error_test
