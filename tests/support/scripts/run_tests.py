#!/usr/bin/env python3
"""Runs a build folder's Meson tests on each given driver, and counts their cases.

A case that crashes or hangs fails, and the rest of its executable runs in a new process. Tests of the Meson suite
'host' need no driver and run once. Drivers with several devices run only the suite 'multi-device'.
"""

import argparse
import collections
import concurrent.futures
import json
import os
import queue
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

GTEST_LINE = re.compile(r"^(?!  \| ).*\[ +(RUN|OK|FAILED|SKIPPED) +\] ([\w/]+\.[\w/]+)(.*)")
GTEST_VERDICTS = {"OK": "passed", "FAILED": "failed", "SKIPPED": "skipped"}
# Oclgrind reports a kernel's invalid accesses and data races, and leaves the exit status alone.
OCLGRIND_REPORT = re.compile(r"\tKernel: |OCLGRIND FATAL ERROR")
SKIP_STATUS = 77

Case = collections.namedtuple("Case", "verdict output")
Outcome = collections.namedtuple("Outcome", "counts failures")


def load_tests(build):
    """The tests as Meson lists them, with their paths moved to where the build folder is now."""
    info = build / "meson-info"
    configured_at = json.loads((info / "meson-info.json").read_text())["directories"]["build"]
    listing = (info / "intro-tests.json").read_text()
    tests = json.loads(listing.replace(json.dumps(configured_at)[1:-1], json.dumps(str(build))[1:-1]))
    return [{**test, "workdir": test["workdir"] or build} for test in tests]


def in_suite(test, name):
    return any(suite.partition(":")[2] == name for suite in test["suite"])


def driver_environment(driver):
    if driver == "default":
        return dict(os.environ)
    script = Path(__file__).with_name("on_driver.sh")
    listing = subprocess.run([script, driver, "env", "-0"], stdout=subprocess.PIPE, text=True, check=False)
    if listing.returncode:
        sys.exit(listing.returncode)
    return dict(entry.split("=", 1) for entry in listing.stdout.split("\0") if entry)


def run_process(command, test, environment, patience):
    """Returns the output's lines and the exit status, which is None if the process fell silent for too long."""
    merged = {**environment, **test["env"]}
    merged["LD_LIBRARY_PATH"] = ":".join(filter(None, (e.get("LD_LIBRARY_PATH") for e in (test["env"], environment))))
    process = subprocess.Popen(command, env=merged, cwd=test["workdir"], stdin=subprocess.DEVNULL,
                               stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
                               start_new_session=True)
    arrivals = queue.SimpleQueue()

    def forward():
        for line in process.stdout:
            arrivals.put(line)
        process.wait()
        arrivals.put(None)

    threading.Thread(target=forward, daemon=True).start()
    lines = []
    try:
        while (line := arrivals.get(timeout=patience)) is not None:
            lines.append(line)
        return lines, process.returncode
    except queue.Empty:
        os.killpg(process.pid, signal.SIGKILL)
        return lines, None


def ending(status):
    if status is None:
        return "hung, and was killed\n"
    return f"ended by {signal.Signals(-status).name}\n" if status < 0 else f"ended with status {status}\n"


def list_cases(lines):
    suite, names = "", []
    for line in lines:
        if match := re.match(r"([\w/]+\.)(\s|$)", line):
            suite = match[1]
        elif suite and (match := re.match(r"  ([\w/]+)", line)):
            names.append(suite + match[1])
    return names


def parse_cases(lines):
    """Returns the cases that started, with no verdict for one that never ended, and the output outside them."""
    cases, name, outside = {}, None, []
    output = outside
    for line in lines:
        match = GTEST_LINE.match(line)
        # A failure's message may quote a child process that ran the same case.
        if match and match[1] == "RUN" and match[2] not in cases:
            name, output = match[2], []
            cases[name] = Case(None, output)
        elif match and match[2] == name and match[3].endswith(" ms)"):
            cases[name] = Case(GTEST_VERDICTS[match[1]], cases[name].output)
            output = outside
        elif not line.startswith(("[", "Note: Google Test filter", "\n")):
            output.append(line)
    return cases, outside


