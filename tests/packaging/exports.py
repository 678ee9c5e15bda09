#!/usr/bin/env python3
"""Fails unless the shared library exports the public interface, all of it and nothing else.

Usage: exports.py LIBRARY WHOLE VERSION, where WHOLE is the same code with nothing hidden.
"""
import re
import subprocess
import sys

# The scope of a mangled name: of a function or a variable, or of what a typeinfo, vtable or guard belongs to.
IN_OCLPP = re.compile(r'_Z(?:T[ISV]|Th\w+?_|GV)?Z*N[KRO]*5oclpp(?:4core)?(8internal)?')


def output_of(*command, stdin=None):
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout


def is_public(name):
    match = IN_OCLPP.match(name)
    return bool(match) and not match[1]


def symbols(library):
    """The kind of each exported symbol, as nm's letter."""
    rows = (line.split() for line in output_of('nm', '--defined-only', '-D', '-P', library).splitlines())
    return {row[0]: row[1] for row in rows}


def main(library, whole, version):
    exported = symbols(library)
    faults = [f'exported, but not public: {name}' for name in exported if not is_public(name)]

    # Programs have their own copies of inline functions, which are the weak ones.
    needed = [name for name, kind in symbols(whole).items() if is_public(name) and kind != 'W']
    if '_ZTIN5oclpp5ErrorE' not in needed or len(needed) < 500:
        faults.append(f'the symbols of {whole} were misread')
    faults += [f'not exported: {name}' for name in needed if name not in exported]

    soname = re.search(r'SONAME +(\S+)', output_of('objdump', '--private-headers', library))[1]
    if soname != 'liboclpp.so.' + version.rpartition('.')[0]:
        faults.append(f'the soname is {soname}')
    if faults:
        sys.exit(output_of('c++filt', stdin='\n'.join(faults)))


if __name__ == '__main__':
    main(*sys.argv[1:])
