"""What becomes of a ship, and of its people, when it is lost (battle.fate)."""

from typing import Any, Literal

from game.engine.events import Callout, Explosion
from game.engine.ship import Crew, Ship, ShipId
from game.engine.table import Table
from game.rules.common.terrain import leave_wreck

# Heavy damage might kill; great kills all but the heroes; stark kills everyone.
Violence = Literal["heavy", "great", "stark"]

_LAST_WORDS = (
    "I’ve lost her! I’ve lost—",
    "Fire in the cockpit!",
    "Can’t shake it… finish this for me!",
    "Controls are gone. Tell them I—",
    "She’s coming apart!",
    "Don’t turn back for me!",
)


def destroy(table: Table[Any], id: ShipId, rule: str, how: str, violence: Violence = "heavy") -> bool:
    """Destroy a ship, unless the GM would rather cripple it: then say False, and leave that to the caller."""
    ship: Ship = table.battle.ships[id]
    fate = "accept"
    if ship.majors:
        names = ", ".join(person.name for person in ship.majors)
        fate = table.ruling(
            "battle.fate",
            id,
            f"{ship.name} is about to be lost with {names} aboard.",
            {"escape": "The crew escapes", "cripple": "It is only crippled", "accept": "Lost with all hands"},
            "accept" if violence == "stark" else "escape",
        )
    if fate == "cripple":
        return False
    _last_call(table, ship)
    vaporized = violence != "heavy"
    table.tell(rule, f"{ship.name} {how}.", id, type="destroyed", cue=Explosion(ship=id, vaporized=vaporized))
    for person in ship.crew:
        if person.fate != "aboard":
            continue
        if person.major:
            _meets(table, ship, person, "escaped" if fate == "escape" else "dead", "battle.fate")
        elif vaporized or (ship.majors and fate == "accept"):
            _meets(table, ship, person, "dead", rule)
        else:
            risk_life(table, ship, person, rule, "escaped")
    table.change(id, condition="destroyed")
    table.stir(id)
    if not vaporized:
        leave_wreck(table, ship)
    return True


def risk_life(table: Table[Any], ship: Ship, person: Crew, rule: str, if_spared: str) -> None:
    """A minor character who might die does so on 1-3 on a die. The GM has the last word on a named one."""
    dies = table.dice(f"life of {person.name}", ship.id, 1)[0] <= table.battle.settings.minor_dies_on
    if person.named:
        question = f"Does {person.name} of {ship.name} survive?"
        suggestion = "dies" if dies else "lives"
        choices = {"lives": "Survives", "dies": "Dies"}
        dies = table.ruling(rule, ship.id, question, choices, suggestion, person.name) == "dies"
    _meets(table, ship, person, "dead" if dies else if_spared, rule)


def _meets(table: Table[Any], ship: Ship, person: Crew, fate: str, rule: str) -> None:
    table.change_crew(ship.id, person.name, fate=fate)
    if person.named and fate != "aboard":
        table.tell(rule, f"{person.name} {'is killed' if fate == 'dead' else 'escapes'}.", ship.id)


def _last_call(table: Table[Any], ship: Ship) -> None:
    battle, pilot = table.battle, ship.at_station("pilot")
    friendly = battle.party in battle.sides and battle.allied(ship.side, battle.party)
    if friendly and pilot in ship.crew and not pilot.major:
        words = table.pick("last words", ship.id, _LAST_WORDS)
        speaker = pilot.name if pilot.named else ship.name
        cue = Callout(ship=ship.id, text=words, tone="radio")
        table.tell(
            "socs.characters" if battle.rules == "socs" else "battle.fate",
            f"{speaker}: “{words}”",
            ship.id,
            type="radio",
            cue=cue,
        )
