"""Beams against layered screens (socs.layered-screens, socs.macro-beam, socs.needle-beam, socs.burnout)."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.events import Callout
from game.engine.ship import ShipId
from game.engine.steps import step
from game.rules.socs.battle import Hit, SocsBattle, SocsTable
from game.rules.socs.ship import Screen, SocsShip


class Absorbed(NamedTuple):
    screen: Screen
    # What passes of each hit, as a rung.
    through: list[int]


def absorb(battle: SocsBattle, screen: Screen, hits: Sequence[Hit]) -> Absorbed:
    """All of a turn's hits against one live screen."""
    universe = battle.universe
    gains: list[int] = []
    through: list[int] = []
    for hit in hits:
        if hit.beam == "needle":
            rung = universe.needle_result(hit.rung, screen.strength, screen.level)
            through.append(min(rung, hit.rung) if battle.settings.cap_needles else rung)
        else:
            result = universe.macro_result(hit.rung, screen.strength)
            through.append(result.through)
            gains += [] if result.gain is None else [result.gain]
    level = min(screen.level + sum(gains), universe.black)
    if level == universe.black:
        through = [universe.raised(hit.rung, -1) for hit in hits]
    return Absorbed(screen.but(level=level, heated=screen.heated or bool(gains)), through)


def live_screens(battle: SocsBattle, ship: SocsShip) -> list[int]:
    return [
        i for i, s in enumerate(ship.screens) if s.level < battle.universe.black and ship.powers_screen(i)
    ]


class Forecast(NamedTuple):
    # The rung that reaches the hull, and the levels that the screens gain.
    through: int
    heat: int


def forecast(battle: SocsBattle, ship: SocsShip, rung: int, beam: str) -> Forecast:
    """What one hit would do by itself. A screen whose strength is withheld is taken to be the weakest."""
    heat = 0
    for index in live_screens(battle, ship):
        screen = ship.screens[index]
        screen = screen if screen.strength else screen.but(strength=battle.universe.defenses[0].name)
        after, (rung,) = absorb(battle, screen, [Hit(ship.id, "", "", rung, beam)])
        heat += after.level - screen.level
        if not rung:
            break
    return Forecast(rung, heat)


def pass_screens(table: SocsTable, id: ShipId, hits: list[Hit]) -> list[Hit]:
    """Take a turn's hits inward, screen by screen, and give back those that reach the hull."""
    ship = table.battle.ships[id]
    screens = list(ship.screens)
    for index in live_screens(table.battle, ship):
        if not hits:
            break
        screens[index], through = absorb(table.battle, screens[index], hits)
        _tell(table, ship, index, screens[index], hits, through)
        hits = [hit._replace(rung=rung) for hit, rung in zip(hits, through, strict=True) if rung]
    if screens:
        table.change(id, screens=tuple(screens))
    return hits


def _tell(
    table: SocsTable, ship: SocsShip, index: int, after: Screen, hits: Sequence[Hit], through: Sequence[int]
) -> None:
    universe, before = table.battle.universe, ship.screens[index]
    screen = f"{ship.name}’s {ship.screen_name(index).lower()}"
    burnout = after.level == universe.black
    for hit, rung in zip(hits, through, strict=True):
        firepower, passed = universe.firepower[hit.rung].name, universe.firepower[rung].name
        beam = f"a {firepower} {'needle' if hit.beam == 'needle' else 'beam'}" if hit.rung else "a graze"
        table.tell(
            "socs.burnout" if burnout else f"socs.{hit.beam}-beam",
            f"{screen} lets {beam} through as {passed}." if rung else f"{screen} stops {beam}.",
            ship.id,
            type="screen",
            facts={
                "beam": hit.beam,
                "firepower": firepower,
                "defense": before.strength,
                "through": passed,
                "level": before.level,
                "burnout": burnout,
            },
        )
    if after.level != before.level:
        table.stir(ship.id)
        if burnout:
            cue = Callout(ship=ship.id, text="Screen down", tone="bad")
            table.tell(
                "socs.layered-screens",
                f"{screen} flares and goes {universe.levels[-1].name}!",
                ship.id,
                cue=cue,
            )
        else:
            table.tell(
                "socs.coruscation", f"{screen} climbs to {universe.levels[after.level].name}.", ship.id
            )


@step
def radiate(table: SocsTable) -> None:
    """A screen that nothing has heated this turn sheds a level (socs.coruscation)."""
    universe = table.battle.universe
    cooled = []
    for ship in table.battle.ships.values():
        if ship.on_map and any(screen.heated or 0 < screen.level < universe.black for screen in ship.screens):
            screens = []
            for index, screen in enumerate(ship.screens):
                cools = not screen.heated and 0 < screen.level < universe.black
                screens.append(screen.but(level=screen.level - cools, heated=False))
                if cools:
                    color = universe.levels[screen.level - 1].name if screen.level > 1 else "clear"
                    text = f"{ship.name}’s {ship.screen_name(index).lower()} cools to {color}."
                    table.tell("socs.coruscation", text, ship.id)
                    table.stir(ship.id)
            cooled.append(ship.but(screens=tuple(screens)))
    if cooled:
        table.put(*cooled)
