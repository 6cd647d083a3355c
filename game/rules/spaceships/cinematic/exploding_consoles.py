"""cine.exploding-consoles"""

from game.engine.events import Callout
from game.rules.spaceships.attach import Attachment, Wound
from game.rules.spaceships.battle import SsTable
from game.rules.spaceships.cinematic.feats import note, noted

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
        if table.dice("console", ship.id, 1) != (6,):
            return
        person = table.pick("operator", ship.id, crew)
        burns = sum(table.dice("burns", ship.id, 3)) - 2
        total = noted(ship, f"burns {person.name}", 0) + burns
        note(table, ship.id, f"burns {person.name}", total)
        mark = f"{person.name} burned, −"
        table.change(
            ship.id, markers=(*(m for m in ship.markers if not m.startswith(mark)), f"{mark}{total} HP")
        )
        cue = Callout(ship=ship.id, text="A console explodes!", tone="bad")
        table.tell(
            _ID,
            f"A console explodes on {ship.name}: {person.name} takes {burns} burning.",
            ship.id,
            cue=cue,
            facts={"burns": burns},
        )
        if total >= _AVERAGE_HP and person.named and ship.duties.get(person.name):
            choices, question = (
                {"on": "Stays at the post", "out": "Is out"},
                f"{person.name} has taken {total} HP.",
            )
            if (
                table.ruling(_ID, ship.id, question, choices, "on" if person.major else "out", person.name)
                == "out"
            ):
                table.change(ship.id, duties={**ship.duties, person.name: ()})


RULE = ExplodingConsoles()
