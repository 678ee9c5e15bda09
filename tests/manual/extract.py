#!/usr/bin/env python3
"""extract.py HEADER DEPFILE: writes the manual's samples as test cases, for manual_test.cpp to include."""

import json
import re
import sys
from pathlib import Path

from pages import ROOT, read_pages

INCLUDE = re.compile(r"^#include .*$", re.MULTILINE)


def literal(text):
    return json.dumps(text, ensure_ascii=False)


def pattern(expected):
    """A POSIX regular expression for a result, in which `...` is anything and spaces may vary."""
    words = [re.sub(r"[][\\.^$*+?(){}|]", r"\\\g<0>", word).replace(r"\.\.\.", ".*") for word in expected.split()]
    return literal("[[:space:]]*".join(["", *words, ""]))


def placed(page, line, code):
    """Makes the compiler and failed assertions name the page."""
    return f"#line {line} {literal(str(page.path))}\n{INCLUDE.sub('', code)}\n"


def checked(page, code, result):
    if result is None:
        return code
    if result.role == "throws":
        return (f"try {{\n{code}" + placed(page, result.line, 'ADD_FAILURE() << "nothing was thrown"; ') +
                "} catch (const std::exception& thrown) {\n" +
                placed(page, result.line, f"EXPECT_THAT(thrown.what(), testing::MatchesRegex({pattern(result.text)})); }}"))
    return ("take_output();\n" + code +
            placed(page, result.line, f"EXPECT_THAT(take_output(), testing::MatchesRegex({pattern(result.text)}));"))


def shell_body(page, block, result):
    if block.language == "sh":
        script, expected = "set -euo pipefail\n" + block.text, result.text if result else "..."
    else:
        lines = block.text.splitlines(keepends=True)
        script = "".join(line[2:] for line in lines if line.startswith("$ ")) + "true"
        expected = "".join(line for line in lines if not line.startswith("$ "))
    return placed(page, block.line, f"EXPECT_THAT(run_shell({literal(script)}), testing::MatchesRegex({pattern(expected)}));")


def test_case(page, suite, sample):
    block, result = sample.steps[0]
    name, before = f"Line{block.line}", ""
    if block.role == "shell":
        body = shell_body(page, block, result)
    elif block.role == "program":
        # Outside the global namespace, main() no longer returns 0 by itself.
        code = re.sub(r"^(int main\(\).*?^)}", r"\1return 0; }", block.text, count=1, flags=re.MULTILINE | re.DOTALL)
        before = f"namespace program_{block.line} {{\n{placed(page, block.line, code)}}}\n"
        body = checked(page, placed(page, block.line, f"EXPECT_EQ(program_{block.line}::main(), 0);"), result)
    else:
        body = "".join(checked(page, placed(page, step.line, step.text), result) for step, result in sample.steps)
    needs = "".join(f"SKIP_UNLESS(provide({literal(need)}), {literal(need)});\n"
                    for need in filter(None, block.marks.get("needs", "").split(",")))
    files = "".join(f"write_file({literal(file.marks['file'])}, {literal(file.text)});\n" for file in page.with_role("file"))
    return f"{before}TEST_F({suite}, {name}) {{\n{needs}{files}{body}}}\n"


def page_code(page):
    words = re.findall(r"[a-z0-9]+", page.path.stem.lower())
    suite = "Manual" + "".join(word.capitalize() for word in words)
    # In an unnamed namespace, a function that no sample calls draws a warning.
    shared = "".join(placed(page, block.line, block.text) for block in page.with_role("global"))
    cases = "".join(test_case(page, suite, sample) for sample in page.samples)
    return (f"namespace manual_test::{'_'.join(words)}_page {{\nusing {suite} = Sample;\n"
            f"namespace {{\n{shared}}}\n{cases}}}\n")


def main(header, depfile):
    pages = read_pages()
    includes = {line: None for page in pages for block in page.with_role("program", "statements", "continued", "global")
                for line in INCLUDE.findall(block.text)}
    code = "\n".join(["// NOLINTBEGIN", *includes, *map(page_code, pages), "// NOLINTEND\n"])
    if not header.exists() or header.read_text(encoding="utf-8") != code:
        header.write_text(code, encoding="utf-8")
    # The folder stands for the pages that are yet to be written.
    inputs = [ROOT / "docs", *(page.path for page in pages)]
    depfile.write_text(f"{header}: " + " ".join(str(path).replace(" ", "\\ ") for path in inputs) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
