"""Serving the workbench on the loopback address."""

import os
import socket
from concurrent.futures import Future
from threading import Thread

import waitress

from rimeur.errors import RimeurError
from rimeur.web.app import LOOPBACK, make_app
from rimeur.web.revising import Translating
from rimeur.web.writing import PoetLoader, load_poet

_THREADS = 8
"""Enough that scanning goes on while other requests wait for the model."""


def start(translator: Future[Translating], port: int, poets: PoetLoader = load_poet) -> str:
    """Serve in the background until the program ends, and return the page's address. Port 0 takes a free one."""
    if not 0 <= port < 1 << 16:
        raise RimeurError(f"there is no port {port}: choose one from 0 to 65535")
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise RimeurError(f"cannot listen on port {port} ({reason}): choose another with --port") from None
    server = waitress.create_server(make_app(translator, poets), sockets=[listener], threads=_THREADS)
    Thread(target=server.run, daemon=True).start()
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
