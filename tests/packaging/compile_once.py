#!/usr/bin/env python3
"""Runs a compiler, but reuses the object of an earlier run whose preprocessed code and options were the same.

Each route builds the library in a folder of its own, and ccache shares no objects between those.
Usage: compile_once.py CACHE COMPILER ARGUMENT...
"""
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path


def main(cache, *command):
    # Meson's and CMake's own trials, and links, make no depfile.
    if '-c' not in command or '-MD' not in command:
        return subprocess.run(command, check=False).returncode
    output = command.index('-o') + 1
    preprocess = [*command[:output], '-', *command[output + 1:], '-P']
    preprocess[preprocess.index('-c')] = '-E'
    code = subprocess.run(preprocess, stdout=subprocess.PIPE, check=False)
    if code.returncode:
        return code.returncode
    options = [word for word in command if word.startswith('-') and not word.startswith(('-I', '-isystem'))]
    kept = Path(cache, hashlib.sha256(repr(options).encode() + code.stdout).hexdigest())
    if kept.exists():
        shutil.copyfile(kept, command[output])
        return 0
    status = subprocess.run(command, check=False).returncode
    if status == 0:
        shutil.copyfile(command[output], kept)
    return status


if __name__ == '__main__':
    sys.exit(main(*sys.argv[1:]))
