"""One value as people write it: a number, or a rank with whatever they put around it."""

import re
from fractions import Fraction

from featroll.importing.shared.vocabulary import Vocabulary

# No comma or point is taken for a decimal one if three digits follow: `1.000` is not read as 1.
# A space groups digits only where it can hardly part two figures: `1 250` and `10 000`, but not `185 175`.
_WHOLE = re.compile(
    r"([-+]?) ?(\d{1,3}(?:[,'\u2019]\d{3})+|(?:\d|\d{2,3}(?= 0))(?: \d{3})+|\d{1,9})(?:[.,]0{1,2}|\.0{4,})?"
)
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,15})?[eE]\+?0{0,2}[0-9]")
_MINUS = re.compile("^'?[\u2212\u2010-\u2015-]")
_FORMULA = re.compile(r'="(.*)"|\'(.*)')
_THRESHOLDS = re.compile(r"[(\[]? ?\d{1,2} ?[/|] ?\d{1,2} ?[/|] ?\d{1,3} ?[)\]]?$")
_RANK_NUMBER = re.compile(r"[.,;]? \(?rank (?:number|no\.?|#):? ?(\d{1,7})\)?", re.IGNORECASE)
_ROLL = re.compile(r"(?:roll(?:ed)?:? )?\d{1,3}[,;:]? (?:[-=>\u2013\u2192]{1,2} )?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"(?<=[\w)\]])[*\u2020]+")
TWO_FIGURES = re.compile(r"\d{1,4}\s+\d{1,4}")


def whole(text: str) -> int | None:
    """A whole number in any form that a spreadsheet gives it: `1,250`, `66.0`, `6.6E+01`, `5-`."""
    text = _MINUS.sub("-", text)
    if text.endswith("-") and text[:-1].isdecimal():
        text = f"-{text[:-1]}"
    if match := _WHOLE.fullmatch(text):
        return int(match[1] + re.sub(r"\D", "", match[2]))
    if _SCIENTIFIC.fullmatch(text) and (number := Fraction(text.replace(",", "."))).denominator == 1:
        return int(number)
    return None


def unwrapped(text: str, words: Vocabulary) -> str:
    """`text` without the quotes by which a spreadsheet marks text, or brackets around a whole rank."""
    if quotes := _FORMULA.fullmatch(text):
        text = quotes[1] or quotes[2] or text
    return text[1:-1] if text[:1] + text[-1:] in ("()", "[]") and words.rank.fullmatch(text[1:-1]) else text


def without_workings(text: str, words: Vocabulary) -> str:
    """`Gd(10) [46/76/98]` and `72, Remarkable. Rank number 30` without the rolls that colors need or that made them."""
    if len(numbers := list(_RANK_NUMBER.finditer(text))) == 1 and text[0].isdecimal():
        # Whatever was rolled and rolled again, the rank that is given a number is the one that stands.
        last = [each for each in words.rank.finditer(text, 0, numbers[0].start()) if each.end() == numbers[0].start()]
        if last and last[0]["name"] and not words.rank.search(text, numbers[0].end()):
            return f"{last[0]['name']} ({numbers[0][1]})"
    text = _RANK_NUMBER.sub(r" (\1)", _FOOTNOTE.sub("", text))
    if (colors := _THRESHOLDS.search(text)) and words.rank.fullmatch(text[: colors.start()].strip()):
        return text[: colors.start()].strip()
    if (roll := _ROLL.match(text)) and (rank := words.rank.fullmatch(text, roll.end())) and rank["number"]:
        return rank[0]
    return text


def without_remark(text: str, words: Vocabulary) -> str:
    """`Good (backed by the Navy)` is Good. `Good (Amazing in armor)` gives two values, and so is neither."""
    head = words.value.match(text)
    rest = text[head.end() :].lstrip() if head else ""
    remark = rest.lstrip("([,;:.-\u2013\u2014 ")
    if not head or not remark[:1].isalpha() or remark.startswith(("or ", "to ")):
        return text
    second = words.rank.match(remark)
    if second and (len(second[0]) > 2 or not second[0].islower()):
        return text
    return head[0].rstrip(",.") if remark != rest or head[0][-1] in ")]," else text


def current_of(text: str, words: Vocabulary, *, current_last: bool) -> str | None:
    """The current value on a line that has the initial one too: `33 Good 8 Excellent 17`."""
    if len(text) > 200 or any(map(str.isalpha, words.rank.sub("", text))):
        return None
    found = [match[0] for match in words.rank.finditer(text)] or re.findall(r"-?\d+", text)
    return found[-1 if current_last else 0] if len(found) == 2 else None
