// The `oclpp` command, run as users run it.
#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "programs.hpp"
#include "sum.cl.hpp"

namespace oclpp::test::command_test {

Outcome run(std::vector<std::string> arguments, const Environment& environment = {}) {
    arguments.insert(arguments.begin(), build_path("standard/cli/oclpp"));
    return Process(arguments, environment).wait();
}

testing::AssertionResult ends(const Outcome& outcome, int status, std::initializer_list<std::string> parts) {
    if (outcome.status != status)
        return testing::AssertionFailure() << "status " << outcome.status << ":\n" << outcome.output;
    for (const std::string& part : parts) {
        if (auto found = holds(outcome.output, part); !found) return found;
    }
    return testing::AssertionSuccess();
}

TEST(ProgramCommand, InfoListsDevicesAndMarksTheDefault) {
    const Device best = Device::best();
    EXPECT_TRUE(
        ends(run({"info"}), 0, {best.platform().name(), best.name() + "  [default]", "compute units"}));

    const auto report = nlohmann::json::parse(run({"info", "--json"}).output);
    std::vector<nlohmann::json> defaults;
    for (const auto& platform : report.at("platforms")) {
        for (const auto& device : platform.at("devices")) {
            if (device.at("default").get<bool>()) defaults.push_back(device);
        }
    }
    ASSERT_EQ(defaults.size(), 1U);
    EXPECT_EQ(DeviceSpecifier(defaults[0].at("id").get<std::string>()).resolve(), best);
    EXPECT_EQ(defaults[0].at("local_memory_bytes").get<std::uint64_t>(), best.local_memory_bytes());
    EXPECT_THAT(defaults[0].at("language_versions").get<std::vector<std::string>>(),
                testing::Contains(best.version() >= Version{3, 0} ? "3.0" : to_string(best.version())));
}

TEST(ProgramCommand, InfoSaysWhyThereIsNoDevice) {
    const ScratchFolder empty;
    const Environment no_driver = {"OCL_ICD_VENDORS=" + empty.path(), "OCL_ICD_FILENAMES"};
    EXPECT_TRUE(ends(run({"info"}, no_driver), 1, {"install"}));
    EXPECT_TRUE(ends(run({"info", "--json"}, no_driver), 1, {"\"platforms\": []", "install"}));
    EXPECT_TRUE(ends(run({"info"}, {"OCLPP_DEVICE=no such"}), 1, {"no such", Device::best().name()}));
}

TEST(ProgramCommand, CheckPrintsErrorsForEditorsAndSignatures) {
    const ColdCache cache;
    const ScratchFolder folder;
    const std::string header = folder.write("my lib/h.h", "\n#if N != 2\n#error two\n#endif\n");
    const std::string good =
        folder.write("good.cl", "#include <h.h>\nkernel void fill(global int* v, float x) { *v = x; }");
    const std::string bad = folder.write("größe.cl", "\n\nconstant int a = misspelt;");
    const std::string signature =
        Device::best().version() >= Version{1, 2} ? "fill(global int* v, float x)" : "fill(?, ?)";

    EXPECT_TRUE(
        ends(run({"check", "-I", folder / "my lib", "-DN=2", good}), 0, {good + ": " + signature + "\n"}));
    EXPECT_TRUE(ends(run({"check", "-I", folder / "my lib", "-D", "N=2", bad, "absent.cl", good}), 1,
                     {bad + ":3:18: error: use of undeclared identifier 'misspelt'",
                      "absent.cl: error: cannot read", signature}));
    EXPECT_TRUE(ends(run({"check", good, "--option=-DN=3 -I'" + folder / "my lib" + "'"}), 1,
                     {header + ":3:2: error: two\n"}));
    EXPECT_TRUE(ends(run({"check", good, "--device", "no such"}), 1, {"no such"}));
}

TEST(ProgramCommand, AnEmbeddedKernelRunsAndItsErrorsNameTheOriginal) {
    const NoCache no_cache;
    auto builder = Program::builder().src(kernels::sum);
    EXPECT_TRUE(holds(kernels::sum.files[0].text, "größe, \"quotes\", a backslash \\ and ?? must"));
    EXPECT_EQ(output_of(builder.build(program_context())), 21);
    EXPECT_TRUE(holds(places_of(build_error_of(builder.define("BREAK")).diagnostics()).at(0),
                      "embedded/lib/broken.h:2:2"));
}

TEST(Command, EmbedWritesADepfileOfEveryHeader) {
    const ScratchFolder folder;
    const std::string source =
        folder.write("my k/2d blur.cl", "#ifdef A\n#include \"$a#.h\"\n#include <absent.h>\n#endif\n");
    folder.write("my k/$a#.h", "\xEF\xBB\xBFx\r\n");
    EXPECT_TRUE(ends(run({"embed", source, "-o", folder / "out.hpp"}), 0, {}));
    EXPECT_TRUE(holds(read_file(folder / "out.hpp"), "EmbeddedSource cl_2d_blur_cl{"));
    EXPECT_TRUE(holds(read_file(folder / "out.hpp"), " \"x\\n\","));
    EXPECT_EQ(run({"embed", source}).output, read_file(folder / "out.hpp"));
    const std::string rule = read_file(folder / "out.hpp.d");
    for (const char* part : {"/out.hpp: \\\n", "/my\\ k/2d\\ blur.cl \\\n", "/my\\ k/$$a\\#.h\n"})
        EXPECT_TRUE(holds(rule, part));
}

TEST(Command, EmbedHoldsWhatHasIncludeFindsAndSaysWhatItLacks) {
    const ScratchFolder folder;
    folder.write("feature.h", "the feature");
    const auto embed = [&](const char* text) { return run({"embed", folder.write("k.cl", text)}); };
    EXPECT_TRUE(ends(embed("#if 0\n#elif __has_include(\"feature.h\")\n#endif"), 0, {"the feature"}));
    EXPECT_TRUE(ends(embed("#if __has_include(NAME)\n#endif"), 1, {"k.cl:1:1: error: cannot embed"}));
    EXPECT_TRUE(ends(embed("\n#include <lib.h>"), 0, {"k.cl:2:1: warning: <lib.h> is in no -I folder"}));
}

TEST(Command, EmbedRefusesWhatWouldNotWorkAndLosesNothing) {
    const ScratchFolder folder;
    const std::string out = folder.write("out.hpp", "earlier");
    const auto embed = [&](const char* text) {
        return run({"embed", folder.write("k.cl", text), "-o", out});
    };
    EXPECT_TRUE(ends(embed("\n#include \"absent.h\""), 1, {"k.cl:2:1: error: 'absent.h' file not found"}));
    EXPECT_TRUE(ends(embed("#include HEADER"), 1, {"k.cl:1:1: error: cannot embed"}));
    EXPECT_TRUE(ends(run({"embed", folder / "absent.cl", "-o", out}), 1, {"absent.cl", "No such file"}));
    EXPECT_TRUE(ends(run({"embed", out, "-o", out}), 1, {"one of the sources"}));
    EXPECT_TRUE(ends(run({"embed", out, "--name", "a; b"}), 1, {"not a C++ name"}));
    EXPECT_TRUE(ends(run({"embed", out, "-o", folder / "no/out.hpp"}), 1, {"cannot write", "no/out.hpp"}));
    EXPECT_TRUE(ends(run({"embed", folder.write("k.cl", ""), "-o", out, "--depfile", out}), 1, {"both"}));
    EXPECT_TRUE(embed("#include \"absent.h\"").output.starts_with(folder / "k.cl:1:1: "));
    EXPECT_EQ(read_file(out), "earlier");
}

TEST(Command, EmbedWarnsOfAMissingHeaderUnlessTheSourceAsksForItFirst) {
    const ScratchFolder folder;
    const auto embed = [&](const std::string& condition) {
        return run({"embed", folder.write("k.cl", condition + "\n#include \"wide.h\"\n#endif"), "-o",
                    folder / "k.hpp"});
    };
    EXPECT_TRUE(ends(embed("#ifdef cl_khr_fp64"), 0, {"k.cl:2:1: warning: 'wide.h' file not found"}));
    EXPECT_EQ(embed("#if __has_include(\"wide.h\")").output, "");
}

TEST(Command, EmbedMakesNoReservedNameOfAnAccentedOne) {
    const ScratchFolder folder;
    EXPECT_TRUE(ends(run({"embed", folder.write("größe.cl", "")}), 0, {"EmbeddedSource gr_e_cl{"}));
}

TEST(Command, CacheShowsAndClearsOnlyItsOwnFiles) {
    const ColdCache cache;
    cache.folder.write(std::string(32, 'a') + ".oclpp", std::string(1 << 19, 'x'));
    const std::string notes = cache.folder.write("notes.txt", "mine");
    EXPECT_TRUE(ends(run({"cache"}), 0, {cache.folder.path(), "entries: 1", "0.5 MiB"}));
    EXPECT_TRUE(ends(run({"cache", "clear"}), 0, {"removed: 1"}));
    EXPECT_TRUE(ends(run({"cache"}), 0, {"entries: 0"}));
    EXPECT_EQ(read_file(notes), "mine");
    EXPECT_TRUE(ends(run({"cache"}, {"OCLPP_CACHE_DIR=off"}), 0, {"is off"}));
}

TEST(Command, AWrongCommandLineGetsHelp) {
    EXPECT_TRUE(ends(run({}), 2, {"info", "check", "cache", "embed"}));
    EXPECT_TRUE(ends(run({"check"}), 2, {"FILE"}));
    EXPECT_TRUE(ends(run({"cache", "purge"}), 2, {"purge", "clear"}));
}

}  // namespace oclpp::test::command_test
