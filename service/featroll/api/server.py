"""Starting the server."""

import gc
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn

from featroll.api import logs
from featroll.api.app import App
from featroll.api.engine import open_store
from featroll.api.metrics import SHARED_FOLDER
from featroll.api.protocol import KEEP_ALIVE_SECONDS, PARSERS, best_parser
from featroll.core.errors import BadConfiguration
from featroll.runner.house_rules import Houses
from featroll.runner.registry import check_plugins
from featroll.settings import PREFIX, Settings, read_settings, unknown_variables

_LOOPBACK = ("127.0.0.1", "::1", "localhost")


def create_worker() -> App:
    """The app for one worker of `featroll serve`, which has its process to itself."""
    settings = read_settings()
    logs.configure(settings.log_level)
    return tuned_app(settings)


def tuned_app(settings: Settings) -> App:
    """The app, with the whole interpreter tuned to serve it."""
    # What start-up builds lives for good, so the collector need never walk it.
    gc.disable()
    app = App(settings)
    gc.freeze()
    gc.enable()
    gc.set_threshold(20_000)
    return app


def serve() -> None:
    """Serve until told to stop. Raises BadConfiguration before anything listens."""
    settings = read_settings()
    _check(settings)
    logs.configure(settings.log_level)
    for name in unknown_variables():
        logs.logger.warning("%s is not a setting, and is ignored.", name)
    if settings.host not in _LOOPBACK and not (settings.api_keys or settings.public):
        logs.logger.warning("Listening beyond loopback with no %sAPI_KEYS: anyone who can connect may call.", PREFIX)
    with _shared_metrics(settings.workers):
        uvicorn.run(f"{__name__}:create_worker", factory=True, **uvicorn_options(settings))


def uvicorn_options(settings: Settings, parser: str | None = None) -> dict[str, Any]:
    return {
        "host": settings.host,
        "port": settings.port,
        "workers": settings.workers,
        "http": partial(PARSERS[parser or best_parser(settings)], settings),
        "h11_max_incomplete_event_size": settings.max_head_bytes,
        "ws": "none",
        "lifespan": "on",
        "log_config": None,
        "access_log": False,
        "server_header": False,
        "proxy_headers": bool(settings.trusted_proxies),
        "forwarded_allow_ips": settings.trusted_proxies,
        "timeout_keep_alive": KEEP_ALIVE_SECONDS,
        "timeout_graceful_shutdown": settings.shutdown_seconds,
    }


def _check(settings: Settings) -> None:
    """Find what a worker would die of, while it can still be said in one line."""
    check_plugins()
    Houses(settings.house_rules)
    open_store(settings)
    try:
        family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
        socket.create_server((settings.host, settings.port), family=family).close()
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such host"
        where = f"{settings.host}:{settings.port}"
        raise BadConfiguration(f"{PREFIX}HOST and {PREFIX}PORT: cannot listen on {where}: {cause}.") from None


@contextmanager
def _shared_metrics(workers: int) -> Iterator[None]:
    if workers == 1 or SHARED_FOLDER in os.environ:
        yield
        return
    with TemporaryDirectory(prefix="featroll-metrics-") as folder:
        os.environ[SHARED_FOLDER] = folder
        yield
