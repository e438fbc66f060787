"""Reading from a call the one who is hurt."""

from typing import NamedTuple

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.mechanics.participants import Participant
from featroll.systems.faserip.feats.karma import pay_karma
from featroll.systems.faserip.injury.body import Body, body_of, with_body
from featroll.systems.faserip.known_powers import KnownPower, known_powers
from featroll.systems.faserip.ranks import Rank, RankText
from featroll.systems.faserip.sheet import Sheet
from featroll.systems.faserip.status import called, check_alive


class PatientInput(Model):
    character: CharacterInput[Sheet] | None = None
    """The one who is hurt, in place of `endurance`."""
    endurance: RankText | None = None
    """Their Endurance now, in place of a character."""


class Patient(NamedTuple):
    body: Body
    endurance: Rank
    sheet: Sheet | None

    @property
    def name(self) -> str:
        return called(self.sheet) if self.sheet else "The character"

    def powers(self, judge: Judge) -> list[KnownPower]:
        return list(known_powers(judge, self.sheet)) if self.sheet else []

    def refuse_unless(self, allowed: bool, otherwise: str) -> None:
        """Only a sheet can be checked: a caller who gives bare values vouches for the rest."""
        if self.sheet and not allowed:
            raise RuleViolation(f"{self.name} {otherwise}", "character")

    def kept(self, judge: Judge, body: Body, karma_spent: int = 0) -> Character[Sheet] | None:
        return judge.keep(pay_karma(with_body(self.sheet, body), karma_spent)) if self.sheet else None


def patient_of(judge: Judge, given: PatientInput) -> Patient:
    patient = Participant.of(judge, given.character)
    endurance = patient.bare_or_own("endurance", given.endurance, lambda sheet: sheet.score("endurance"))
    check_alive(patient.sheet)
    return Patient(body_of(patient.sheet) if patient.sheet else Body(endurance, endurance), endurance, patient.sheet)
