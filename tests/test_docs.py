"""The manual, held to the product."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import app
from game.ui.table.keys import BINDINGS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_recipe_adds_a_house_rule(tmp_path):
    for folder in ("game", "assets", "maps"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    page = text_of("house-rules.md")
    for kind, name, body in re.findall(r"```(python|diff|toml)\n# (\S+)\n(.*?)```", page, re.DOTALL):
        if kind == "diff":
            lines = body.splitlines(keepends=True)
            old = "".join(line[1:] for line in lines if line[0] != "+")
            body = (tmp_path / name).read_text("utf-8").replace(old, "".join(line[1:] for line in lines), 1)
        (tmp_path / name).write_text(body, "utf-8")

    _, *arguments = shlex.split(re.search(r"```sh\n(.*)\n", page)[1])
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-m", "game", *arguments],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        check=True,
    )
    attacks = [event for event in map(json.loads, run.stdout.splitlines()) if event["type"] == "roll"]
    attacks = [event for event in attacks if event["rule"] in ("ss.beam-attack", "ss.ballistic-attack")]
    bonus = {"label": "Last stand", "value": 2}
    assert {(one["ship"], bonus in one["modifiers"]) for one in attacks} == {
        ("Holdout", True),
        ("Raider", False),
    }


def test_the_key_sheet_has_every_key_of_the_table():
    sheet = text_of("keys.md")
    assert [one.shown for one in BINDINGS if f"| {one.shown} | {one.does} |" not in sheet] == []


def test_every_command_is_in_the_manual():
    names = [command.name or command.callback.__name__ for command in app.registered_commands]
    assert [name for name in names if f"`coruscate {name} " not in text_of("commands.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    def anchors(path):
        headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
        return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = []
    for link in re.findall(r"]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []
