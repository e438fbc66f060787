"""A stand-in for Discord, as its documentation describes it, before two replicas of featroll that share a cache."""

import email.policy
import itertools
import json
import re
import threading
import time
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from nacl.signing import SigningKey
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from featroll.api.app import App
from featroll.api.discord import client, endpoint
from featroll.api.discord.command import commands
from featroll.settings import Settings
from tests.support.programs import eventually
from tests.support.servers import serving

KEY = SigningKey(bytes(range(32)))
PUBLIC = KEY.verify_key.encode().hex()
ANA, BO, JUDGE = "18446744073709551615", "80351110224678912", "1000000000000000001"
USER_AGENT = re.compile(r"DiscordBot \(https://\S+, \d\S*\)")

_APPLICATION = "42"
_EPHEMERAL = 64
_OPTION_TYPES = {3: str, 4: int, 5: bool, 11: bytes}


def signed(body, key=KEY, age=0):
    timestamp = str(int(time.time()) - age)
    signature = key.sign(timestamp.encode() + body).signature.hex()
    return {"x-signature-timestamp": timestamp, "x-signature-ed25519": signature}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def check_commands(options):
    assert len({each["name"] for each in options}) == len(options) <= 25
    required = [each.get("required", False) for each in options]
    assert required == sorted(required, reverse=True)
    for each in options:
        assert re.fullmatch("[-_a-z0-9]{1,32}", each["name"])
        assert 0 < len(each["description"]) <= 100
        assert len(each.get("choices", ())) <= (0 if each.get("autocomplete") else 25)
        check_commands(each.get("options", ()))


def check_message(data):
    assert data["allowed_mentions"] == {"parse": []}
    assert data.get("content") or data.get("embeds") or data.get("attachments")
    assert units(data.get("content", "")) <= 2000
    embeds = data.get("embeds", ())
    texts = [
        (each.get("title", ""), each.get("description", ""), each.get("footer", {}).get("text", "")) for each in embeds
    ]
    assert all(units(text) <= most for each in texts for text, most in zip(each, (256, 4096, 2048), strict=True))
    assert len(embeds) <= 10
    assert all(any(each) for each in texts)
    assert sum(units(text) for each in texts for text in each) <= 6000
    rows = [row["components"] for row in data.get("components", ())]
    ids = [each["custom_id"] for row in rows for each in row]
    assert len(rows) <= 5
    assert len(set(ids)) == len(ids)
    assert all(0 < units(each) <= 100 for each in ids)
    for row in rows:
        if row[0]["type"] == 3:
            (menu,) = row
            assert 0 < len({each["value"] for each in menu["options"]}) == len(menu["options"]) <= 25
            assert all(0 < units(each[key]) <= 100 for each in menu["options"] for key in ("label", "value"))
        else:
            assert len(row) <= 5
            assert all(each["type"] == 2 and 0 < units(each["label"]) <= 80 for each in row)


def buttons(message):
    """Each button's id by its label. A menu's option has its value too."""
    found = {}
    for each in (each for row in message.get("components", ()) for each in row["components"]):
        if each["type"] == 2:
            found[each["label"]] = each["custom_id"]
        else:
            found |= {option["label"]: (each["custom_id"], option["value"]) for option in each["options"]}
    return found


def text_of(message):
    """What a reader sees, without the marks that escape it."""
    parts = [each.get(key, "") for each in message.get("embeds", ()) for key in ("title", "description")]
    return re.sub(r"\\(.)", r"\1", "\n".join([message.get("content", ""), *parts, *buttons(message)]))


