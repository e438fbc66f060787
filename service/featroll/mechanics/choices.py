"""What is left for a player to choose when a character has been rolled."""

from featroll.core.model import Model


class OpenChoice(Model):
    """Something that the player may still choose. Call again with the same `seed`, and the answer under `field`."""

    field: str
    """The input that takes the answer."""
    question: str
    """What to ask the player."""
    options: list[str]
    """The answers to offer. Empty where there is no list to choose from."""
    count: int
    """How many answers it takes at most. An input that is a list takes several."""
    chosen: list[str]
    """What the character has for now."""
