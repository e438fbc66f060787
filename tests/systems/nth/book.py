"""The book's tables, typed out a second time, and the characters that the tests play."""

from tests.support.calls import call

NAMES = (
    "Useless,Pathetic,Feeble,Poor,Typical,Good,Great,Excellent,Remarkable,Stunning,Spectacular,Incredible,Amazing,"
    "Fantastic,Marvelous,Uncanny,Shocking,Phenomenal,Astonishing,Wondrous,Tremendous,Monstrous,Unearthly,Otherworldly,"
    "Stellar,Astronomical,Galactic,Cosmic,Invincible,Shift X,Shift Y,Shift Z,Shift AA,Shift BB,Class 1000,Class 2000,"
    "Class 3000,Class 4000,Class 5000,Class 6000,Class 7000,Class 8000,Class 9000,Beyond"
)
RANKS = NAMES.split(",")
SHORT = "Us Pa Fe Pr Ty Gd Gt Ex Rm St Sp In Am Fa Ma Uc Sh Ph As Wo Tm Mn Un Ow Sr At Ga Cs Iv X Y Z AA BB"
ABBREVIATIONS = [*SHORT.split(), *(f"{n}K" for n in range(1, 10)), "B"]
NUMBERS = [*range(0, 141, 5), 150, 200, 300, 400, 500, *range(1000, 9001, 1000), None]
LOWS = [0, 1, *range(8, 139, 5), 144, 176, 251, 351, 451, *range(1000, 9001, 1000)]

COLORS = ["BLUE", "WHITE", "GREEN", "YELLOW", "RED"]
# By column from -9: the highest Blue, and the lowest Green, Yellow and Red.
BLUE = [40, 35, 30, 25, 20, 15, 10, 8, 5, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1]
GREEN = [96, 92, 86, 81, 76, 71, 66, 61, 56, 51, 46, 41, 36, 31, 26, 21, 16, 11, 6]
YELLOW = [98, 98, 98, 98, 96, 94, 92, 89, 86, 81, 76, 71, 66, 61, 56, 51, 46, 41, 36]
RED = [100, 100, 100, 100, 100, 100, 100, 100, 100, 98, 96, 94, 92, 89, 86, 81, 76, 71, 66]


def color_of(column, roll):
    at = column + 9
    return COLORS[(roll > BLUE[at]) + (roll >= GREEN[at]) + (roll >= YELLOW[at]) + (roll >= RED[at])]


def roll_for(color, column=0):
    """The lowest roll of a color."""
    return next(roll for roll in range(1, 101) if color_of(column, roll) == color)


def nth(operation, /, **fields):
    return call(f"nth.{operation}", **fields)


def hero(name="Kestrel", **changes):
    """A character who is Good at everything. Keywords are attributes, or else fields of the sheet."""
    attributes = ("fighting", "agility", "might", "endurance", "shoot", "will", "observe", "reason", "cunning")
    sheet = {"name": name, "attributes": {each: changes.pop(each, "Good") for each in attributes}}
    return {"sheet": sheet | {"health": 60, "sanity": 50, "dramaPoints": 2} | changes}


EVEN = {"rank": "Good", "intensity": "Good"}


def by_color(operation, more_rolls=(), **fields):
    """An operation's result for each color from Blue to Red. The fields must put its FEAT on No Shift."""
    return [nth(operation, **fields, rolls=[roll_for(color), *more_rolls]) for color in COLORS]


def column(results, *path):
    """One field from each result. A null on the way gives None."""
    for key in path:
        results = [each and each[key] for each in results]
    return results


def effects(result):
    return [tuple(value for value in effect.values() if value is not None) for effect in result["effects"]]


def steps(follow_ups):
    return [(step["operation"], step["who"], step["when"], step["input"]) for step in follow_ups]


def follow(step, character, **more):
    """Make a follow-up call just as a client would."""
    return call(step["operation"], **step["input"], character=character, **more)
