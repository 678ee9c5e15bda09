#!/usr/bin/env python3
"""Checks that the sweep would notice each way in which a run can go wrong."""

import sys
import unittest

sys.dont_write_bytecode = True
from verdict import GOOD, Outcome, judge

CLEAN = Outcome(stdout="42\n", files={"a.png": b"1"})
STRUCK = [["call", "clFlush", "7"]]
ERROR = "flush: out of resources (CL_OUT_OF_RESOURCES)\n"


class Verdicts(unittest.TestCase):
    def test_the_right_result_and_an_error_are_good(self):
        self.assertEqual(judge(CLEAN, CLEAN, prints_its_result=True), "right")
        self.assertEqual(judge(Outcome(1, stderr=ERROR, sites=STRUCK), CLEAN), "Error")

    def test_nothing_else_is(self):
        for name, outcome in {
            "hang": Outcome(None, stderr=ERROR, sites=STRUCK),
            "crash": Outcome(-11, stderr=ERROR, sites=STRUCK),
            "leak": Outcome(1, stderr=ERROR, sites=STRUCK, report="live: 1 event\n"),
            "failed check": Outcome(1, sites=STRUCK),
            "failed check after a lost error": Outcome(1, stderr="oclpp: unhandled error: " + ERROR, sites=STRUCK),
            "another exception": Outcome(1, stderr="heat: map::at\n", sites=STRUCK),
            "error without a fault": Outcome(1, stderr=ERROR),
            "capability denied": Outcome(77, sites=STRUCK),
            "wrong file": Outcome(1, stderr=ERROR, sites=STRUCK, files={"a.png": b"2"}),
            "missing file": Outcome(stdout="42\n"),
            "wrong text": Outcome(stdout="41\n", files=CLEAN.files),
        }.items():
            with self.subTest(name):
                self.assertNotIn(judge(outcome, CLEAN, prints_its_result=True), GOOD)


if __name__ == "__main__":
    unittest.main()
