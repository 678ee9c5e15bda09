"""Reads the manual's pages into code blocks, and tells how the tests cover each. docs/architecture.md lists the marks."""

import dataclasses
import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^[ \t]*(`{3,}|~{3,})(.*)\n((?:.*\n)*?)[ \t]*\1[ \t]*$", re.MULTILINE)


@dataclasses.dataclass
class Block:
    line: int  # Of its first line of code.
    language: str
    marks: dict
    text: str

    @property
    def role(self):
        """How it is covered, or None if it is not."""
        marks = set(self.marks)
        if marks == {"from"}:
            return "excerpt"
        if marks == {"file"}:
            return "file"
        if self.language == "text" and marks in (set(), {"output"}, {"throws"}):
            return marks.pop() if marks else "diagram"
        if self.language == "cpp" and marks in ({"global"}, {"continued"}):
            return marks.pop()
        if marks <= {"needs"} and self.language == "cpp":
            return "program" if re.search(r"^int main\(\)", self.text, re.MULTILINE) else "statements"
        if marks <= {"needs"} and self.language in ("sh", "console"):
            return "shell"
        return None


@dataclasses.dataclass
class Sample:
    """What runs as one test: a block and those that continue it, each with the block of its result, or None."""

    steps: list


class Page:
    def __init__(self, path, text=None):
        self.path = path
        text = path.read_text(encoding="utf-8-sig") if text is None else text
        self.blocks = []
        for fence in FENCE.finditer(text):
            language, *marks = fence[2].split() or [""]
            self.blocks.append(Block(text.count("\n", 0, fence.start(3)) + 1, language,
                                     dict(mark.partition("=")[::2] for mark in marks), textwrap.dedent(fence[3])))
        self.prose = FENCE.sub(lambda fence: "\n" * fence[0].count("\n"), text)
        self.samples, self.uncovered = [], []
        self._group_blocks()

    def with_role(self, *roles):
        return [block for block in self.blocks if block.role in roles]

    def _group_blocks(self):
        open_sample = last_step = None
        for block in self.blocks:
            role, step = block.role, [block, None]
            if role in ("program", "statements", "shell"):
                self.samples.append(Sample([step]))
                if role != "shell":
                    open_sample = self.samples[-1] if role == "statements" else None
            elif role == "continued" and open_sample:
                open_sample.steps.append(step)
            elif role in ("output", "throws") and last_step and last_step[0].language == "cpp":
                last_step[1] = block
            elif role == "output" and last_step and last_step[0].language == "sh":
                last_step[1] = block
            elif role not in ("excerpt", "file", "global", "diagram"):
                self.uncovered.append(block)
            last_step = step if role in ("program", "statements", "shell", "continued") else None


def read_pages():
    return [Page(path) for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]]
