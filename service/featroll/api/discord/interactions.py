"""What Discord sends. Only the fields that are used are listed, and any others are ignored."""

import hmac
from enum import IntEnum
from typing import Annotated, Any

from pydantic import BaseModel, Field

from featroll.core.errors import InvalidInput

Snowflake = Annotated[str, Field(pattern="^[0-9]{1,20}$")]


class Kind(IntEnum):
    PING = 1
    COMMAND = 2
    PRESS = 3  # of a button, or in a menu
    AUTOCOMPLETE = 4


class User(BaseModel):
    id: Snowflake


class Member(BaseModel):
    user: User | None = None


class Option(BaseModel):
    name: str
    value: Any = None
    options: "list[Option] | None" = None  # a subcommand's


class Attachment(BaseModel):
    filename: str
    size: int
    url: str


class Resolved(BaseModel):
    attachments: dict[str, Attachment] = {}


class Data(BaseModel):
    name: str | None = None
    options: list[Option] | None = None
    resolved: Resolved = Resolved()
    custom_id: str | None = None
    values: list[str] = []


class Footer(BaseModel):
    text: str = ""


class Embed(BaseModel):
    description: str = ""
    footer: Footer | None = None


class Component(BaseModel):
    custom_id: str | None = None
    components: "list[Component]" = []


class Message(BaseModel):
    content: str = ""
    embeds: list[Embed] = []
    components: list[Component] = []

    def has(self, custom_id: str) -> bool:
        return any(each.custom_id == custom_id for row in self.components for each in row.components)


class Interaction(BaseModel):
    type: int
    id: str | None = None
    application_id: Snowflake = "0"
    token: str = ""  # for later answers
    channel_id: Snowflake = "0"
    data: Data = Data()
    member: Member | None = None  # in a server
    user: User | None = None  # in a direct message
    message: Message | None = None  # the one whose button was pressed

    @property
    def caller(self) -> str:
        """The user's id, or nothing if Discord does not say."""
        user = (self.member and self.member.user) or self.user
        return user.id if user else ""

    @property
    def seed(self) -> str | None:
        """The same on every replica, however often it comes. No user sees the token, so none can foresee it."""
        return hmac.digest(self.token.encode(), self.id.encode(), "sha256").hex() if self.id else None

    @property
    def _subcommand(self) -> Option | None:
        return next((each for each in self.data.options or () if each.value is None), None)

    @property
    def command(self) -> str:
        """`roll`, or `fight start`."""
        return f"{self.data.name} {self._subcommand.name}" if self._subcommand else self.data.name or ""

    @property
    def options(self) -> dict[str, Any]:
        return {option.name: option.value for option in (self._subcommand or self.data).options or ()}

    def text(self, option: str) -> str:
        value = self.options.get(option, "")
        if not isinstance(value, str):
            raise InvalidInput(f"`{option}` should be text.")
        return value

    def is_set(self, option: str) -> bool:
        return self.options.get(option) is True

    @property
    def file(self) -> Attachment | None:
        return self.data.resolved.attachments.get(self.text("file"))

    @property
    def pressed(self) -> str:
        return self.data.custom_id or ""

    @property
    def values(self) -> list[str]:
        return self.data.values

    @property
    def footer(self) -> str:
        embeds = self.message.embeds if self.message else []
        return embeds[0].footer.text if embeds and embeds[0].footer else ""
