"""Hero Designer files to import, and what comes of them."""

from pathlib import Path

from featroll.core.model import camel
from featroll.systems.hero.powers.builds import Build
from tests.systems.hero.table import hero

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def tag(name, *inside, **attributes):
    pairs = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{name}{pairs}>{''.join(inside)}</{name}>"


def power(xmlid, levels=0, *inside, **attributes):
    return tag("POWER", *inside, XMLID=xmlid, LEVELS=levels, **attributes)


def adder(xmlid, cost, *inside, **attributes):
    return tag("ADDER", *inside, XMLID=xmlid, BASECOST=cost, **attributes)


def modifier(xmlid, value, *inside, **attributes):
    return tag("MODIFIER", *inside, XMLID=xmlid, BASECOST=value, **attributes)


def hdc(*powers, scores="", template="builtIn.Superheroic.hdt", rest=""):
    sections = tag("CHARACTER_INFO", CHARACTER_NAME="Vesper"), tag("CHARACTERISTICS", scores), tag("POWERS", *powers)
    return tag("CHARACTER", *sections, rest, version="6.0", TEMPLATE=template)


def imported(text):
    """The sheet, and the problems."""
    result = hero("import", text=text)
    (sheet,) = result["sheets"]
    return sheet, result["problems"]


def said(problems):
    return " ".join(problem["message"] for problem in problems)


def cost_of(owned):
    bought = {key: value for key, value in owned.items() if key in map(camel, Build.model_fields)}
    return hero("powerCost", **{key: value for key, value in bought.items() if value is not None})
