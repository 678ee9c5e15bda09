#!/usr/bin/env python3
"""Reads cl.h and cl_gl.h, and fails when a function has no wrapper or no test, or a key or a status no name.

Usage: coverage.py SOURCE_DIR BUILD_DIR
"""
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

# What is compared is a name's letters, so that clEnqueueSVMMemFill is enqueue_svm_mem_fill.
RENAMED = {'clEnqueueNDRangeKernel': 'enqueue_kernel'}


def c_headers(build):
    """The text of the cl.h and cl_gl.h that the library is compiled with."""
    entries = json.loads((build / 'compile_commands.json').read_text())
    command = shlex.split(next(e for e in entries if 'liboclpp.' in e['output'])['command'])
    compiler = command[:next(i for i, word in enumerate(command) if word.startswith('-'))]
    folders = [word for word in command if word.startswith(('-I', '-isystem'))]
    found = subprocess.run([*compiler, *folders, '-M', '-x', 'c++', '-'], input='#include <CL/cl_gl.h>', cwd=build,
                           capture_output=True, text=True, check=True).stdout
    paths = [build / word for word in shlex.split(found) if word.endswith(('/cl.h', '/cl_gl.h'))]
    return ''.join(path.read_text() for path in paths)


def code_of(paths):
    """The files' text without comments and string literals."""
    text = ''.join(path.read_text() for path in paths)
    return re.sub(r'//[^\n]*|R"\(.*?\)"|"(?:\\.|[^"\\\n])*"', '', text, flags=re.S)


def words_of(paths):
    return set(re.findall(r'\w+', code_of(paths)))


def main(source, build):
    headers = c_headers(build)
    functions = set(re.findall(r'CL_API_CALL\s+(cl\w+)\s*\(', headers))
    sections = re.findall(r'^/\* (cl_\w+|Error Codes)[^\n]*\*/\n(.*?)(?=^/\* (?:cl_|OpenCL|Additional|\*)|^extern|\Z)', headers, re.S | re.M)
    keys, statuses = set(), set()
    for title, body in sections:
        constants = set(re.findall(r'#define (CL_\w+)', body))
        if title == 'Error Codes':
            statuses |= constants
        elif title.endswith('_info'):
            keys |= constants
    if len(functions) < 120 or len(keys) < 200 or len(statuses) < 60:
        sys.exit(f'the headers were misread: {len(functions)} functions, {len(keys)} keys, {len(statuses)} statuses')

    declared = re.findall(r'(\w+)\(', code_of((source / 'core/include/oclpp/core').glob('*.hpp')))
    wrappers = {name.replace('_', ''): name for name in declared}
    implemented = words_of([*(source / 'core/src').glob('*.cpp'), source / 'core/include/oclpp/core/info_table.inc'])
    # A test that only sees a call refused does not show that the call works.
    tested = words_of(path for path in (source / 'tests/core').glob('*_test.cpp') if path.name != 'capabilities_test.cpp')

    faults = [f'{name} is missing from core' for name in (keys | statuses) - implemented]
    for function in functions:
        wrapper = wrappers.get(RENAMED.get(function, function[2:]).replace('_', '').lower())
        if wrapper is None or function not in implemented:
            faults.append(f'{function} has no wrapper')
        elif wrapper not in tested:
            faults.append(f'no test calls {wrapper}')
    if faults:
        sys.exit('\n'.join(sorted(faults)))
    print(f'{len(functions)} functions, {len(keys)} info keys and {len(statuses)} statuses are covered')


if __name__ == '__main__':
    main(Path(sys.argv[1]), Path(sys.argv[2]))
