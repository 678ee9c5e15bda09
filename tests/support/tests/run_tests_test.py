#!/usr/bin/env python3
"""run_tests_test.py MISBEHAVING: checks how the test runner counts the cases of misbehaving.cpp."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

RUNNER = Path(__file__).parent.parent / "scripts" / "run_tests.py"
MISBEHAVING = os.path.abspath(sys.argv.pop())


def run(*options, own_args=()):
    with tempfile.TemporaryDirectory() as build:
        info = Path(build, "meson-info")
        info.mkdir()
        (info / "meson-info.json").write_text(json.dumps({"directories": {"build": build}}))
        test = {"name": "bad", "cmd": [MISBEHAVING, *own_args], "env": {"TMPDIR": build}, "workdir": None,
                "suite": ["oclpp"], "protocol": "gtest"}
        (info / "intro-tests.json").write_text(json.dumps([test]))
        return subprocess.run([RUNNER, build, *options], capture_output=True, text=True, check=False)


class Runner(unittest.TestCase):
    def test_a_crash_or_hang_hides_no_other_case(self):
        # On a loaded machine, a process that is only slow can seem to hang as well.
        for patience in (2, 8, 32):
            result = run("--filter=-*ExitStatus", f"--patience={patience}")
            if result.stdout.count("hung") == 1 and "bad: (" not in result.stdout:
                break
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stdout.splitlines()[-1], "1 passed, 4 failed")
        for text in ("1 skipped", "ended by SIGKILL", "hung", "Invalid read"):
            self.assertIn(text, result.stdout)

    def test_a_bad_exit_after_the_last_case_is_a_failure(self):
        self.assertEqual(run("--filter=*ExitStatus").stdout.splitlines()[-1], "1 passed, 1 failed")

    def test_a_filter_narrows_the_tests_own(self):
        result = run("--filter=*.Passes:*.Fails", own_args=["--gtest_filter=*.Passes:*.Crashes"])
        self.assertEqual(result.stdout.splitlines()[-1], "1 passed, 0 failed")

    def test_only_a_run_with_passes_and_no_failure_succeeds(self):
        self.assertEqual(run("--filter=*.Passes").returncode, 0)
        self.assertEqual(run("--filter=Absent").returncode, 1)


unittest.main()
