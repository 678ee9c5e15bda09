"""Decides whether a run with a fault ended as it should."""

import dataclasses
import re
import signal
import typing

# Error::what() ends in its status. The handler for errors that nobody received prints them too, but those did not
# end the program.
RECEIVED_ERROR = re.compile(r"^(?!oclpp: unhandled).*\(CL_[A-Z_]+\)$", re.MULTILINE)
GOOD = ("right", "Error")


@dataclasses.dataclass
class Outcome:
    status: typing.Optional[int] = 0  # Negative for a signal, and None if it had to be killed.
    stdout: str = ""
    stderr: str = ""
    report: str = ""  # The test driver's, without "fired".
    files: dict = dataclasses.field(default_factory=dict)  # What it wrote, by path.
    sites: list = dataclasses.field(default_factory=list)  # [kind, function, stack] of each call, or of the failed one.


def judge(outcome, clean, prints_its_result=False):
    """One of GOOD, or what went wrong. `clean` is a run of the same program with no fault."""
    if outcome.status is None:
        return "hung"
    if outcome.status < 0:
        return f"crashed with {signal.Signals(-outcome.status).name}"
    if outcome.report:
        return outcome.report.strip()
    if any(contents != clean.files.get(path) for path, contents in outcome.files.items()):
        return "wrote a wrong file"
    if outcome.status == 0:
        if outcome.files.keys() != clean.files.keys():
            return "left a file out"
        return "printed a wrong result" if prints_its_result and outcome.stdout != clean.stdout else "right"
    if outcome.status == 1 and outcome.sites and RECEIVED_ERROR.search(outcome.stderr):
        return "Error"
    return f"a wrong result (status {outcome.status})"
