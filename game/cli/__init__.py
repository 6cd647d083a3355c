"""The `coruscate` command. Each command imports only what it needs, so that the window opens sooner."""

import gc
import json
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from game.files.reading import BadFile

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Source = Annotated[
    str, typer.Argument(metavar="SCENARIO_OR_SAVE", help="A bundled scenario’s id, or a path.")
]
Seed = Annotated[int | None, typer.Option(min=-(2**63), max=2**63 - 1, help="Decides all the app’s dice.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.callback(invoke_without_command=True)
def title(context: typer.Context) -> None:
    """A tabletop for cinematic space battles. With no command, opens the title screen."""
    if context.invoked_subcommand is None:
        from game.ui.launch import open_title

        open_title()


@app.command()
def play(
    source: Source,
    tv: Annotated[bool, typer.Option("--tv", help="Open the TV too.")] = False,
    seed: Seed = None,
) -> None:
    """Go straight to the table."""
    from game.files.scenarios import locate
    from game.ui.launch import open_table

    open_table(locate(source), seed, tv=tv)


@app.command("list")
def list_scenarios(as_json: AsJson = False) -> None:
    """List the bundled scenarios."""
    from game.files.scenarios import bundled_scenarios

    rows = [
        {
            "id": id,
            "name": battle.name,
            "rules": battle.rules,
            "map": battle.grid.kind,
            "ships": len(battle.ships),
        }
        for id, _, battle in bundled_scenarios()
    ]
    lines = ("{id:<20}{rules:<21}{map:<5}{ships:>4} ships  {name}".format(**row) for row in rows)
    print(json.dumps(rows, indent=2) if as_json else "\n".join(lines))


@app.command()
def check(file: Annotated[str, typer.Argument(metavar="FILE")]) -> None:
    """Validate a scenario, design, universe or save."""
    from game.files.checking import check_file
    from game.files.scenarios import locate

    print(f"{file} is sound: {check_file(locate(file))}.")


@app.command()
def run(
    source: Source,
    seed: Seed = None,
    turns: Annotated[int | None, typer.Option(min=0, help="Stop after this many turns.")] = None,
    save: Annotated[Path | None, typer.Option(help="Save the battle to this file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play every seat, and print the log."""
    from game.cli.running import run_battle
    from game.files.scenarios import locate

    run_battle(locate(source), seed, turns, save, as_json=as_json)


@app.command()
def shot(
    source: Source,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PNG file to write.")],
    view: Annotated[
        Literal["gm", "tv"], typer.Option(help="The GM’s window, or what the players may see.")
    ] = "gm",
    size: Annotated[str, typer.Option(metavar="WIDTHxHEIGHT")] = "1920x1080",
    seed: Seed = None,
    turns: Annotated[int, typer.Option(min=0, help="Let bots play this many turns first.")] = 0,
) -> None:
    """Write the window’s picture, with no display needed."""
    width, _, height = size.lower().replace("×", "x").replace(" ", "").partition("x")
    if not (
        width.isdecimal() and height.isdecimal() and 640 <= int(width) <= 7680 and 360 <= int(height) <= 4320
    ):
        raise typer.BadParameter("write it like 1920x1080, from 640x360 to 7680x4320.", param_hint="--size")
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    from game.cli.running import played
    from game.files.scenarios import locate
    from game.ui.launch import write_picture

    write_picture(
        played(locate(source), seed, turns), output, (int(width), int(height)), players=view == "tv"
    )


@app.command()
def simulate(
    source: Source,
    battles: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 1000,
    seed: Seed = 0,
    cores: Annotated[int | None, typer.Option(min=1, max=256, help="All of them, unless given.")] = None,
    even: Annotated[
        str | None,
        typer.Option(
            metavar="SHIP_OR_SQUADRON", help="Find how many of it make the fight easy, even or deadly."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play the battle many times, and say how it goes."""
    from game.cli.simulating import simulate_battle
    from game.files.scenarios import locate

    simulate_battle(locate(source), battles, seed or 0, cores, even, as_json=as_json)


@app.command("import")
def import_sheet(file: Annotated[Path, typer.Argument(metavar="FILE")], as_json: AsJson = False) -> None:
    """Read a GURPS Character Sheet file as a crew member."""
    from game.cli.importing import import_character

    import_character(file, as_json=as_json)


@app.command()
def report(
    save: Annotated[Path, typer.Argument(metavar="SAVE")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The HTML file to write.")],
    gm: Annotated[bool, typer.Option("--gm", help="The GM’s edition, with every secret.")] = False,
) -> None:
    """Write a battle’s story as one web page."""
    from game.cli.reporting import write_report

    write_report(save, output, gm=gm)


def tune_python() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Nothing here multiplies big matrices or has a plugin, and looking for either slows the launch.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Battles hold no cycles, so the collector finds little, and its usual pace costs a tenth of the time.
    gc.set_threshold(10_000, 5, 20)


def main() -> None:
    tune_python()
    for stream in (sys.stdout, sys.stderr):
        # Files and pipes get UTF-8 by default. A console that cannot show a name is no reason to stop.
        if hasattr(stream, "reconfigure"):
            chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")
    try:
        app(prog_name="coruscate")
    except BadFile as error:
        sys.exit(str(error))