def run_gtest(test, environment, options):
    # The Meson test may have a filter of its own, which a second one would replace rather than narrow.
    listings = []
    for flags in ([], [f"--gtest_filter={options.filter}"]):
        lines, status = run_process([*test["cmd"], "--gtest_list_tests", *flags], test, environment, options.patience)
        if status != 0:
            return {"(listing)": Case("failed", lines + [ending(status)])}
        listings.append(list_cases(lines))
    remaining, results = [name for name in listings[0] if name in listings[1]], {}
    while remaining:
        with tempfile.NamedTemporaryFile("w") as flags:
            print("--gtest_filter=" + ":".join(remaining), file=flags, flush=True)
            lines, status = run_process([*test["cmd"], "--gtest_color=no", f"--gtest_flagfile={flags.name}"], test,
                                        environment, options.patience)
        cases, outside = parse_cases(lines)
        for name, case in cases.items():
            results[name] = case if case.verdict else Case("failed", case.output + [ending(status)])
        explained = any(results[name].verdict == "failed" for name in cases)
        if (status != 0 and not explained) or not cases.keys() & set(remaining):
            results[f"(outside its cases, {len(results)} of which had run)"] = Case("failed", outside + [ending(status)])
        if not cases.keys() & set(remaining):
            break
        remaining = [name for name in remaining if name not in results]
    return results


def run_plain(test, environment, options):
    if options.filter not in ("*", test["name"]):
        return {}
    lines, status = run_process(test["cmd"], test, environment, max(options.patience, test["timeout"]))
    verdict = {0: "passed", SKIP_STATUS: "skipped"}.get(status, "failed")
    return {test["name"]: Case(verdict, lines + [ending(status)])}


def run_test(driver, test, environment, options):
    start = time.monotonic()
    results = (run_gtest if test["protocol"] == "gtest" else run_plain)(test, environment, options)
    counts, failures, report = collections.Counter(), [], ""
    for name, (verdict, output) in results.items():
        if any(map(OCLGRIND_REPORT.search, output)):
            verdict = "failed"
        counts[verdict] += 1
        if verdict == "failed":
            failures.append(f"FAILED on {driver}: {test['name']}: {name}")
            report += failures[-1] + "\n" + "".join("    " + line for line in excerpt(output))
        elif verdict == "skipped" and options.verbose:
            report += f"skipped on {driver}: {name}: {''.join(output[-1:]).strip()}\n"
    if results:
        print(f"{report}{driver}: {test['name']}: {tally(counts)} ({time.monotonic() - start:.0f} s)", flush=True)
    return Outcome(counts, failures)


def excerpt(lines):
    """A sanitizer's report says most at its start, and a test's at its end."""
    return lines if len(lines) <= 80 else [*lines[:50], "[...]\n", *lines[-30:]]


def tally(counts):
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in ("passed", "failed", "skipped"))


def belongs_on(test, driver, drivers):
    if in_suite(test, "host"):
        return driver == drivers[0]
    several_devices = "+" in driver or "-x" in driver
    return in_suite(test, "multi-device") or not several_devices


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("drivers", nargs="*", default=["default"])
    parser.add_argument("--filter", default="*", help="a GoogleTest filter")
    parser.add_argument("--only", action="append", help="the name of a Meson test; may be repeated")
    parser.add_argument("--without", action="append", default=[], help="a Meson suite to leave out; may be repeated")
    parser.add_argument("--skip", action="append", default=[], help="a DRIVER:TEST to leave out; may be repeated")
    parser.add_argument("--verbose", action="store_true", help="give the reason for each skip")
    parser.add_argument("--patience", type=float, default=180, help="the seconds of silence that count as a hang")
    parser.add_argument("--jobs", type=int, default=min(4, len(os.sched_getaffinity(0))))
    options = parser.parse_intermixed_args()

    tests = [test for test in load_tests(options.build.resolve()) if not options.only or test["name"] in options.only]
    tests = [test for test in tests if not any(in_suite(test, suite) for suite in options.without)]
    environments = {driver: driver_environment(driver) for driver in options.drivers}
    with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        runs = {driver: [pool.submit(run_test, driver, test, environment, options)
                         for test in tests
                         if belongs_on(test, driver, options.drivers) and f"{driver}:{test['name']}" not in options.skip]
                for driver, environment in environments.items()}
        try:
            outcomes = {driver: [run.result() for run in runs[driver]] for driver in runs}
        except KeyboardInterrupt:
            pool.shutdown(cancel_futures=True)
            raise

    print()
    counts = {driver: collections.Counter() for driver in outcomes}
    for driver in outcomes:
        for outcome in outcomes[driver]:
            counts[driver] += outcome.counts
            sys.stdout.writelines(failure + "\n" for failure in outcome.failures)
    for driver in counts:
        print(f"{driver:12} {tally(counts[driver])}")
    total = sum(counts.values(), collections.Counter())
    print(f"{total['passed']} passed, {total['failed']} failed")
    return 1 if total["failed"] or not total["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
