// The include resolver, with no device: against a model preprocessor, and at its limits.
#include "source/flatten.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>
#include <sstream>

#include "programs.hpp"

namespace oclpp::internal::flatten_test {

using Files = decltype(MemoryFiles::files);

Flattened flatten_main(const Files& files) {
    const MemoryFiles memory{files, {"lib"}};
    SourceStore store({});
    return flatten(std::array{&store.add_memory(memory, "main")}, store);
}

std::size_t occurrences(const Flattened& flat, std::string_view part) {
    std::size_t count = 0;
    const std::string& text = flat.source.text();
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

/// A preprocessor for the lines that the tests write. It lists the plain lines that a compiler would see.
struct Model {
    Files files;
    std::set<std::string> defined;
    std::vector<std::pair<std::string, std::size_t>> seen{};
    std::set<std::string> once{};
    bool failed = false;

    void read(const std::string& name, std::size_t depth = 0) {
        failed |= !files.contains(name) || depth > max_include_depth;
        if (failed || once.contains(name)) return;
        std::vector<bool> taken;
        std::istringstream text(files[name]);
        std::size_t number = 0;
        for (std::string line; !failed && std::getline(text, line);) {
            ++number;
            std::string word;
            std::string operand;
            std::istringstream(line) >> word >> operand;
            if (word == "#if") taken.push_back(operand == "1");
            if (word == "#ifdef" || word == "#ifndef")
                taken.push_back(defined.contains(operand) == (word == "#ifdef"));
            if (word == "#else") taken.back().flip();
            if (word == "#endif") taken.pop_back();
            if (std::ranges::count(taken, false) > 0) continue;
            if (word == "#define") defined.insert(operand);
            if (word == "#undef") defined.erase(operand);
            if (word == "#pragma") once.insert(name);
            if (word == "#include") read(operand.substr(1, operand.size() - 2), depth + 1);
            failed |= word == "#error";
            if (word == "code") seen.emplace_back(name, number);
        }
    }
};

std::string random_lines(std::mt19937& random, int depth) {
    std::string text;
    for (auto count = 1 + random() % 3; count > 0; --count) {
        const char macro = static_cast<char>('X' + random() % 3);
        switch (random() % (depth > 0 ? 9 : 6)) {
            case 0:
                text +=
                    fmt::format(fmt::runtime(random() % 2 != 0 ? "#define {} 2\n" : "#undef {}\n"), macro);
                break;
            case 1:
            case 2: text += "code\n"; break;
            case 3:
            case 4:
            case 5: text += fmt::format("#include \"h{}\"\n", random() % 40 == 0 ? 9 : random() % 4); break;
            default:
                const std::array tests = {fmt::format("ifdef {}", macro), fmt::format("ifndef {}", macro),
                                          fmt::format("if {}", random() % 2)};
                text += "#" + tests[random() % 3] + "\n";
                text += random_lines(random, depth - 1);
                if (random() % 2 != 0) text += "#else\n" + random_lines(random, depth - 1);
                text += "#endif\n";
        }
    }
    return text;
}

Files random_files(std::mt19937& random) {
    Files files = {{"main", "#include \"h0\"\n" + random_lines(random, 2)}};
    for (int i = 0; i < 4; ++i) {
        const std::string body = "code\n" + random_lines(random, 2);
        // The last header has no guard, and so includes only the guarded ones.
        std::string& text = files[fmt::format("h{}", i)];
        text = random() % 2 != 0 ? "#pragma once\n" + body
                                 : fmt::format("#ifndef G{0}\n#define G{0}\n{1}#endif\n", i, body);
        if (i == 3 && body.find("h3") == std::string::npos) text = body;
    }
    return files;
}

TEST(Flatten, GivesWhatAPreprocessorGivesWhateverIsPredefined) {
    std::mt19937 random(1);
    int compared = 0;
    for (int round = 0; round < 200; ++round) {
        const Files files = random_files(random);
        const Flattened flat = flatten_main(files);
        SCOPED_TRACE(testing::PrintToString(files));
        for (const auto& predefined : {std::set<std::string>{}, {"X"}, {"Y", "Z"}}) {
            Model expected{files, predefined};
            expected.read("main");
            Model actual{{{"flat", flat.source.text()}}, predefined};
            actual.read("flat");
            ASSERT_EQ(actual.failed || flat.fault, expected.failed);
            if (expected.failed) continue;
            for (auto& [file, line] : actual.seen) {
                const SourceLine origin = flat.source.origin_of({"<kernel>", line}).value();
                file = origin.file;
                line = origin.line;
            }
            ASSERT_EQ(actual.seen, expected.seen);
            ++compared;
        }
    }
    EXPECT_GT(compared, 400);
}

/// Levels of two headers, each of which includes both of the next level.
Files diamonds(int levels, std::string_view form) {
    Files files = {{"main", "#include \"a0\"\n"}};
    for (int i = 0; i <= levels; ++i) {
        const std::string body =
            i == levels ? "bottom\n" : fmt::format("#include \"a{0}\"\n#include \"b{0}\"\n", i + 1);
        for (const auto& name : {fmt::format("a{}", i), fmt::format("b{}", i)})
            files[name] = fmt::format(fmt::runtime(form), name, body);
    }
    return files;
}

TEST(Flatten, InlinesSharedHeadersOnce) {
    for (const char* form : {"#pragma once\n{1}", "// c\n#ifndef __{0}__\n#define __{0}__\n{1}#endif // c",
                             "#if !defined({0})\n#define {0} 1\n{1}#endif\n"}) {
        EXPECT_EQ(occurrences(flatten_main(diamonds(60, form)), "bottom"), 2U) << form;
    }
}

TEST(Flatten, RefusesUnguardedDiamondsAtTheSizeLimit) {
    const MemoryFiles memory{diamonds(60, "{1}"), {}};
    SourceStore store({});
    EXPECT_THROW(flatten(std::array{&store.add_memory(memory, "main")}, store, 1 << 20), SourceTooLarge);
}

TEST(Flatten, LeavesToTheDriverWhatWouldBeInlinedOverAndOverOnAChance) {
    const test::ScratchFolder folder;
    const std::string form = "#ifdef __{0}\n{1}#endif\n//" + std::string(20000, '-');
    for (const auto& [name, text] : diamonds(40, form)) folder.write(name, text);
    SourceStore store({});
    const Flattened flat = flatten(std::array{&store.add_root_file(folder / "main")}, store);
    EXPECT_LT(flat.source.text().size(), 1000U);
    EXPECT_EQ(occurrences(flat, "/a0\"\n"), 1U);
    EXPECT_FALSE(flat.is_repeatable);
}

TEST(Flatten, TakesIncludes200DeepAndNoDeeper) {
    Files files = {{"main", "#include \"1\"\n"}, {"200", "end\n"}, {"201", ""}};
    for (int i = 1; i < 200; ++i) files[std::to_string(i)] = fmt::format("#include \"{}\"\n", i + 1);
    EXPECT_EQ(occurrences(flatten_main(files), "end\n"), 1U);
    files["200"] = "\n #include \"201\"\n";
    const SourceFault fault = flatten_main(files).fault.value();
    EXPECT_EQ(fmt::format("{}:{}:{}", fault.file, fault.line, fault.column), "200:2:2");
    EXPECT_TRUE(test::holds(fault.message, "more than 200 deep"));
}

TEST(Flatten, FollowsAHeaderThatIncludesItselfUnderAMacro) {
    const Flattened flat =
        flatten_main({{"main", "#define PASS 1\n#include \"h\"\n"},
                      {"h", "body\n#if PASS < 2\n#undef PASS\n#define PASS 2\n#include \"h\"\n#endif\n"}});
    EXPECT_EQ(occurrences(flat, "body"), 2U);
}

TEST(Flatten, IgnoresIncludesInCommentsAndFindsThoseOddlyWritten) {
    const Flattened flat = flatten_main({{"main",
                                          "/*\n#include \"no\"\n*/\n// \\\n#include \"no\"\n/* a\n*/ # /**/ "
                                          "inc\\\nlude<h> /* b\n*/\n%:include \"x/../lib/h\""},
                                         {"lib/h", "found"}});
    EXPECT_FALSE(flat.fault);
    EXPECT_EQ(occurrences(flat, "\nfound\n"), 2U);
}

TEST(Flatten, AHeaderCannotSwallowWhatFollowsIt) {
    const auto fault_of = [](const char* header) {
        const SourceFault fault =
            flatten_main({{"main", "#include \"h\"\n/* */\n"}, {"h", header}}).fault.value();
        return fmt::format("{}:{}: {}", fault.file, fault.line, fault.message);
    };
    EXPECT_EQ(fault_of("x\n/* open"), "h:2: unterminated /* comment");
    EXPECT_EQ(fault_of("\n\n#ifndef H\n"), "h:3: #if without #endif");
    EXPECT_EQ(fault_of("#endif"), "h:1: #endif without #if");
    EXPECT_EQ(occurrences(flatten_main({{"main", "#include \"h\"\nnext"}, {"h", "// \\"}}), "\\\n\nnext"),
              1U);
}

TEST(Flatten, FollowsTheUsersOwnLineDirectives) {
    const Flattened flat = flatten_main({{"main", "a\n#line 40 \"model.py\"\nb\nc\n"}});
    const SourceLine origin = flat.source.origin_of({"<program>", 4}).value();
    EXPECT_EQ(fmt::format("{}:{}", origin.file, origin.line), "model.py:41");
}

TEST(Flatten, WhatDependsOnMoreThanItsTextIsNotRepeatable) {
    EXPECT_TRUE(
        flatten_main({{"main", "#ifdef _WIN32\n#include <windows.h>\n#endif\n// __TIME__"}}).is_repeatable);
    for (const char* source : {"__TIME__", "#include <opencl-c.h>", "#include HEADER"}) {
        EXPECT_FALSE(flatten_main({{"main", source}}).is_repeatable) << source;
    }
}

}  // namespace oclpp::internal::flatten_test
