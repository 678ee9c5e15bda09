// A program builds once, is built afresh when anything changes, and no fault of the cache reaches the user.
#include <sys/resource.h>

#include <csignal>
#include <filesystem>

#include "program/disk_cache.hpp"
#include "programs.hpp"

namespace oclpp::test::cache_test {

using internal::DiskCache;

// Most tests build this one text, which the driver's own cache then makes quick.
Program build_seven(const Context& context = program_context()) {
    return Program::builder().src(kernel_writing("7")).build(context);
}

std::string only_entry() { return DiskCache::from_environment().value().files().at(0).path; }

TEST(ProgramCache, ASecondBuildCompilesNothing) {
    const ColdCache cache;
    const Program first = build_seven();
    EXPECT_FALSE(first.from_cache());

    const CallLog log;
    const Program second = build_seven(Context::builder().build());
    EXPECT_TRUE(second.from_cache());
    EXPECT_EQ(log.count("clCreateProgramWithSource"), 0U);
    EXPECT_EQ(output_of(second), 7);
    EXPECT_EQ(second.source(), first.source());
    EXPECT_EQ(second.kernel_names(), first.kernel_names());
}

TEST(ProgramCache, ServesSubDevices) {
    SKIP_ON_DEFECT("sub_devices_crash");
    const core::Device whole = program_context().devices()[0].as_core();
    SKIP_UNLESS(core::supports(whole, Feature::sub_devices), "sub-devices");
    const ColdCache cache;
    const auto parts = core::create_sub_devices(whole, Partition::by_counts({1, 1}));
    const Context context = Context::builder().devices({Device(parts[0]), Device(parts[1])}).build();
    build_seven(context);
    const Program program = build_seven(context);
    EXPECT_TRUE(program.from_cache());
    EXPECT_EQ(output_of(program), 7);
}

TEST(ProgramCache, WarningsAreKeptAndFollowAFileThatMoved) {
    SKIP_ON_DEFECT("no_warnings");
    CONTINUE_IN_FRESH_PROCESS();  // NVIDIA's compiler keeps another test's -Werror for the whole process.
    const ColdCache cache;
    const auto source = "\n" + kernel_writing("3.5f");
    for (const std::string name : {"first.cl", "moved.cl"}) {
        const Program program = Program::builder().src(source, name).build(program_context());
        EXPECT_EQ(program.from_cache(), name == "moved.cl");
        EXPECT_EQ(places_of(program.diagnostics(), Diagnostic::Severity::warning),
                  std::vector{name + ":2:43"})
            << program.logs()[0].text;
    }
}

TEST(ProgramCache, AnEditedHeaderOfAHeaderGivesAFreshBuild) {
    const ColdCache cache;
    const ScratchFolder folder;
    folder.write("outer.h", "#include \"inner.h\"\n");
    const auto builder = Program::builder()
                             .option("-I'" + folder.path() + "'")
                             .src("#include \"outer.h\"\n" + kernel_writing("VALUE"));
    for (const auto& [value, cached] : {std::pair{1, false}, {2, false}, {1, true}}) {
        folder.write("inner.h", "#define VALUE " + std::to_string(value));
        const Program program = builder.build(program_context());
        EXPECT_EQ(program.from_cache(), cached);
        EXPECT_EQ(output_of(program), value);
    }
}

TEST(ProgramCache, AnotherOptionDeviceOrDriverGivesAFreshBuild) {
    const ColdCache cache;
    build_seven();
    EXPECT_FALSE(Program::builder()
                     .src(kernel_writing("7"))
                     .option("-cl-mad-enable")
                     .build(program_context())
                     .from_cache());
    for (const cl_uint key : {CL_DRIVER_VERSION, CL_PLATFORM_VERSION, CL_DEVICE_VERSION}) {
        const bool of_platform = key == CL_PLATFORM_VERSION;
        const Device& device = program_context().devices()[0];
        const PoseInfo upgrade(key, (of_platform ? device.platform().info(platform_info::version)
                                                 : device.info(device_info::version)) +
                                        " upgraded");
        EXPECT_FALSE(build_seven().from_cache()) << key;
        EXPECT_TRUE(build_seven().from_cache()) << key;
    }
    EXPECT_TRUE(build_seven().from_cache());
}

TEST(ProgramCache, ADamagedEntryNeverReachesTheDriver) {
    const ColdCache cache;
    build_seven();
    const std::string intact = read_file(only_entry());
    std::string altered = intact;
    altered[intact.size() / 2] ^= 1;
    for (const std::string& damaged :
         {intact.substr(0, intact.size() / 2), altered, std::string(), std::string(999, '\0')}) {
        cache.folder.write(std::filesystem::path(only_entry()).filename().string(), damaged);
        const CallLog log;
        const Program program = build_seven();
        EXPECT_EQ(log.count("clCreateProgramWithBinary"), 0U);
        EXPECT_EQ(output_of(program), 7);
        EXPECT_TRUE(build_seven().from_cache());
    }
}

TEST(ProgramCache, ADriverThatRefusesOrWithholdsABinaryStillBuilds) {
    const ColdCache cache;
    {
        const FailCall withheld("clGetProgramInfo", CL_OUT_OF_RESOURCES, 1, 99);
        EXPECT_EQ(output_of(build_seven()), 7);
        EXPECT_TRUE(withheld.fired());
    }
    EXPECT_FALSE(build_seven().from_cache());
    for (const char* call : {"clCreateProgramWithBinary", "clBuildProgram"}) {
        const FailCall refused(call, CL_INVALID_BINARY);
        const Program program = build_seven();
        EXPECT_TRUE(refused.fired());
        EXPECT_FALSE(program.from_cache());
        EXPECT_EQ(output_of(program), 7);
    }
}

TEST(ProgramCache, WithNowhereToWriteItBuildsUncached) {
    const ScratchFolder folder;
    // Below a plain file, not even root can make a folder.
    for (const std::string& place : {folder.write("file", "") + "/cache", std::string("off")}) {
        const ScopedVariable variable("OCLPP_CACHE_DIR", place);
        EXPECT_EQ(output_of(build_seven()), 7);
        const CallLog log;
        EXPECT_FALSE(build_seven().from_cache());
        for (const Call& call : log.calls("clGetProgramInfo")) EXPECT_NE(call.args[1], CL_PROGRAM_BINARIES);
    }
    EXPECT_FALSE(std::filesystem::exists("off"));
}

TEST(ProgramCache, SixteenProcessesShareAColdCacheThoughOneIsKilledWhileWriting) {
    if (role() == "builder") {
        EXPECT_EQ(output_of(build_seven()), 7);
        return;
    }
    if (!role().empty()) {
        // The system kills a process whose file passes this size.
        const auto entry = internal::decode(read_file(role())).program;
        const rlimit no_core{0, 0};
        const rlimit small_files{200, 200};
        setrlimit(RLIMIT_CORE, &no_core);
        setrlimit(RLIMIT_FSIZE, &small_files);
        ASSERT_NE(std::signal(SIGXFSZ, SIG_DFL), SIG_ERR);
        return DiskCache::from_environment().value().store(entry);
    }
    const ColdCache warm;
    EXPECT_EQ(output_of(build_seven()), 7);
    const std::string entry = only_entry();

    const ColdCache cold;
    Process killed = Process::this_test(entry);
    std::vector<std::unique_ptr<Process>> builders;
    for (int i = 0; i < 15; ++i) builders.emplace_back(new Process(Process::this_test("builder")));
    EXPECT_EQ(killed.wait().status, 128 + SIGXFSZ);
    for (const auto& builder : builders) {
        const Outcome outcome = builder->wait();
        EXPECT_EQ(outcome.status, 0) << outcome.output;
    }
    EXPECT_EQ(DiskCache::from_environment().value().files().size(),
              2U);  // the entry, and the killed one's draft
    EXPECT_TRUE(build_seven().from_cache());
}

}  // namespace oclpp::test::cache_test
