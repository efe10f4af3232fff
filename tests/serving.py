"""A real `oxgang serve` on loopback, for tests and benchmarks."""

import signal
import subprocess
import sys
from urllib.parse import parse_qs, quote, urlsplit

import httpx


class Served:
    """`address` and `players_address` are the links that it printed; `api` calls its routes as the referee."""

    def __init__(self, path=None, folder=None):
        self.path, self.folder, self.port = path, folder or path.parent, 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", "oxgang", "serve", *([str(self.path)] if self.path else [])]
        self.process = subprocess.Popen(
            [*command, "--no-open", "--port", str(self.port)],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            preexec_fn=_hear_ctrl_c if sys.platform != "win32" else None,
        )
        self.address, self.players_address = (self.process.stdout.readline().split()[1] for _ in range(2))
        parts = urlsplit(self.address)
        self.port, self.origin = parts.port, f"http://{parts.netloc}"
        self.key = parse_qs(parts.query)["key"][0]
        self.players_key = self.players_address.partition("key=")[2]
        prefix = f"/api/campaigns/{quote(self.path.stem)}" if self.path else "/api"
        self.api = self.client(self.key, prefix)

    def client(self, key, prefix=""):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return httpx.Client(base_url=self.origin + prefix, headers=headers, trust_env=False, timeout=60)

    def stop(self):
        self.api.close()
        self.process.kill()
        self.process.communicate()


def _hear_ctrl_c():
    # A job started in the background inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
