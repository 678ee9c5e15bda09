// OCLPP_TRACE. Each test runs itself again with the variable set, and reads the file that this leaves.
#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include <nlohmann/json.hpp>

#include "async_device.hpp"
#include "trace/trace_file.hpp"

namespace trace_test {
using namespace async_support;
using namespace oclpp;
using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

bool is_traced() { return test::role() == "traced"; }

/// The values of `key` in the records that have `value` for `field`.
std::vector<Json> column(const Json& trace, const char* field, const char* value, const char* key) {
    std::vector<Json> values;
    for (const Json& record : trace) {
        if (record.value(field, "") == value) {
            values.push_back(record.at(Json::json_pointer(key)));
        }
    }
    return values;
}

class Trace : public OnDevice {
protected:
    static std::string run_traced(const std::string& setting) {
        const auto child = test::Process::this_test("traced", {"OCLPP_TRACE=" + setting}).wait();
        EXPECT_EQ(child.status, 0) << child.output;
        return child.output;
    }

    Json trace() const {
        run_traced(path);
        return Json::parse(test::read_file(path));
    }

    /// The trace holds its last events for a moment, which the check for leaked handles would object to.
    [[noreturn]] static void leave() { std::exit(HasFailure() ? 1 : 0); }

    test::ScratchFolder folder;
    std::string path = folder / "größe der spur.json";
};

TEST_F(Trace, HasEachCommandOnItsQueuesTrackAndOnOneClock) {
    if (is_traced()) {
        const Queue other(context);
        buffer.write(counting_from(1)).enq();
        std::this_thread::sleep_for(moment);
        add.cmd().enq_async().get();
        std::this_thread::sleep_for(moment);
        EXPECT_EQ(buffer.read().queue(other).len(10).enq().front(), 2);
        leave();
    }
    const auto start = std::chrono::steady_clock::now();
    Json records = trace();
    const std::chrono::duration<double, std::micro> run_time = std::chrono::steady_clock::now() - start;

    EXPECT_EQ(records.at(0).at("name"), "oclpp_trace");
    EXPECT_EQ(records.at(0).at("args").at("version"), 1);
    EXPECT_THAT(column(records, "name", "process_name", "/args/name"), ElementsAre(queue.device().name()));
    EXPECT_EQ(column(records, "name", "thread_name", "/tid").size(), 2U);
    EXPECT_THAT(column(records, "cat", "kernel", "/name"), ElementsAre("add"));
    EXPECT_THAT(column(records, "name", "write", "/args/bytes"), ElementsAre(4096));
    EXPECT_THAT(column(records, "name", "read", "/args/bytes"), ElementsAre(40));

    const auto of = [&](const char* name, const char* key) {
        return column(records, "name", name, key).at(0);
    };
    EXPECT_EQ(of("write", "/tid"), of("add", "/tid"));
    EXPECT_NE(of("read", "/tid"), of("add", "/tid"));
    EXPECT_GE(of("write", "/ts"), 0);
    EXPECT_LT(of("write", "/ts").get<double>() + of("write", "/dur").get<double>(), of("add", "/ts"));
    EXPECT_LT(of("add", "/ts").get<double>() + of("add", "/dur").get<double>(), of("read", "/ts"));
    EXPECT_LT(of("read", "/ts"), run_time.count());
}

TEST_F(Trace, PutsAllDevicesOnOneClock) {
    if (is_traced()) {
        std::vector<Buffer<char>> buffers;
        for (const Device& device : Device::list()) {
            buffers.push_back(Buffer<char>::builder().queue(Queue(Context(device))).len(100).build());
        }
        for (std::size_t turn = 0; turn < 2 * buffers.size(); ++turn) {
            buffers[turn % buffers.size()].write(std::vector<char>(turn + 1)).len(turn + 1).enq();
            std::this_thread::sleep_for(moment);
        }
        leave();
    }
    const Json records = trace();
    const auto turns = column(records, "name", "write", "/args/bytes");
    const auto starts = column(records, "name", "write", "/ts");
    ASSERT_EQ(turns.size(), 2 * Device::list().size());
    for (std::size_t a = 0; a < turns.size(); ++a) {
        for (std::size_t b = 0; b < turns.size(); ++b) {
            EXPECT_EQ(turns[a] < turns[b], starts[a] < starts[b]);
        }
    }
}

TEST_F(Trace, WritesWhatOvertakesAWaitingCommandInAnOutOfOrderQueue) {
    SKIP_UNLESS(has(queue.device().info(device_info::queue_properties), QueueProperties::out_of_order),
                "out-of-order queues");
    SKIP_ON_DEFECT("flush_blocks");
    if (is_traced()) {
        const Queue unordered(context, QueueProperties::out_of_order);
        const auto other = Buffer<int>::builder().queue(unordered).len(len).build();
        add.cmd().queue(unordered).ewait(gate).enq();
        auto write = other.write(counting_from(0)).enq_async();
        // A driver may keep the order all the same.
        if (!write.wait_for(10 * moment)) {
            gate.set_complete();
            unordered.finish();  // A driver that is still compiling the kernel may crash at exit.
        }
        write.get();
        leave();
    }
    EXPECT_THAT(column(trace(), "name", "write", "/ph"), ElementsAre("X"));
}

TEST_F(Trace, DoesNotShowTheProgramItsProfiling) {
    if (is_traced()) {
        EXPECT_EQ(queue.properties(), QueueProperties::none);
        EXPECT_ERROR(queue.marker().duration(), CL_PROFILING_INFO_NOT_AVAILABLE, "profiling is off");
        const Queue profiled(context, QueueProperties::profiling);
        Event launched;
        add.cmd().queue(profiled).enew(launched).enq();
        EXPECT_GE(launched.duration().count(), 0);
        leave();
    }
    EXPECT_THAT(column(trace(), "cat", "kernel", "/ph"), ElementsAre("X"));
}

TEST_F(Trace, HoldsFewEventsOnALongRunAndLosesNone) {
    constexpr std::size_t launches = 2000;
    if (is_traced()) {
        for (std::size_t i = 1; i <= launches; ++i) {
            add.cmd().global_work_size(1).enq();
            if (i % 50 == 0) {
                queue.finish();
                EXPECT_LT(test::live_count(test::Kind::event), 400U);
            }
        }
        EXPECT_TRUE(eventually([] { return test::live_count(test::Kind::event) <= 1; }));  // the gate
        leave();
    }
    const auto starts = column(trace(), "cat", "kernel", "/ts");
    EXPECT_EQ(starts.size(), launches);
    EXPECT_TRUE(std::is_sorted(starts.begin(), starts.end()));
}

TEST_F(Trace, MarksCommandsThatFailedOrHadNotEndedAtExit) {
    if (is_traced()) {
        const test::FailCommand fault("clEnqueueNDRangeKernel");
        // With no event, the test driver would tell of the failure only once, and maybe to the trace's sweep.
        Event launched;
        add.cmd().enew(launched).enq();
        EXPECT_THROW(queue.finish(), Error);
        add.cmd().ewait(gate).enq();
        leave();
    }
    EXPECT_THAT(column(trace(), "cat", "kernel", "/args/outcome"), ElementsAre("failed", "unfinished"));
}

TEST_F(Trace, MarksTheCommandsOfAnAdoptedQueueThatHasNoTimes) {
    if (is_traced()) {
        // Not every driver refuses the times of a queue without profiling.
        const test::FailCall refusal("clGetEventProfilingInfo", CL_PROFILING_INFO_NOT_AVAILABLE);
        const Queue adopted(core::create_command_queue(context.as_core(), queue.device().as_core(), {}));
        add.cmd().queue(adopted).enq();
        adopted.finish();
        leave();
    }
    EXPECT_THAT(column(trace(), "cat", "kernel", "/args/outcome"), ElementsAre("untimed"));
}

TEST_F(Trace, IsOnDiskSoonAfterItsCommandsInCaseOfACrash) {
    if (is_traced()) {
        add.enq();
        queue.finish();
        const std::string file = std::getenv("OCLPP_TRACE");
        std::_Exit(
            eventually([&] { return test::read_file(file).find("\"add\"") != std::string::npos; }) ? 0 : 1);
    }
    run_traced(path);
    EXPECT_THAT(column(Json::parse(test::read_file(path) + "]"), "cat", "kernel", "/name"),
                ElementsAre("add"));
}

TEST_F(Trace, ReportsAnUnwritablePathOnceAndLetsTheProgramRun) {
    if (is_traced()) {
        add.enq();
        queue.finish();
        EXPECT_EQ(buffer.read().queue(Queue(context)).enq(), counting_from(1));
        // The report comes from one of the library's threads, which exit waits for only briefly.
        EXPECT_TRUE(eventually(
            [] { return test::read_file("/proc/self/fd/2").find("cannot write") != std::string::npos; }));
        leave();
    }
    for (const auto& [setting, cause] : {std::pair{folder / "missing/trace.json", "No such file"},
                                         std::pair{std::string("/dev/full"), "No space"}}) {
        const std::string output = run_traced(setting);
        EXPECT_THAT(output, testing::AllOf(HasSubstr(setting), HasSubstr(cause)));
        EXPECT_EQ(output.find("cannot write"), output.rfind("cannot write"));
    }
}

TEST_F(Trace, GivesEachProcessItsOwnFileIfAsked) {
    if (is_traced()) {
        leave();
    }
    run_traced(folder / "%p.json");
    run_traced(folder / "%p.json");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(TraceFile, KeepsAnyNameAsText) {
    const test::ScratchFolder folder;
    const std::string name = "a \"quoted\" back\\slash\n},{ größe";
    internal::TraceFile file(folder / "trace.json");
    file.name_device(1, "latin-1 \xE9");
    file.add_command({1, 2}, {"kernel", name, std::nullopt}, {});
    file.close();
    const Json records = Json::parse(test::read_file(folder / "trace.json"));
    EXPECT_THAT(column(records, "cat", "kernel", "/name"), ElementsAre(name));
    EXPECT_THAT(column(records, "name", "process_name", "/args/name"), ElementsAre("latin-1 \uFFFD"));
}

}  // namespace trace_test
