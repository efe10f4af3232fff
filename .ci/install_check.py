"""Install Oxgang as its users do, from a wheel and from a git URL, and play with nothing else installed.

All of it happens outside the checkout, in a folder with spaces and accents, and is played under a Latin-1 locale.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
import urllib.request
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
STATIC = CHECKOUT / "src/oxgang/web/static"
CAMPAIGN, GAZETTEER = "Forêt d'été #1.oxgang".encode("latin-1"), "Carte d'été.pdf".encode("latin-1")
DEVELOPMENT_ONLY = ("pytest", "hypothesis", "playwright", "openpyxl", "d20", "icepool")


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, stdin=subprocess.DEVNULL, **options)
    if done.returncode or b"Traceback" in done.stderr:
        sys.exit(f"Failed: {words}\n{(done.stdout + done.stderr).decode(errors='replace')}")
    return done.stdout.decode()


def install(source, folder):
    """The `oxgang` of a new environment."""
    run(sys.executable, "-m", "venv", "--without-pip", folder / "env")
    python = folder / "env/bin/python"
    pip = (sys.executable, "-m", "pip", "--python", python)
    run(*pip, "install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", source, cwd=folder)
    installed = {package["name"].lower() for package in json.loads(run(*pip, "list", "--format=json"))}
    assert "oxgang" in installed and installed.isdisjoint(DEVELOPMENT_ONLY), installed
    return python.with_name("oxgang")


def latin_1(folder, python):
    """The environment of a user whose locale is not UTF-8."""
    run("localedef", "--inputfile=en_GB", "--charmap=ISO-8859-1", folder / "latin")
    environment = {"PATH": os.defpath, "HOME": folder, "LOCPATH": folder, "LC_ALL": "latin", "PYTHONUTF8": "0"}
    assert run(python, "-c", "import locale; print(locale.getencoding())", env=environment) == "ISO-8859-1\n"
    return environment


def play(oxgang, options):
    run(oxgang, "--help", **options)
    run(oxgang, "new", CAMPAIGN, "--seed", "7", "--size", "9x9", "--start", "0505", **options)
    survey = json.loads(run(oxgang, "survey", "--json", **options))
    assert (survey["number"], survey["hex"]) == (1, "0505"), survey
    run(oxgang, "explore", **options)
    run(oxgang, "name", "0505", "Côte d'Ærø".encode("latin-1"), **options)
    (options["cwd"] / "key.csv").write_text("Hex,Description\n0505,The wolves of Łódź", encoding="utf-8")
    run(oxgang, "import", "key.csv", **options)
    shown = run(oxgang, "hex", "0505", **options)
    assert "Côte d'Ærø" in shown and "Łódź" in shown, shown
    run(oxgang, "check", **options)


def export(oxgang, options):
    run(oxgang, "export", "pdf", GAZETTEER, **options)
    assert (options["cwd"] / os.fsdecode(GAZETTEER)).read_bytes().startswith(b"%PDF-")


def serve(oxgang, options):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    words = [oxgang, "serve", CAMPAIGN, "--no-open", "--port", str(port)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stdin=subprocess.DEVNULL, **options) as server:
        watchdog = threading.Timer(60, server.kill)
        watchdog.start()
        try:
            key = next(found[1] for line in server.stdout if (found := re.search(r"\?key=([\w-]+)", line.decode())))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

            def get(path):
                headers = {"Authorization": f"Bearer {key}"}
                with direct.open(urllib.request.Request(f"http://127.0.0.1:{port}{path}", headers=headers)) as reply:
                    return reply.read()

            assert b"<script" in get("/")
            files = [path for path in STATIC.rglob("*") if path.is_file() and path.suffix != ".html"]
            assert files
            for path in files:
                assert get(f"/static/{path.relative_to(STATIC).as_posix()}"), path
        finally:
            watchdog.cancel()
            server.kill()


def main():
    with tempfile.TemporaryDirectory() as scratch:
        run(sys.executable, "-m", "build", "--wheel", "--outdir", Path(scratch, "dist"), CHECKOUT)
        (wheel,) = Path(scratch, "dist").glob("*.whl")
        for name, source in (("wheel", wheel), ("git URL", f"git+{CHECKOUT.as_uri()}")):
            folder = Path(scratch, f"Mes données ({name})")
            folder.mkdir()
            oxgang = install(source, folder)
            environment = latin_1(folder, oxgang.with_name("python"))
            for step in (play, serve, export):
                step(oxgang, {"cwd": folder, "env": environment})
            print(f"Installed from the {name}: played, served the page and exported a PDF.")


if __name__ == "__main__":
    main()
