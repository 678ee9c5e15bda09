#!/usr/bin/env python3
"""build.py FOLDER: builds the reference from the public headers, and fails if a public name has no /// comment."""

import re
import shutil
import subprocess
import sys
from html import escape
from pathlib import Path
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DETAIL = re.compile(r"^namespace ((?:oclpp::)?detail) \{$.*?^\}  // namespace \1$", re.MULTILINE | re.DOTALL)
NESTED_BASE = re.compile(r"(: public \S+<(?:.*, )?(detail::\w+Builder|Chain|Command)<.*) \{$", re.MULTILINE)
# The classes of `detail` whose members users call.
COMMAND = r"\w*(?:Command|Chain|Modifiers)"


def without_detail(namespace):
    """Takes the comments off what a `detail` namespace declares, which hides it. Members keep theirs."""
    def comment(match):
        if re.match(rf"(template <.*\n)?class (\[\[nodiscard\]\] )?{COMMAND}\b(?!;)", match.string[match.end():]):
            return match[0][:-1] + " @ingroup commands\n"
        return "\n" * match[0].count("\n")

    return re.sub(r"(?m)(^///.*\n)+", comment, namespace[0])


def with_blank_comments(enum):
    """Doxygen would hide the enumerators that need no comment."""
    return re.sub(r"(?m)(= .*,)$", r"\1 ///< &nbsp;", enum[0])


def without_html(comment):
    """Outside backticks, Doxygen would take <complex> for a tag."""
    return re.sub(r"(`.*?`)|<\w+>", lambda found: found[1] or "\\" + found[0], comment[0])


def info_keys():
    """The rows of the info table as declarations, each with its C name and version."""
    table = (ROOT / "core/include/oclpp/core/info_table.inc").read_text()
    rows = re.findall(r"(?m)^OCLPP_INFO_KEY\((\w+),\s+(\w+),\s+([^()]*?),\s+(CL_\w+),\s+\w+,\s+(\d),\s+(\d)\)", table)
    if len(rows) != table.count("\nOCLPP_INFO_KEY("):
        sys.exit("info_table.inc has a row of a new form")
    kinds = "".join(f"/** The keys of InfoKind::{kind}. Sizes are bytes, and times nanoseconds. */ "
                    f"namespace {kind}_info {{}} " for kind in dict.fromkeys(row[0] for row in rows))
    return kinds + " ".join(f"namespace {kind}_info {{ /** `{c_name}`, from OpenCL {major}.{minor} on. */ "
                            f"constexpr InfoKey<InfoKind::{kind}, {value}> {key}; }}"
                            for kind, key, value, c_name, major, minor in rows)


def for_doxygen(header):
    """A header as Doxygen should see it, with every line where it was."""
    text = DETAIL.sub(without_detail, header.read_text())
    text = re.sub(r"(?m)^ *friend [\w:<> ]+;$", "", text)  # It takes these for functions.
    text = re.sub(r"friend (?=.*operator)", "", text)  # As members, they are shown in derived classes too.
    # It does not follow a hidden base that is a template's argument, so that becomes a base of its own.
    text = NESTED_BASE.sub(r"\1, public \2<Derived> {", text)
    text = re.sub(r"std::(u?int\d+_t)", r"\1", text)  # Or it takes overloads for Int4 and Uint4 for one.
    text = re.sub(r"(?ms)^enum class [^\n]*\{$.*?^\};", with_blank_comments, text)
    text = re.sub(r"#include <oclpp/core/info_table.inc>", lambda _: info_keys(), text)
    if header.parent.name != "detail":
        text += "/// @file\n" + re.sub(r"(?m)^//", "///", re.match(r"(// .*\n)*", text)[0])
    return re.sub(r"///.*", without_html, text)


def doxygen(folder, *settings):
    configuration = "\n".join([(HERE / "Doxyfile").read_text(), *settings])
    return subprocess.run(["doxygen", "-"], input=configuration, text=True, cwd=folder, check=False).returncode == 0


def is_documented(element):
    return any("".join(element.find(part).itertext()).strip() for part in ("briefdescription", "detaileddescription"))


def is_public(compound):
    name = compound.findtext("compoundname")
    if compound.get("kind") == "dir" or compound.get("prot", "public") != "public":
        return False
    return re.fullmatch(f"oclpp::detail::{COMMAND}", name) or re.match(r"oclpp(::|$)(?!.*\b(detail|internal)\b)", name)


def undocumented(compound):
    """Those of a class, concept or namespace and its own and inherited public members that have no comment."""
    name = compound.findtext("compoundname")
    if not is_documented(compound):
        yield compound, name
    members = compound.findall("sectiondef/memberdef[@prot='public']")
    described = {member.findtext("name") for member in members if is_documented(member)}
    for member in members:
        member_name = member.findtext("name")
        is_twin = member.get("refqual") == "rvalue" and member_name in described
        constructs_command = name == f"oclpp::detail::{member_name}"
        if not (is_documented(member) or is_twin or constructs_command or member_name.startswith("~")):
            yield member, f"{name}::{member_name}"
        for value in member.findall("enumvalue"):
            if not is_documented(value) and value.find("initializer") is None:
                yield member, f"{name}::{member_name}::{value.findtext('name')}"


def left_out(compound, html):
    """The members that have a comment and are yet missing from their page, as when Doxygen loses a base."""
    page = (html / f"{compound.get('id')}.html").read_text()
    return {member.findtext("name") for member in compound.findall("sectiondef/memberdef[@prot='public']")
            if is_documented(member) and escape(member.findtext("name")) not in page}


def main(folder):
    for part in ("include", "xml", "html"):
        shutil.rmtree(folder / part, ignore_errors=True)
    sources = {}
    for tier in ("core", "standard"):
        for header in (ROOT / tier / "include").rglob("*.hpp"):
            copy = folder / header.relative_to(ROOT / tier)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(for_doxygen(header))
            sources[str(header.relative_to(ROOT / tier / "include"))] = header.relative_to(ROOT)
    shutil.copy(HERE / "index.dox", folder)

    built = doxygen(folder)
    built &= doxygen(folder, "GENERATE_HTML = NO", "GENERATE_XML = YES", "HIDE_UNDOC_CLASSES = NO",
                     "HIDE_UNDOC_MEMBERS = NO", "WARN_IF_UNDOCUMENTED = NO")
    errors = {}
    for path in sorted((folder / "xml").glob("*.xml")):
        for compound in filter(is_public, ElementTree.parse(path).findall("compounddef")):
            for element, name in undocumented(compound):
                place = element.find("location")
                # An inherited member is reported once.
                errors[place.get("file"), place.get("line"), name.rpartition("::")[2]] = (
                    f"{sources.get(place.get('file'))}:{place.get('line')}: error: {name} has no /// comment")
            if is_documented(compound) and (names := left_out(compound, folder / "html")):
                errors[path] = f"error: the page of {compound.findtext('compoundname')} lacks {sorted(names)}"
    if errors or not built:
        sys.exit("\n".join(errors.values()) or 1)
    print(folder / "html/index.html")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
