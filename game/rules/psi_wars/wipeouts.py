"""What a failed Piloting roll costs (psi.wipeout)."""

from game.engine.events import Callout, Impact
from game.engine.ship import ShipId
from game.rules.psi_wars.battle import PsiTable
from game.rules.psi_wars.damage import settle_injury


def wipe_out(table: PsiTable, id: ShipId, mishap: str, *, quietly: bool = False) -> None:
    battle = table.battle
    ship = battle.ships[id]
    # If this is its own turn, that turn's end does not count.
    shaken = battle.settings.shaken_turns + (id in (battle.acting or ()))
    table.change(id, advantage={}, shaken=shaken)
    if mishap == "close call":
        if not quietly:
            text = f"{ship.name} has a close call: no Stunt or attack until it recovers."
            table.tell("psi.wipeout", text, id, cue=Callout(ship=id, text="Close call", tone="bad"))
        return
    rolled = sum(table.dice("wipeout", id, max(ship.hp // battle.settings.wreck_divisor, 1)))
    table.change(id, stance="stopped", injury=ship.injury + rolled)
    table.update(flights=tuple(flight for flight in battle.flights if flight.ship != id))
    table.tell("psi.wipeout", "", id, cue=Callout(ship=id, text="Wipeout!", tone="bad"))
    table.tell(
        "psi.wipeout",
        f"{ship.name} wipes out: it is Static, and loses {rolled:,} HP.",
        id,
        type="damage",
        cue=Impact(ship=id, power=0.7),
        facts={"rolled": rolled, "injury": rolled},
        vague=f"{ship.name} wipes out, and is Static.",
    )
    settle_injury(table, ship, "wreck")
