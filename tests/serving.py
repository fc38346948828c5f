"""A real service on loopback, for the tests of its routes, its fairness and its page."""

import os
import socket
import subprocess
from contextlib import contextmanager

from conftest import COMMAND

KEY = "open sésame"


@contextmanager
def serving(*flags, key=""):
    """Gives a client, which has the service's `process`. The service must not fail."""
    import httpx

    command = [*COMMAND, "serve", "--port", "0", "--workers", "1", *map(str, flags)]
    environment = {**os.environ, "KEYSTRATA_API_KEY": key}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            address = process.stderr.readline().split()[-1]
            headers = {"Authorization": f"Bearer {key}".encode()} if key else {}
            with httpx.Client(
                base_url=address, headers=headers, trust_env=False, timeout=60
            ) as client:
                client.process = process
                yield client
        finally:
            process.terminate()
        log = process.stderr.read()
        assert "Traceback" not in log, log


def connect(client):
    return socket.create_connection(("127.0.0.1", client.base_url.port), timeout=60)


def request_head(length):
    return f"POST /extract HTTP/1.1\r\nHost: x\r\nX-API-Key: {KEY}\r\nContent-Length: {length}\r\n"


@contextmanager
def place_held(client):
    """Takes a place in the queue, with a request whose body never comes."""
    with connect(client) as slow:
        slow.sendall(f"{request_head(9)}Expect: 100-continue\r\n\r\n".encode())
        assert b"100" in slow.recv(100)
        yield
