// Controls the test driver, an OpenCL layer over the real driver. Each control holds for every thread of the
// process, from its construction to its destruction.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl_gl.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace oclpp::test {

/// The base of objects that something else points to.
struct Immovable {
    Immovable() = default;
    Immovable(const Immovable&) = delete;
    Immovable& operator=(const Immovable&) = delete;
};

enum class Kind : std::uint8_t { sub_device, context, queue, memory, sampler, program, kernel, event, svm };

/// An object to which the application holds references. The driver's own references are not counted.
struct LiveHandle {
    const void* handle = nullptr;
    Kind kind = Kind::context;
    std::size_t references = 0;
    std::uint64_t serial = 0;  ///< Objects are numbered in the order of their creation.
};

/// The live objects, oldest first.
std::vector<LiveHandle> live_handles();
/// How many objects of a kind are live.
std::size_t live_count(Kind kind);
/// How many references the application holds to an object.
std::size_t references(const void* handle);
/// The serial number that the next object will get.
std::uint64_t next_serial();
/// Such as "1 context, 2 event".
std::string describe(const std::vector<LiveHandle>& handles);

/// Takes the broken rules so far: a release too many, a function newer than the posed version. Any that a
/// test leaves here fail it.
std::vector<std::string> take_violations();

/// One call that the application made.
struct Call {
    std::string name;
    std::vector<std::uintptr_t> args;  ///< Every argument in C order, integers and pointers alike.
    cl_command_queue queue = nullptr;  ///< Of an enqueue, as are the next three.
    std::vector<cl_event> wait_list;
    bool wants_event = false;
    bool blocking = false;
    std::size_t bytes = 0;       ///< Of a buffer or SVM allocation, transfer, fill or mapping.
    const void* host = nullptr;  ///< The host memory of a read, a write or a new buffer.
};

/// Records calls as they start.
class CallLog : Immovable {
public:
    CallLog();
    ~CallLog();
    /// The calls of one function, or of a family such as "clEnqueue*".
    std::vector<Call> calls(std::string_view pattern = "*") const;
    std::vector<std::string> names(std::string_view pattern = "*") const;
    std::size_t count(std::string_view pattern = "*") const;
    void clear();

private:
    std::vector<Call> calls_;
};

/// Which calls a fault strikes. "*" stands for every function but retains, releases and clSVMFree.
struct Fault {
    std::string pattern = "*";
    cl_int status = CL_OUT_OF_RESOURCES;
    std::size_t nth = 1;    ///< The first matching call to fail, counted from 1.
    std::size_t times = 1;  ///< How many fail from there on.
    std::size_t seen = 0;
};

/// Makes a call return an error without reaching the driver: `FailCall fault("clCreateBuffer", status);`.
class FailCall : Immovable {
public:
    explicit FailCall(std::string_view pattern, cl_int status = CL_OUT_OF_RESOURCES, std::size_t nth = 1,
                      std::size_t times = 1);
    ~FailCall();
    bool fired() const;

private:
    Fault fault_;
};

/// Makes an enqueue succeed and its command fail, alike on every driver. The command does nothing, and its
/// event ends with `status`. Commands that wait for that event fail too. So do those queued behind it in
/// order, until a blocking call, a status query or a callback has told the application; clFinish reports it
/// if none has.
class FailCommand : Immovable {
public:
    explicit FailCommand(std::string_view pattern, cl_int status = CL_OUT_OF_RESOURCES, std::size_t nth = 1);
    ~FailCommand();
    bool fired() const;

private:
    Fault fault_;
};

/// Answers a platform or device query, for one object or for all: `PoseInfo pose(CL_DRIVER_VERSION, "2.0");`.
class PoseInfo : Immovable {
public:
    PoseInfo(cl_uint key, const std::string& text, const void* object = nullptr);
    /// `T` must be the query's exact type, as in `cl_ulong{1024}`.
    template <class T>
        requires std::is_arithmetic_v<T>
    PoseInfo(cl_uint key, T value, const void* object = nullptr)
        : PoseInfo(key, &value, sizeof value, object) {}
    PoseInfo(cl_uint key, const void* value, std::size_t bytes, const void* object);
    ~PoseInfo();
};

/// Poses as a GPU with memory of its own, in queries and in device lists: one device, or all.
class PoseGpu {
public:
    explicit PoseGpu(cl_device_id device = nullptr)
        : type_(CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_GPU}, device),
          memory_(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool{CL_FALSE}, device) {}

private:
    PoseInfo type_, memory_;
};

/// Poses as an older version: newer queries are refused, and calling a newer function is a violation.
/// A driver that is older still keeps its own version strings.
class PoseVersion : Immovable {
public:
    PoseVersion(int major, int minor);
    ~PoseVersion();
};

/// Poses as having cl_khr_gl_sharing and cl_khr_gl_event. Any non-null GL context handle will do. The GL
/// objects come from here; each CL object made from one is a new, plain buffer or RGBA8 image.
class PoseGlSharing : Immovable {
public:
    static constexpr cl_GLenum texture_2d = 0x0DE1, texture_3d = 0x806F;

    PoseGlSharing();
    ~PoseGlSharing();
    cl_GLuint buffer(std::size_t bytes);
    /// A 2D texture, or a 3D one if `depth` is given.
    cl_GLuint texture(std::size_t width, std::size_t height, std::size_t depth = 0);
    cl_GLuint renderbuffer(std::size_t width, std::size_t height);
    /// Whether an acquire has been enqueued, and no release after it.
    bool is_acquired(cl_mem memory) const;
};

/// The layer's own file, for OPENCL_LAYERS.
std::string layer_path();

}  // namespace oclpp::test
