"""Runs the commands that the README and the guides show, and checks the links."""

import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Iterator
from pathlib import Path

BLOCK = re.compile(
    r"^(?:<!-- not run: (?P<excuse>.+) -->\n)?```(?P<language>.*)\n"
    r"(?P<text>(?:.*\n)*?)```$",
    re.MULTILINE,
)
# A block in any other language could hide commands from this check.
NOT_COMMANDS = {"text", "json", "toml", "cpp", "rust", "python", "js"}
RUN_ELSEWHERE = {
    "cargo install": ".ci/checks/installs covers it",
    "cargo test": ".ci/run runs it",
}
PATIENCE_S = 300


def commands(page: Path) -> Iterator[tuple[str, str | None]]:
    """Each command of a page, with the reason if it is not to be run here."""
    for block in BLOCK.finditer(page.read_text()):
        if block["language"] in NOT_COMMANDS:
            continue
        if block["language"] != "sh":
            sys.exit(f"{page}: mark this block as sh or text:\n{block['text']}")
        for command in filter(None, block["text"].replace("\\\n", "").splitlines()):
            program = " ".join(command.split()[:2])
            yield command, block["excuse"] or RUN_ELSEWHERE.get(program)


def run(command: str, folder: Path) -> None:
    """The input ends a game in the terminal, and no other command reads it."""
    result = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", command],
        cwd=folder,
        input="quit\n",
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
        check=False,
    )
    if result.returncode != 0:
        sys.exit(f"{result.stdout}{result.stderr}It exited with {result.returncode}.")


def serve(command: str, folder: Path) -> None:
    """Starts a server, fetches the page at the address that it prints, and stops it."""
    with subprocess.Popen(
        ["bash", "-c", f"exec {command}"], cwd=folder, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = server.stdout.readline().strip() if server.stdout else ""
            if not address.startswith("http://127.0.0.1:"):
                sys.exit("It printed no address.")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address, timeout=PATIENCE_S) as reply:
                if b"Plyground" not in reply.read():
                    sys.exit(f"{address} is not the page.")
        finally:
            server.terminate()


def follow(page: Path) -> None:
    """Runs a page's commands in order, in a folder that has only the examples."""
    ran = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree("examples", folder / "examples")
        for command, excuse in commands(page):
            if excuse:
                print(f"{page}: NOT RUN ({excuse}): {command}", flush=True)
                continue
            print(f"{page}: {command}", flush=True)
            (serve if command.startswith("referee serve") else run)(command, folder)
            ran += 1
    if ran == 0:
        sys.exit(f"{page} has no command that was run.")


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text())


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.+)$", prose(page).lower(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page}: {link} leads nowhere"


def main() -> None:
    pages = [*Path().glob("*.md"), *Path("docs").rglob("*.md")]
    if broken := [link for page in pages for link in broken_links(page)]:
        sys.exit("\n".join(broken))
    guides = [Path("README.md"), *sorted(Path("docs/guides").iterdir())]
    for page in [Path(name) for name in sys.argv[1:]] or guides:
        follow(page)


if __name__ == "__main__":
    main()
