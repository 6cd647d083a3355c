"""Battles that bots play with no window."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from typing import Any

from game.bots.simulation.playing import bot_turns, with_fresh_dice
from game.engine.battle import Battle
from game.engine.events import Beat, Event
from game.engine.history import Entry, History, Link
from game.files.reading import BadFile
from game.files.saves import SaveFile, history_of, is_save, unused_path
from game.files.scenarios import read_scenario


def run_battle(
    source: Path, seed: int | None, turns: int | None, save: Path | None, *, as_json: bool
) -> None:
    with ExitStack() as open_files:
        history = _history(source, seed)
        if save:
            history = History(open_files.enter_context(closing(_save_as(history, source, save))))
        battle = history.battle
        events = [event for event in history.events() if event.type == "end"][:1] if battle.verdict else []
        _print(events, battle, as_json)
        for turn in _turns(source, battle, seed, turns):
            if save:
                _record(history, *turn)
            _print(*turn, as_json)


def played(source: Path, seed: int | None, turns: int) -> History:
    """A battle's history after bots have played some turns, in memory only."""
    history = _history(source, seed)
    for turn in _turns(source, history.battle, seed, turns):
        _record(history, *turn)
    return history


def as_json_fields(event: Event, battle: Battle) -> dict[str, Any]:
    fields: dict[str, Any] = {"turn": event.turn, "type": event.type, "rule": event.rule, "text": event.text}
    if event.ship:
        fields["ship"] = battle.ships[event.ship].name
    if event.rolled:
        _, check, roll = event.rolled
        modifiers = [{"label": modifier.label, "value": modifier.value} for modifier in check.modifiers]
        fields |= {"base": check.base, "modifiers": modifiers, **roll._asdict(), "outcome": roll.outcome}
    return {**fields, **(event.facts or {})}


def _history(source: Path, seed: int | None) -> History:
    if is_save(source):
        return history_of(source)
    battle = read_scenario(source).battle
    return History(SaveFile.create(None), battle if seed is None else battle.but(seed=seed))


def _turns(source: Path, battle: Battle, seed: int | None, turns: int | None) -> Iterator[Beat]:
    if seed is not None and seed != battle.seed and turns != 0:
        events, battle = with_fresh_dice(battle, seed)
        if events:
            yield Beat(events, battle)
    for after, beats, waiting in islice(
        bot_turns(battle), None if turns is None else min(turns, sys.maxsize)
    ):
        yield Beat(tuple(event for beat in beats for event in beat.events), after)
        if waiting.fault:
            raise BadFile(f"{source}: in turn {after.turn}: {waiting.fault}")


def _save_as(history: History, source: Path, save: Path) -> SaveFile:
    exists = os.path.exists(save)
    if exists and save.samefile(source) and is_save(source):
        return SaveFile.open(save)
    if exists and save.stat().st_size:
        try:
            SaveFile.open(save).close()
        except BadFile as error:
            raise BadFile(f"{error} It has not been overwritten: give --save another name.") from error
        kept = unused_path(save.with_stem(f"{save.stem} replaced"))
        try:
            save.rename(kept)
        except OSError as error:
            raise BadFile(f"{save}: it cannot be replaced: {error.strerror}.") from error
        print(f"The battle that was in {save} is now in {kept}.", file=sys.stderr)
    assert isinstance(history.store, SaveFile)
    history.store.move_to(save)
    return history.store


def _record(history: History, events: Sequence[Event], battle: Battle) -> None:
    history.add(Entry(Link(history.cursor, history.cursor, battle.turn), (), tuple(events)), battle)
    if history.trouble:
        raise BadFile(f"The battle cannot be saved: {history.trouble}")


def _print(events: Sequence[Event], battle: Battle, as_json: bool) -> None:
    for event in events:
        if event.text and as_json:
            print(json.dumps(as_json_fields(event, battle)))
        elif event.text:
            print(event.text if event.type == "turn" else f"  {event.text}")
    # A closed pipe is then met here, where the command line handles it, and not as Python exits.
    sys.stdout.flush()
