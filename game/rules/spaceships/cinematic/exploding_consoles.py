"""cine.exploding-consoles"""

from game.engine.events import Callout
from game.rules.spaceships.attach import Attachment, Wound
from game.rules.spaceships.battle import SsTable
from game.rules.spaceships.cinematic.feats import note, noted, tell_aloud

_ID = "cine.exploding-consoles"
# House ruling: one who has taken an average person's HP leaves his post, until the GM says otherwise.
_AVERAGE_HP = 10


class ExplodingConsoles(Attachment):
    def after_hit(self, table: SsTable, wound: Wound) -> None:
        strike = wound.strike
        ship = table.battle.ships[strike.target]
        bridge = any(s.kind == "control room" and s.section == strike.section for s in ship.systems)
        crew = [person for person in ship.crew if person.fate == "aboard"]
        if not (wound.injury and bridge and crew and "surge" in strike.payload.labels):
            return
        key = f"{strike.attacker} {strike.key}"
        if table.dice(f"console {key}", ship.id, 1) != (6,):
            return
        person = table.pick(f"operator {key}", ship.id, crew)
        burns = sum(table.dice(f"burns {key}", ship.id, 3)) - 2
        total = noted(ship, f"burns {person.name}", 0) + burns
        note(table, ship.id, f"burns {person.name}", total)
        mark = f"{person.name} burned, −"
        table.change(
            ship.id, markers=(*(m for m in ship.markers if not m.startswith(mark)), f"{mark}{total} HP")
        )
        cue = Callout(ship=ship.id, text="A console explodes!", tone="bad")
        text = f"A console explodes on {ship.name}: {person.name} takes {burns} burning."
        tell_aloud(table, _ID, text, ship.id, cue, burns=burns)
        if total >= _AVERAGE_HP and person.named and ship.duties.get(person.name):
            choices = {"on": "Stays at the post", "out": "Is out"}
            question, usual = f"{person.name} has taken {total} HP.", "on" if person.major else "out"
            if table.ruling(_ID, ship.id, question, choices, usual, question) == "out":
                table.change(ship.id, duties={**ship.duties, person.name: ()})
                table.tell(_ID, f"{person.name} is out of the fight.", ship.id)


RULE = ExplodingConsoles()
