"""Deriving a battery's figures from its hull and its tables (ss.batteries, ss.beams)."""

from typing import Literal

from game.physics.hulls import Section
from game.rules.spaceships.ship import Battery
from game.rules.spaceships.tables import Tables

# A major battery at SM +5 is on the 10 MJ row, and 1 GJ is four rows further.
_MAJOR_ROW_AT_SM_0, _GIGAJOULE_ROW = 2, 11
# Each tenth of the output is two rows.
_ROWS_FOR_RATE = {"ordinary": 0, "rapid": -2, "very rapid": -4}
LARGE_MISSILE = 32

Mount = Literal["fixed", "turret"]


def output_row(tables: Tables, sm: int, size: str, any_hull: bool = False) -> int:
    """Raises ValueError for a battery that the hull is too small for."""
    _, rows, smallest = tables.batteries[size]
    if sm < smallest and not any_hull:
        raise ValueError(f"a {size} battery needs a hull of SM +{smallest} or more")
    return _MAJOR_ROW_AT_SM_0 + sm + rows


def beam_battery(
    tables: Tables,
    name: str,
    sm: int,
    size: str,
    section: Section,
    mount: Mount,
    type: str,
    rate: str = "ordinary",
    *,
    improved: bool = False,
    any_hull: bool = False,
) -> Battery:
    beam = tables.beams[type]
    row = min(output_row(tables, sm, size, any_hull) + _ROWS_FOR_RATE.get(rate, 0), len(tables.outputs) - 1)
    output, weak = tables.outputs[row], tables.outputs[max(row - 2, 0)]
    return Battery(
        name=name,
        size=size,
        section=section,
        mount=mount,
        weapons=tables.batteries[size].weapons,
        kind="beam",
        type=type,
        rating=output.name,
        damage={"normal": output.normal, "heavy": output.heavy, "weak": weak.normal, "none": ""}[beam.dice],
        divisor=beam.divisor,
        accuracy=beam.accuracy,
        recoil=beam.recoil,
        rate=rate,
        improved=improved,
        mighty=row >= _GIGAJOULE_ROW,
        reach=output.group + beam.reach,
        labels=beam.labels,
    )


def ballistic_battery(
    tables: Tables,
    name: str,
    sm: int,
    tl: int,
    size: str,
    section: Section,
    mount: Mount,
    kind: Literal["gun", "missile"],
    type: str,
    shots: int,
    nuke: str = "",
    *,
    any_hull: bool = False,
) -> Battery:
    """`shots` is for each weapon."""
    row = output_row(tables, sm, size, any_hull)
    cm = max(getattr(output, "gun" if kind == "gun" else "launcher") for output in tables.outputs[: row + 1])
    if not cm:
        raise ValueError(
            f"a {size} battery on this hull is too small for a {'gun' if kind == 'gun' else 'launcher'}"
        )
    if kind == "gun":
        gun, step = tables.guns[type], (cm > 6) + (cm > 14)
        accuracy, recoil, reach = gun.accuracy[step], gun.recoil[step], int(gun.band)
    else:
        large = cm >= LARGE_MISSILE
        accuracy, recoil, reach = tl - 8 + large, 1, 4 + large
    weapons = tables.batteries[size].weapons
    return Battery(
        name=name,
        size=size,
        section=section,
        mount=mount,
        weapons=weapons,
        kind=kind,
        type=type,
        rating=f"{cm:g} cm {nuke}".strip(),
        damage=tables.nukes[nuke] if nuke else tables.warhead(cm),
        divisor=1 if nuke else 2,
        accuracy=accuracy,
        recoil=recoil,
        reach=reach,
        cm=cm,
        nuclear=bool(nuke),
        ammo=shots * weapons,
        load=shots * weapons,
    )