class StandIn:
    """`messages` are the channel's. One that is ephemeral has the user who sees it in `only_for`."""

    def __init__(self):
        self.messages, self.replicas, self.refusals, self.faults = [], [], [], []
        self.public_history = []  # every state that a message for the whole channel has been in
        self.url = self.store = None
        self.channel = "1"
        self._ids = itertools.count(1)
        self._tokens, self._attachments = {}, {}
        self._files_taken = 0
        self._lock = threading.Lock()
        self.app = Starlette(
            routes=[
                Route(f"/api/v10/webhooks/{_APPLICATION}/{{token}}", self._webhook, methods=["POST"]),
                Route(
                    f"/api/v10/webhooks/{_APPLICATION}/{{token}}/messages/@original", self._webhook, methods=["PATCH"]
                ),
                Route("/attachments/{id}", self._attachment),
            ]
        )

    def command(self, user, name, /, **options):
        return self.send(user, {"type": 2, "data": self._data(name, options)})

    def choices(self, name, **options):
        answer = self._post(ANA, {"type": 4, "data": self._data(name, options)})[1]
        assert answer["type"] == 8
        found = answer["data"]["choices"]
        assert len(found) <= 25
        return [each["value"] for each in found]

    def press(self, user, message, label):
        assert message["only_for"] in (None, user)
        name = buttons(message)[label]
        data = {"custom_id": name} if isinstance(name, str) else {"custom_id": name[0], "values": [name[1]]}
        return self.send(user, {"type": 3, "data": data}, message)

    def send(self, user, interaction, pressed=None):
        """The message that the interaction made or changed."""
        brought = {"message": {key: pressed[key] for key in ("content", "embeds", "components")}} if pressed else {}
        token, answer = self._post(user, interaction | brought)
        kind, data = answer["type"], answer.get("data", {})
        assert kind in ((4, 5, 6, 7) if interaction["type"] == 3 else (4, 5))
        with self._lock:
            message = pressed if kind in (6, 7) else self._new(user, data)
            if kind in (4, 7):
                self._write(message, data)
            self._tokens[token] = user, message
        return message

    def wait(self, condition):
        eventually(lambda: self.faults or condition())
        assert not self.faults

    def wait_for_file(self, only_for):
        """The name and text of the next file, which must be for that user, or with None for everyone."""
        self.wait(lambda: len(self._files()) > self._files_taken)
        message, self._files_taken = self._files()[self._files_taken], self._files_taken + 1
        assert message["only_for"] == only_for
        return message["file"]

    def _files(self):
        return [each for each in self.messages if "file" in each]

    def _data(self, name, options):
        """A command as Discord sends it, which it does only if the options are the registered ones."""
        command, _, subcommand = name.partition(" ")
        known = next(each for each in commands() if each["name"] == command)["options"]
        known = next(each for each in known if each["name"] == subcommand)["options"] if subcommand else known
        types, listed, files = {each["name"]: each["type"] for each in known}, [], {}
        for key, given in options.items():
            assert isinstance(given, _OPTION_TYPES[types[key]])
            value = str(next(self._ids)) if isinstance(given, bytes) else given
            if isinstance(given, bytes):
                self._attachments[value] = given
                files[value] = {"filename": "sent.txt", "size": len(given), "url": f"{self.url}/attachments/{value}"}
            listed.append({"name": key, "type": types[key], "value": value})
        listed = [{"name": subcommand, "type": 1, "options": listed}] if subcommand else listed
        return {"name": command, "options": listed, **({"resolved": {"attachments": files}} if files else {})}

    def _post(self, user, interaction):
        number = next(self._ids)
        usual = {"id": str(number), "token": f"token-{number}", "application_id": _APPLICATION}
        whole = usual | {"channel_id": self.channel, "member": {"user": {"id": user}}} | interaction
        body = json.dumps(whole).encode()
        self.replicas.reverse()
        response = self.replicas[0].post("/discord", content=body, headers=signed(body))
        assert response.status_code == 200, response.text
        return whole["token"], response.json()

    def _new(self, user, data):
        only_for = user if data.get("flags", 0) & _EPHEMERAL else None
        return {"content": "", "embeds": [], "components": [], "only_for": only_for}

    def _write(self, message, data):
        check_message(data)
        message |= {key: data[key] for key in ("content", "embeds", "components") if key in data}
        if message["only_for"] is None:
            self.public_history.append(json.dumps(message))
        if not any(each is message for each in self.messages):
            self.messages.append(message)

    async def _webhook(self, request):
        body, token = await request.body(), request.path_params["token"]
        if token not in self._tokens:
            return JSONResponse({"message": "Unknown Webhook", "code": 10015}, 404)
        if self.refusals:
            return JSONResponse({"retry_after": 0.01}, self.refusals.pop(0))
        try:
            assert USER_AGENT.match(request.headers["user-agent"])
            data, file = _read(request.headers["content-type"], body)
            with self._lock:
                user, original = self._tokens[token]
                # The first message after a deferred answer takes that one's place, and its secrecy.
                is_waiting = not any(each is original for each in self.messages)
                message = original if request.method == "PATCH" or is_waiting else self._new(user, data)
                message |= {"file": file} if file else {}
                self._write(message, data)
        except Exception as fault:
            self.faults.append(fault)
            return JSONResponse({"message": "Invalid Form Body", "code": 50035}, 400)
        return JSONResponse({})

    async def _attachment(self, request):
        return Response(self._attachments[request.path_params["id"]])


def _read(content_type, body):
    if content_type == "application/json":
        return json.loads(body), None
    form = email.message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body, policy=email.policy.HTTP)
    parts = {each.get_param("name", header="content-disposition"): each for each in form.iter_parts()}
    data, file = json.loads(parts["payload_json"].get_payload(decode=True)), parts["files[0]"]
    assert data["attachments"] == [{"id": 0, "filename": file.get_filename()}]
    return data, (file.get_filename(), file.get_payload(decode=True).decode())


@contextmanager
def standing_in(**settings):
    stand_in = StandIn()
    with ExitStack() as stack:
        # Nothing here is timed: a busy machine defers no answer, and a message is tried until it is taken.
        stack.enter_context(patch.object(endpoint, "IN_TIME", 60))
        stack.enter_context(patch.object(client, "_PAUSES", (0.01, 0.02, 0.05, 0.2, 1, 3)))
        stand_in.url = f"http://127.0.0.1:{stack.enter_context(serving(host_app=stand_in.app)).base_url.port}"
        usual = {"discord_public_key": PUBLIC, "discord_api_url": f"{stand_in.url}/api/v10", "access_log": False}
        one, other = (App(Settings(**usual | settings)) for _ in range(2))
        stand_in.store = other.engine.store = one.engine.store
        stand_in.replicas = [stack.enter_context(serving(host_app=app)) for app in (one, other)]
        yield stand_in
        assert not stand_in.faults
