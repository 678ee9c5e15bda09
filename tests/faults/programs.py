"""Finds the scenarios and examples of a build folder, and knows how each is run."""

import dataclasses
import json
import struct
import zlib
from pathlib import Path

# Every other program runs with no arguments. PHOTOS stands for a folder of small pictures.
ARGUMENTS = {
    "examples/heat": ["heat.png", "32", "4"],
    "examples/mandelbrot": ["64"],
    "examples/thumbnails": ["PHOTOS", "small"],
}
# The first opens ports, so it runs only in its own test's network namespace. The second would test other libraries.
LEFT_OUT = ("examples/mpi/", "examples/interop/")
# What these print is their result.
PRINTS_ITS_RESULT = {"examples/device_info", "examples/image_formats"}


@dataclasses.dataclass
class Program:
    name: str
    command: list
    lends_memory: bool = False  # See keeps_lent_memory in guard.cpp.
    prints_its_result: bool = False


def write_photos(folder):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    folder.mkdir()
    width, height = 300, 8
    for number in range(6):
        rows = b"".join(b"\0" + bytes((x * number + y) % 256 for x in range(3 * width)) for y in range(height))
        header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
        png = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
        (folder / f"{number}.png").write_bytes(png)


def find_programs(build, scratch):
    photos = scratch / "photos"
    write_photos(photos)
    folders = json.loads((build / "meson-info/meson-info.json").read_text())["directories"]
    programs = []
    for target in json.loads((build / "meson-info/intro-targets.json").read_text()):
        path = Path(target["filename"][0]).relative_to(folders["build"])
        if target["type"] != "executable" or str(path).startswith(LEFT_OUT):
            continue
        if path.parts[0] == "examples":
            name, lends_memory = f"examples/{path.name}", False
        elif str(path).startswith("tests/scenarios/program_"):
            stem = path.name.removeprefix("program_")
            name = f"scenarios/{stem}"
            lends_memory = "block(false)" in (Path(__file__).parents[1] / f"scenarios/programs/{stem}.cpp").read_text()
        else:
            continue
        arguments = [photos if word == "PHOTOS" else word for word in ARGUMENTS.get(name, [])]
        programs.append(Program(name, [build / path, *arguments], lends_memory, name in PRINTS_ITS_RESULT))
    return sorted(programs, key=lambda program: program.name)
