"""One invented character, in the many ways that people write one down. Each must give the same sheet."""

import json

import pytest

from tests.support.calls import call

NAMES = ["Fighting", "Agility", "Strength", "Endurance", "Reason", "Intuition", "Psyche"]
LONG = ["Good", "Excellent", "Typical", "Remarkable", "Incredible", "Poor", "Amazing"]
SHORT = ["Gd", "Ex", "Ty", "Rm", "In", "Pr", "Am"]
NUMBERS = [10, 20, 6, 30, 40, 4, 50]
ABILITIES = {name.lower(): f"{rank} ({number})" for name, rank, number in zip(NAMES, LONG, NUMBERS, strict=True)}


def each(form, between="\n"):
    """`form` for each ability: {N} is its name, {L} its letter, {R} and {r} its rank long and short, {n} its number."""
    rows = zip(NAMES, LONG, SHORT, NUMBERS, strict=True)
    return between.join(form.format(N=name, L=name[0], R=long, r=short, n=number) for name, long, short, number in rows)


def actor(**system):
    return json.dumps({"name": "Marsh Light", "type": "hero", "system": system, "items": []})


def keyed(make):
    return {name.lower(): make(rank, number) for name, rank, number in zip(NAMES, LONG, NUMBERS, strict=True)}


LINES = [
    "{N}: {R}",
    "{N} {R}",
    "{N}\t{R}\t{n}",
    "{N} - {R} ({n})",
    "{N} \u2013 {R} [{n}]",
    "{N}-{r}",
    "{N} = {n}",
    "{N}.........{r}({n})",
    "{N} . . . . {r}",
    "{N} ({L}): {r} {n}",
    "{L} ({N}): {r}",
    "{N}: {n} ({R})",
    "{N}: {n} {R}",
    "{N}: {R}/{n}",
    "{N}: {R} - {n}",
    "{N}:\u00a0{R}\u00a0({n})",
    "{N} [{R}]",
    "{L} {r}{n}",
    "{L}) {r}{n}",
    "{L}:{r}",
    "{L}. {R}",
    "{L}{n}",
    "{L}   {r}   ({n})",
    "    {L}: {r}-{n}",
    "**{N}:** {R} ({n})",
    "**{N}**: *{R}*",
    "- **{L}** {r}",
    "* {N}: {R}",
    "\u2022 {N}: {R}",
    "> __{N}__: {R}  ",
    "[b]{N}:[/b] [color=red]{R}[/color]",
    "<b>{N}:</b> {R}&nbsp;({n})<br>",
    "'''{N}:''' [[{R}]]",
    "| {N} = {R}",
    "| {N} | {R} | {n} |",
    "|| {N} || {r} ||",
    "{N},{R}",
    "{N};{R};{n}",
    '"{N}","{R}"',
    "{N}\n{R} ({n})",
    "{N}:\n\n{r}\n{n}",
    "{N}: {R}\n",
    "{N}: {R}\n  years of practice went into this, and it shows.",
]
BLOCKS = {
    **{form: each(form) for form in LINES},
    "lower case": each("{N}: {R}").lower(),
    "lower-case letters": each("{L} {r}").lower(),
    "upper case": each("{N} {R}").upper(),
    "any order": "\n".join(reversed(each("{N}: {R}").split("\n"))),
    "short labels": "Fight: Gd\nAgi: Ex\nStr: Ty\nEnd: Rm\nRea: In\nInt: Pr\nPsy: Am",
    "initials in brackets": each("({L}){N}: {R}").replace(")F", ")").replace(")A", ")").replace(")S", ")")
    .replace(")E", ")").replace(")R", ")").replace(")I", ")").replace(")P", ")"),
    "one line of letters": each("{L} {r}", " "),
    "one line with commas": each("{N} {R} ({n})", ", ") + ".",
    "one line with colons": each("{L}:{r}{n}", " "),
    "one line with slashes": each("{L} {r}", " / "),
    "one line with bars": each("**{L}** {r}", " | "),
    "one line with semicolons": each("{L}: {n}", "; "),
    "two columns of abilities": "F Gd\tR In\nA Ex\tI Pr\nS Ty\tP Am\nE Rm",
    "under headings": "Primary Abilities\n" + each("{N}: {R}").replace("Reason", "\nMental\nReason"),
    "a table of three columns": "| Ability | Rank | Number |\n|:--|---|--:|\n" + each("| {N} | {R} | {n} |"),
    "labels, then values": each("{L}") + "\n" + each("{r}"),
    "header over ranks": "F A S E R I P\n" + each("{r}", " "),
    "header over numbers": "F   A   S   E   R   I   P\n" + each("{n}", "  "),
    "header over both": "F A S E R I P\n" + each("{r}({n})", " "),
    "header over pairs": "F A S E R I P\n" + each("{r} {n}", " "),
    "header over two rows": "F A S E R I P\n" + each("{r}", " ") + "\n" + each("{n}", " "),
    "header over bracketed numbers": "F A S E R I P\n" + each("{r}", " ") + "\n" + each("({n})", " "),
    "header over a shorter row": "F A S E R I P H\n" + each("{r}", " ") + " 66\n" + each("{n}", " "),
    "header in words": each("{N}", " ") + "\n" + each("{R}", " "),
    "header with tabs": each("{L}", "\t") + "\n" + each("{r} ({n})", "\t"),
    "header with tabs over spaces": each("{L}", "\t") + "\n" + each("{r}", "  "),
    "header with commas": each("{L}", ",") + "\n" + each("{r}", ","),
    "header with slashes": "F/A/S/E/R/I/P\n" + each("{r}", "/"),
    "header in bold": "**F A S E R I P**\n\n" + each("{r}", " "),
    "header in a code block": "```\nF  A  S  E  R  I  P\n" + each("{r}", " ") + "\n```",
    "header as a word": "FASERIP\n" + each("{r}", ", "),
    "header in halves": "F A S E\nGd Ex Ty Rm\nR I P\nIn Pr Am",
    "header on the same line": "FASERIP: " + each("{r}", "/"),
    "header with points": "F.A.S.E.R.I.P. " + each("{r}{n}", ", "),
    "a Markdown table": "| F | A | S | E | R | I | P |\n|---|---|---|---|---|---|---|\n| " + each("{r}", " | ") + " |",
    "a Markdown table of two rows": f"| | {each('{L}', ' | ')} |\n|-|-|\n| Rank | {each('{R}', ' | ')} |\n"
    f"| Number | {each('{n}', ' | ')} |",
}  # fmt: skip
HEADINGS = [
    "Marsh Light",
    "Marsh Light:",
    "Marsh Light\u2122\n",
    "# Marsh Light\n",
    "== Marsh Light ==",
    "**Marsh Light**",
    "[b][size=150]Marsh Light[/size][/b]",
    "Name: Marsh Light",
    "**Name:** Marsh Light\nOccupation: Guide\nHeight: 5 ft",
    "Character Name\tMarsh Light",
    "Name,Marsh Light",
    "My campaign\n\nMarsh Light",
    "# My campaign\n## Marsh Light\n### Statistics",
    "# Marsh Light\n\nA lantern in the fog\n",
    "Marsh Light\n-----------",
    "Marsh Light\nShe is a good friend to have, and I am sure of her strength.",
]
WHOLE = {
    "one line after the name": "Marsh Light: " + each("{L} {r}", ", "),
    "one line in brackets": "Marsh Light (" + each("{L} {r}{n}", " ") + ")",
    "one line after a dash": "- **Marsh Light** \u2014 " + each("{N} {R}", "; "),
    "one line after a label": "Name: Marsh Light " + each("{L}: {r}", " "),
    "one line with the acronym": "Marsh Light FASERIP " + each("{r}", " "),
    "one line of HTML": "<h2>Marsh Light</h2><p>" + each("<b>{N}:</b> {R}", "<br>") + "</p>",
    "the name afterward": each("{N}: {R}") + "\nName: Marsh Light",
    "a table with spaces": "Name F A S E R I P\nMarsh Light " + each("{r}", " "),
    "a table with no name column": "F A S E R I P\nMarsh Light " + each("{r}", " "),
    "a Markdown roster": f"| Hero | {each('{L}', ' | ')} |\n|---|---|\n| **Marsh Light** | {each('{r}', ' | ')} |",
    "a roster with a corner": f",{each('{N}', ',')}\nMarsh Light,{each('{R}', ',')}",
    "a roster under any name": f"ID,Who,{each('{L}', ',')}\n7,Marsh Light,{each('{n}', ',')}",
    "a roster with the name last": f"{each('{N} ({L})', ';')};Name\n{each('{r}', ';')};Marsh Light",
    "a roster with two columns each": f"name,{each('{N}_rank,{N}_number', ',')}\nMarsh Light,{each('{r},{n}', ',')}",
    "a roster with a separator line": f"sep=;\nName;{each('{L}', ';')}\nMarsh Light;{each('{n},0', ';')}",
    "Foundry, rank and value": actor(abilities=keyed(lambda rank, number: {"rank": rank, "value": number})),
    "Foundry, standard numbers": actor(primaryAbilities=keyed(lambda rank, _: {"rank": rank.lower(), "number": 0})),
    "Foundry, bare numbers": actor(abilities=keyed(lambda _, number: number)),
    "Foundry, values only": actor(attributes=keyed(lambda _, number: {"value": number})),
    "Foundry, in a list": f"[{actor(abilities=ABILITIES)}]",
    "Foundry, in a code block": f"```json\n// exported today\n{actor(abilities=ABILITIES)}\n```",
    "a sheet of our own": json.dumps({"name": "Marsh Light", "abilities": ABILITIES}),
}


def assert_is_marsh_light(text, count=1):
    result = call("faserip.import", text=text)
    found = [(each["name"], each["abilities"], each["health"], each["powers"]) for each in result["sheets"]]
    assert found == [("Marsh Light", ABILITIES, 66, [])] * count
    assert result["problems"] == []


@pytest.mark.parametrize("layout", BLOCKS)
def test_a_block_of_abilities(layout):
    assert_is_marsh_light(f"Marsh Light\n{BLOCKS[layout]}")


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n-----\n"])
@pytest.mark.parametrize("layout", BLOCKS)
def test_several_blocks_in_one_paste(layout, between):
    assert_is_marsh_light(between.join([f"Marsh Light\n{BLOCKS[layout]}"] * 3), count=3)


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("count", [1, 2])
def test_the_name_above_a_block(heading, count):
    assert_is_marsh_light("\n\n".join([f"{heading}\n{each('{N}: {R}')}"] * count), count)


@pytest.mark.parametrize("layout", WHOLE)
@pytest.mark.parametrize("count", [1, 2])
def test_a_whole_character(layout, count):
    assert_is_marsh_light("\n\n".join([WHOLE[layout]] * count), count)
