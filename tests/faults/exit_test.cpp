// The start and the end of a process: nothing happens before first use, and exit is clean whatever is
// pending.
#include <oclpp/executor.hpp>

#include <gmock/gmock.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <thread>
#include <tuple>

#include "support/test.hpp"

namespace exit_test {
using namespace oclpp;
using Words = std::vector<std::uint32_t>;

constexpr int chosen_status = 7;
constexpr std::size_t len = 256;
constexpr auto source = R"(
    kernel void add(global uint* v, uint x) { v[get_global_id(0)] += x; }
    kernel void spin(volatile global uint* v) { while (v[0] == 0) v[1] += 1; })";

/// Runs `body` and then exit() in a fresh process, which must end with the chosen status. Gives its output.
template <class Body>
std::string exit_after(Body body, const char* role = "exits", test::Environment environment = {}) {
    if (!test::role().empty()) {
        body();
        std::exit(testing::Test::HasFailure() ? 1 : chosen_status);
    }
    // Freed memory is overwritten, so that a use of a driver's destroyed statics shows.
    environment.insert(environment.end(),
                       {"MALLOC_PERTURB_=165", "GLIBC_TUNABLES=glibc.malloc.tcache_count=0"});
    const test::Outcome child = test::Process::this_test(role, environment).wait();
    EXPECT_EQ(child.status, chosen_status) << child.output;
    return child.output;
}

/// Objects of the standard tier and of an executor.
struct Objects {
    Executor executor = Executor::builder().devices({Device::best()}).build();
    ExecutorProgram program = executor.build_program(source);
    Array<std::uint32_t> array = executor.create_array<std::uint32_t>(len);
    Queue queue{executor.context()};
    Buffer<std::uint32_t> buffer = Buffer<std::uint32_t>::builder().queue(queue).len(len).fill_val(0).build();
    Kernel add = kernel("add").args(buffer, 1U).build();
    Words streamed = Words(len);
    Future<Report> stream;

    KernelBuilder kernel(const char* name) const {
        return Kernel::builder()
            .program(program.for_device(queue.device()))
            .name(name)
            .queue(queue)
            .global_work_size(len);
    }
    Task task() const { return executor.task(program, "add").args(array, 1U).global_work_size(len); }

    /// Leaves tasks, a stream, commands, callbacks and futures to run.
    void start_work() {
        constexpr int rounds = 10;
        for (int round = 0; round < rounds; ++round) task().run();
        stream = executor.stream(program, "add").args(inout(streamed), 1U).run();
        for (int round = 0; round < rounds; ++round) {
            Event launched;
            add.cmd().enew(launched).enq();
            if (test::has_defect("one_host_thread")) continue;
            launched.set_callback([](cl_int) {});
            buffer.read().enq_async().then([](const Words&) {});
        }
    }
};

/// Is destroyed before any static, and so may still use its objects.
struct LastWords {
    Objects objects;

    ~LastWords() {
        objects.task().run();
        objects.add.enq();
        std::printf("%u launches, %u tasks\n", objects.buffer.to_vector()[0], objects.array.to_vector()[0]);
    }
};

std::unique_ptr<Objects> older_than_the_driver;
const auto made_before_main = test::role() == "early" ? std::make_unique<Objects>() : nullptr;

TEST(Exit, WithObjectsInStaticsAndThreadLocals) {
    const auto fill = [] {
        older_than_the_driver = std::make_unique<Objects>();
        static Objects younger;
        thread_local LastWords per_thread;
        for (Objects* objects :
             {&per_thread.objects, made_before_main.get(), older_than_the_driver.get(), &younger})
            objects->start_work();
    };
    EXPECT_THAT(exit_after(fill, "early"), testing::HasSubstr("11 launches, 11 tasks"));
}

/// Outlives the driver's statics, and so gives a thread that still uses them the time to crash.
const struct SlowToDestroy {
    ~SlowToDestroy() {
        if (test::role() == "lingers") std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
} slow_to_destroy;

TEST(Exit, WithWorkInFlightThatTheDriverHasYetToCompile) {
    const auto leave = [] {
        Objects objects;
        // For a program built from source, PoCL compiles each local size that its own cache has not seen.
        const std::size_t unusual = 1 + static_cast<std::size_t>(getpid()) % len;
        objects.add.cmd().global_work_size(unusual).local_work_size(unusual).enq();
        if (!test::has_defect("flush_blocks")) {
            const Event never_set = Event::user(objects.queue.context());
            objects.task().ewait(never_set).run();
            objects.add.cmd().queue(Queue(objects.queue.context())).ewait(never_set).enq();
            objects.start_work();
            std::exit(chosen_status);  // Or the event would be dropped, and fail.
        }
        objects.start_work();
    };
    exit_after(leave, "lingers", {"OCLPP_CACHE_DIR=off"});
}

TEST(Exit, WithAKernelThatNeverEndsAndItsObjectsGone) {
    SKIP_ON_DEFECT("flush_blocks");
    SKIP_ON_DEFECT("release_waits_for_kernel");
    exit_after([] {
        const Objects objects;
        objects.kernel("spin").arg(objects.buffer).global_work_size(1).build().enq();
    });
}

TEST(Exit, FromACallback) {
    exit_after([] {
        const Queue queue = Queue::builder().build();
        queue.marker().set_callback([](cl_int) { std::exit(chosen_status); });
        std::this_thread::sleep_for(std::chrono::hours(1));
    });
}

TEST(FirstUse, NothingBeforeItTouchesTheDriverOrStartsAThread) {
    const test::ScratchFolder folder;
    const auto prepare = [] {
        const auto program = Program::builder().src(source).define("N", 1);
        [[maybe_unused]] const std::tuple builders{ProQue::builder().program(program).dims(len),
                                                   Executor::builder().all_devices(),
                                                   Buffer<int>::builder().len(len), Queue::builder()};
        [[maybe_unused]] const std::tuple<Platform, Device, Context, Queue, Program, Kernel, Buffer<int>,
                                          Image<float>, Sampler, Event, EventList, ProQue, Executor,
                                          Array<int>> empty;
        set_error_handler({});
        EXPECT_EQ(ready_future(1).get(), 1);
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}), 1);
    };
    exit_after(prepare, "exits", {"OCLPP_TEST_REPORT=" + folder / "report"});
    // The loader starts the test driver at the first call, and only then does that write a report.
    EXPECT_FALSE(std::filesystem::exists(folder / "report"));
}

}  // namespace exit_test
