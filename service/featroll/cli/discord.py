"""`featroll discord register`: telling Discord of the commands."""

import os
import re
from urllib.parse import urlsplit
from urllib.request import Request

import orjson

from featroll.api.discord.client import user_agent
from featroll.api.discord.command import commands
from featroll.cli.arguments import Flag, Given, Misuse, settings_in
from featroll.cli.remote import checked_url, exchange, object_in
from featroll.cli.terminal import show
from featroll.core.errors import FeatrollError

TOKEN = "FEATROLL_DISCORD_TOKEN"
HOW = f"It replaces all of the application's commands. The bot's token is read from ${TOKEN}, to keep it out of flags."
EXAMPLE = "featroll discord register --application-id 123456789012345678"

_DISCORD = "https://discord.com/api/v10"
_APPLICATION = Flag("--application-id", "ID", "The Application ID, from the page General Information. Required.")
_API = Flag("--api-url", "URL", f"Where Discord's API is. Default: {_DISCORD}.")
FLAGS = [_APPLICATION, _API]

_HINTS = {
    401: f"{TOKEN} should be the token from the page Bot, not the public key or the client secret.",
    403: f"The token may be another application's: check {_APPLICATION.name}.",
    404: f"Check {_APPLICATION.name}.",
    429: "Wait a minute, and try again.",
}


class NotRegistered(FeatrollError):
    code = "NOT_REGISTERED"


def register(given: Given) -> int:
    settings = settings_in(given)
    application = settings.get(_APPLICATION.name, "").strip()
    if not re.fullmatch("[0-9]{1,20}", application):
        raise Misuse("Give the Application ID, which is all digits.", _APPLICATION.name)
    token = os.environ.get(TOKEN, "").strip().removeprefix("Bot ")
    if not re.fullmatch("[!-~]+", token):
        raise Misuse(f"Set {TOKEN} to the token from the application's page Bot.")
    base = checked_url(settings.get(_API.name, _DISCORD), _API.name)
    if urlsplit(base).scheme == "http" and urlsplit(base).hostname not in ("127.0.0.1", "localhost", "::1"):
        raise Misuse("Should start with https://, since the token is sent there.", _API.name)
    headers = {
        "Authorization": f"Bot {token}",
        "Content-Type": "application/json",
        "User-Agent": user_agent(application),
    }
    url = f"{base}/applications/{application}/commands"
    status, _, content = exchange(base, Request(url, orjson.dumps(commands()), headers, method="PUT"))
    if status != 200 or not content.lstrip().startswith(b"["):
        said = str(object_in(content).get("message", "no list of commands")).rstrip(".")
        raise NotRegistered(f"Discord answered with status {status} ({said}). {_HINTS.get(status, '')}".strip())
    invitation = f"https://discord.com/oauth2/authorize?client_id={application}&scope=applications.commands"
    show(["/roll, /fight and /hero are registered. To add them to a server, open:", invitation])
    return 0
