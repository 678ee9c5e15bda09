#!/usr/bin/env python3
"""Arrows point one way: the library's includes follow the layers of docs/architecture.md, with no cycle."""
import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_FOLDERS = ["core/include", "standard/include", "standard/src"]

# A file is in the layer whose prefix matches most of its path. A layer may include itself and those named.
PUBLIC = ["core/include/", "standard/include/"]
STANDARD = [*PUBLIC, "standard/src/"]
LAYERS = {
    "core/include/": [],
    "core/src/": ["core/include/"],
    "standard/include/": ["core/include/"],
    "standard/src/": PUBLIC,
    "standard/src/source/": [],
    "standard/src/program/": [*STANDARD, "standard/src/source/"],
    "standard/src/kernel/": [*STANDARD, "standard/src/source/", "standard/src/program/"],
    "standard/include/oclpp/executor": PUBLIC,
    "standard/src/executor/": [*PUBLIC, "standard/include/oclpp/executor", "standard/src/source/"],
    "standard/cli/": [*STANDARD, "standard/include/oclpp/executor", "standard/src/source/", "standard/src/program/"],
}
# Drivers are recognised in one place and types resolved in another, so the executor may ask there.
EXCEPTIONS = {
    ("standard/src/executor/", "standard/src/device/quirks.hpp"),
    ("standard/src/executor/", "standard/src/program/signature/pointee.hpp"),
}


def read_sources():
    paths = (path for top in ("core", "standard") for path in sorted((ROOT / top).rglob("*.[ch]pp")))
    return {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def includes_of(sources):
    """For each file, those of `sources` that it includes."""
    graph = {}
    for path, text in sources.items():
        folders = [path.rpartition("/")[0], *INCLUDE_FOLDERS]
        names = re.findall(r'^#include [<"](.+)[">]', text, re.MULTILINE)
        found = (next((f"{f}/{name}" for f in folders if f"{f}/{name}" in sources), None) for name in names)
        graph[path] = [header for header in found if header]
    return graph


def layer_of(path):
    return max((layer for layer in LAYERS if path.startswith(layer)), key=len)


def wrong_arrows(sources):
    return [
        f"{path} includes {header}"
        for path, headers in includes_of(sources).items()
        for header in headers
        if layer_of(header) not in [layer_of(path), *LAYERS[layer_of(path)]]
        and (layer_of(path), header) not in EXCEPTIONS
    ]


def cycle_in(sources):
    try:
        graphlib.TopologicalSorter(includes_of(sources)).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def driver_calls_outside_core(sources):
    return [
        f"{path} calls {function}"
        for path, text in sources.items()
        if not path.startswith("core/src/")
        for function in re.findall(r"\b(cl[A-Z]\w+)\(", re.sub(r"//.*", "", text))
    ]


class Library(unittest.TestCase):
    sources = read_sources()

    def test_includes_point_downwards(self):
        self.assertEqual(wrong_arrows(self.sources), [])

    def test_includes_make_no_cycle(self):
        self.assertEqual(cycle_in(self.sources), [])

    def test_only_core_calls_the_driver(self):
        self.assertEqual(driver_calls_outside_core(self.sources), [])

    def test_each_check_finds_a_planted_fault(self):
        planted = dict(self.sources)
        planted["core/include/oclpp/core/dims.hpp"] += "#include <oclpp/device.hpp>\n"
        planted["standard/src/submit.cpp"] += "clFinish(queue);\n"
        self.assertIn("core/include/oclpp/core/dims.hpp includes standard/include/oclpp/device.hpp", wrong_arrows(planted))
        self.assertIn("core/include/oclpp/core/dims.hpp", cycle_in(planted))
        self.assertIn("standard/src/submit.cpp calls clFinish", driver_calls_outside_core(planted))


if __name__ == "__main__":
    unittest.main()
