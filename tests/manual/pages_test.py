#!/usr/bin/env python3
"""pages_test.py COMPILER...: checks what running the manual's samples cannot: coverage, excerpts, links and lists."""

import re
import subprocess
import sys
import unittest

from pages import ROOT, Page, read_pages

COMPILER = sys.argv[1:] or ["c++"]
PAGES = read_pages()


def uncovered(page):
    """The lines of the code that no test would see."""
    lines = [block.line for block in page.uncovered]
    for file in page.with_role("file"):
        name = file.marks["file"].rpartition("/")[2]
        users = page.with_role("program", "statements", "continued", "global", "shell", "file")
        if not any(name in block.text for block in users if block is not file):
            lines.append(file.line)
    for code in re.finditer(r"(?<=\n\n)(    |\t)[^\s-]|```|~~~|<pre>", page.prose):
        lines.append(page.prose.count("\n", 0, code.start()) + 1)
    return lines


def squeezed(text):
    return [" ".join(line.split()) for line in text.replace("\\\n", " ").splitlines() if line.strip()]


def is_excerpt(block, source):
    if block.language == "sh":
        commands, script = (squeezed(re.sub(r"(?m)(^|\s)#.*", "", text)) for text in (block.text, source))
        return all(any(command in line for line in script) for command in commands)
    lines = ["(.*\n)*?" if line in ("// ...", "# ...") else re.escape(line) + "\n" for line in squeezed(block.text)]
    return bool(re.search("(?m)^" + "".join(lines), "\n".join(squeezed(source)) + "\n"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.prose)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_every_sample_is_covered(self):
        lines = [f"{page.path.name}:{line}" for page in PAGES for line in uncovered(page)]
        self.assertEqual(lines, [], "docs/architecture.md says how to mark a sample")

    def test_excerpts_stand_in_their_files(self):
        for page in PAGES:
            for block in page.with_role("excerpt"):
                with self.subTest(f"{page.path.name}:{block.line}"):
                    source = "\n".join((ROOT / path).read_text() for path in block.marks["from"].split(","))
                    self.assertTrue(is_excerpt(block, source), f"it is not in {block.marks['from']}")

    def test_whole_programs_need_no_other_headers(self):
        flags = ["-std=c++20", "-fsyntax-only", f"-I{ROOT}/core/include", f"-I{ROOT}/standard/include", "-xc++", "-"]
        for page in PAGES:
            for block in page.with_role("program"):
                with self.subTest(f"{page.path.name}:{block.line}"):
                    subprocess.run(COMPILER + flags, input=block.text, text=True, check=True)

    def test_links_lead_somewhere(self):
        headings = {page.path: anchors(page) for page in PAGES}
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`.*?`", "", page.prose)):
                with self.subTest(f"{page.path.name}: {path}#{anchor}"):
                    target = (page.path.parent / path).resolve() if path else page.path
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, headings[target])

    def test_the_readme_lists_every_page(self):
        readme, *others = PAGES
        self.assertEqual([page.path.name for page in others if f"](docs/{page.path.name}) |" not in readme.prose], [])

    def test_the_command_page_lists_every_variable(self):
        sources = [path.read_text() for tier in ("core", "standard") for path in (ROOT / tier).rglob("*.cpp")]
        variables = {name for source in sources for name in re.findall(r'"(OCLPP_[A-Z_]+)"', source)}
        page = (ROOT / "docs/command.md").read_text()
        self.assertIn("OCLPP_DEVICE", variables)
        self.assertEqual([name for name in variables if f"`{name}`" not in page], [])


class Checks(unittest.TestCase):
    def test_code_that_nothing_runs_is_found(self):
        for text in ["```\nf();\n```\n", "```rust\nf();\n```\n", "```cpp skip\nf();\n```\n", "```cpp\nf();\n",
                     "Do:\n\n    f();\n", "```cpp continued\nf();\n```\n", "```text output\n1\n```\n",
                     "```c file=a.cl\nint a;\n```\n", "```sh\nls\n```\n```text throws\nno\n```\n"]:
            with self.subTest(text):
                self.assertEqual(len(uncovered(Page(ROOT, text))), 1)

    def test_an_excerpt_must_keep_to_its_file(self):
        def holds(language, text, source):
            return is_excerpt(Page(ROOT, f"```{language} from=x\n{text}\n```\n").blocks[0], source)

        self.assertTrue(holds("cpp", "a();\n// ...\nc();", "  a();\n  b();\n  c();"))
        self.assertFalse(holds("cpp", "a();\nc();", "a();\nb();\nc();"))
        self.assertTrue(holds("sh", "make all  # builds", "step make all"))
        self.assertFalse(holds("sh", "make all", "# make all"))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
