"""Runs a program under the test driver, through the server in guard.cpp."""

import os
import queue
import signal
import subprocess
import tempfile
from pathlib import Path

from verdict import Outcome


def pocl_library():
    """PoCL starts no thread as it is loaded, so it can be loaded once for all runs. Other drivers may."""
    listed = Path(os.getenv("OCL_ICD_VENDORS", "/etc/OpenCL/vendors"))
    return next((icd.read_text().strip() for icd in listed.glob("*pocl*.icd")), None)


class Runner:
    def __init__(self, program, build, patience, scratch):
        self.command, self.scratch = program.command, scratch
        self.idle_servers = queue.SimpleQueue()
        settings = {
            "LD_PRELOAD": "liboclpp_fault_guard.so",  # By name, since this variable cannot hold a space.
            "LD_LIBRARY_PATH": ":".join(filter(None, [str(build / "tests/faults"), os.getenv("LD_LIBRARY_PATH")])),
            "MALLOC_PERTURB_": "165",  # Freed memory is overwritten, so that reading it shows.
            "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0",  # Small blocks too.
            "OPENCL_LAYERS": build / "tests/support/liboclpp_test_driver.so",
            "OCLPP_TEST_KEEP_LENT_MEMORY": program.lends_memory and "1",
            "OCLPP_TEST_LOAD_FIRST": pocl_library(),
            "OCLPP_TEST_PATIENCE": str(patience),
        }
        self.environment = {**os.environ, **{name: value for name, value in settings.items() if value}}

    def status_of_run(self, folder):
        try:
            server = self.idle_servers.get_nowait()
        except queue.Empty:
            server = subprocess.Popen(self.command, env=self.environment, cwd=self.scratch, text=True,
                                      stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        print(folder, file=server.stdin, flush=True)
        status = os.waitstatus_to_exitcode(int(server.stdout.readline()))
        self.idle_servers.put(server)
        return None if status == -signal.SIGALRM else status

    def run(self, cache, fault=None):
        with tempfile.TemporaryDirectory(dir=self.scratch) as name:
            folder = Path(name)
            work, report, sites = folder / "work", folder / "report", folder / "sites"
            work.mkdir()
            settings = {"OCLPP_CACHE_DIR": cache, "OCLPP_TEST_REPORT": report, "OCLPP_TEST_SITES": sites}
            if fault:
                settings[f"OCLPP_TEST_FAIL_{fault.kind.upper()}"] = fault.nth
            (folder / "environment").write_text("".join(f"{key}={value}\n" for key, value in settings.items()))
            return Outcome(
                self.status_of_run(folder),
                *((folder / stream).read_text(errors="replace") for stream in ("stdout", "stderr")),
                report.read_text().removeprefix("fired\n") if report.exists() else "no report at exit",
                {path.relative_to(work): path.read_bytes() for path in work.rglob("*") if path.is_file()},
                [tuple(line.split()) for line in sites.read_text().splitlines()] if sites.exists() else [])

    def close(self):
        while not self.idle_servers.empty():
            self.idle_servers.get().communicate()
