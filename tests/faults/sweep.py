#!/usr/bin/env python3
"""Fails each driver call and each queued command of every scenario and example, one fault a run.

A run must end in the right result or an Error, with no live handle. The program cache is warm; calls that are made
only with a cold one are failed in runs of their own, and the cache that those leave must then serve a clean run.
"""

import argparse
import collections
import concurrent.futures
import fnmatch
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from programs import find_programs
from runner import Runner
from verdict import GOOD, judge

SKIP_STATUS = 77


class Fault(collections.namedtuple("Fault", "cache kind nth site")):
    def __str__(self):
        return f"{self.cache}:{self.kind}:{self.nth}"


class Subject:
    """A program, with its runs without a fault."""

    def __init__(self, program, options, scratch):
        self.program = program
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self.runner = Runner(program, options.build, options.patience, self.folder)
        self.cache = self.folder / "cache"
        self.cold = self.runner.run(self.cache)
        self.warm = self.runner.run(self.cache) if self.cold.status == 0 else self.cold

    def faults(self):
        def numbered(cache, outcome):
            counts = collections.Counter()
            for site in outcome.sites:
                counts[site[0]] += 1
                yield Fault(cache, site[0], counts[site[0]], site)

        warm_sites = set(self.warm.sites)
        cold_only = [fault for fault in numbered("cold", self.cold) if fault.site not in warm_sites]
        return [*numbered("warm", self.warm), *cold_only]

    def suffer(self, fault):
        """Returns the verdict and the outcome of a run with this fault."""
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            cache = Path(name) / "cache"
            if fault.cache == "warm" and self.cache.exists():
                shutil.copytree(self.cache, cache)
            outcome = self.runner.run(cache, fault)
            verdict = judge(outcome, self.warm, self.program.prints_its_result)
            if verdict in GOOD and fault.cache == "cold" and any(path.is_file() for path in cache.rglob("*")):
                after = self.runner.run(cache)
                after.sites = []
                if (next_verdict := judge(after, self.warm, self.program.prints_its_result)) != "right":
                    return f"spoilt the cache: the next run {next_verdict}", after
            return verdict, outcome


def choose(faults, name, options):
    if options.fault:
        return [fault for fault in faults if str(fault) in options.fault]
    by_site = collections.defaultdict(list)
    for fault in faults:
        by_site[fault.site].append(fault)
    dice = random.Random(f"{options.seed} {name}")
    if options.sample:
        # By site, or a loop's calls would crowd out the rest.
        return [dice.choice(same) for same in dice.sample(list(by_site.values()), min(options.sample, len(by_site)))]
    if options.per_site and len(faults) > options.whole_below:
        return [fault for first, *rest in by_site.values()
                for fault in [first, *dice.sample(rest, min(options.per_site - 1, len(rest)))]]
    return faults


def sweep(subject, options, pool, passed_before):
    """Returns the count of each verdict."""
    program, counts = subject.program, collections.Counter()
    if subject.warm.status == SKIP_STATUS:
        print(f"{program.name}: skipped: {subject.warm.stdout.strip()}", flush=True)
        return counts
    if subject.warm.status != 0 or subject.warm.report:
        print(f"FAILED {program.name} with no fault: status {subject.warm.status}\n"
              f"{subject.warm.report}\n{subject.warm.stderr}", flush=True)
        return collections.Counter(failed=1)

    faults, struck = subject.faults(), set()
    chosen = choose(faults, program.name, options)
    due = [fault for fault in chosen if f"{program.name} {fault}" not in passed_before]
    for fault, (verdict, outcome) in zip(due, pool.map(subject.suffer, due)):
        struck.update(outcome.sites)
        if verdict in GOOD:
            # Threads make some calls in one run and not in the next.
            counts[verdict if outcome.sites else "not reached"] += 1
            if options.resume:
                with options.resume.open("a") as log:
                    print(program.name, fault, file=log)
        else:
            counts["failed"] += 1
            output = (outcome.stdout + outcome.stderr).splitlines()[-5:]
            print(f"FAILED {program.name} --fault {fault} ({(outcome.sites or [fault.site])[0][1]}): {verdict}",
                  *output, sep="\n    ", flush=True)
    sites = {fault.site for fault in faults}
    earlier = f", {len(chosen) - len(due)} passed before" if len(due) < len(chosen) else ""
    print(f"{program.name}: {len(due)} of {len(faults)} faults{earlier}, at {len(struck & sites)} of {len(sites)} "
          f"sites: {tally(counts)}", flush=True)
    return counts


def tally(counts):
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in (*GOOD, "not reached", "failed"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda path: Path(path).resolve())
    parser.add_argument("programs", nargs="*", default=["*"], help="patterns, such as 'scenarios/*'")
    parser.add_argument("--sample", type=int, metavar="N", help="only N faults a program, each at another site")
    parser.add_argument("--per-site", type=int, metavar="N", help="in loops, only N of the faults with the same stack")
    parser.add_argument("--whole-below", type=int, default=400, metavar="N",
                        help="--per-site spares programs of up to N faults")
    parser.add_argument("--fault", action="append", help="only this one, such as warm:call:40; may be repeated")
    parser.add_argument("--resume", type=Path, metavar="FILE", help="notes the runs that pass, and skips those noted")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--patience", type=int, default=120, help="the seconds that count as a hang")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_intermixed_args()

    passed_before = set(options.resume.read_text().splitlines()) if options.resume and options.resume.exists() else ()
    total = collections.Counter()
    with tempfile.TemporaryDirectory() as scratch, concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        programs = [program for program in find_programs(options.build, Path(scratch))
                    if any(fnmatch.fnmatch(program.name, pattern) for pattern in options.programs)]
        if not programs:
            parser.error("no program matches; names are like examples/heat and scenarios/timed")
        for program in programs:
            if not program.command[0].exists():
                print(f"{program.name}: skipped: it is not built", flush=True)
                continue
            subject = Subject(program, options, scratch)
            total += sweep(subject, options, pool, passed_before)
            subject.runner.close()
    times = os.times()
    print(f"{sum(total.values())} runs in {sum(times[:4]):.0f} CPU seconds: {tally(total)}")
    return 1 if total["failed"] or not (total["right"] or total["Error"] or passed_before) else 0


if __name__ == "__main__":
    sys.exit(main())
