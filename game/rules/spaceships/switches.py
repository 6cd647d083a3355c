"""The cinematic options by name, and the presets. What each does is in `cinematic`."""

from collections.abc import Mapping
from difflib import get_close_matches

from game.engine.ruleset import Switch

_PILOTING, _CLICHES, _WEAPONS = "Piloting", "Clichés", "Improvised weapons"

SWITCHES = {
    switch.id: switch
    for switch in (
        Switch("reversal", "Reversal", _PILOTING, "Turn a closing foe’s own speed against him."),
        Switch("hugging", "Hugging the enemy", _PILOTING, "Hide against a much larger ship’s hull."),
        Switch("landing", "Landing on a spacecraft", _PILOTING, "Set down on a huge ship, invited or not."),
        Switch("sacrificial-dodge", "Sacrificial dodge", _PILOTING, "Fly into a shot meant for a wingman."),
        Switch("techniques", "Piloting techniques", _PILOTING, "Pilots have maneuvers that they excel at."),
        Switch("large-battles", "Large space battles", _PILOTING, "News of a greater battle breaks in."),
        Switch("transfers", "Fuel and ammunition", _PILOTING, "Refuel and rearm in a hangar or alongside."),
        Switch("2d-thinking", "2D thinking", _CLICHES, "+2 to Tactics with 3D Spatial Sense."),
        Switch("dodge-collision", "Collisions while dodging", _CLICHES, "A blundered dodge hits a neighbor."),
        Switch("airplane-dogfights", "Airplane-style dogfights", _CLICHES, "No drifting, and tails matter."),
        Switch("cockpit-multitasking", "Cockpit multitasking", _CLICHES, "Small craft pay −1 a task."),
        Switch("fireball", "Fireballs", _CLICHES, "Volatile ships blow at once, and catch pursuers."),
        Switch("exploding-consoles", "Exploding consoles", _CLICHES, "Surge hits burn the bridge crew."),
        Switch("kinetic-transfer", "Kinetic transfer", _CLICHES, "A hard hit on a screen shakes the ship."),
        Switch(
            "prismatic-screens", "Prismatic screens", _CLICHES, "Screens climb the spectrum and overload."
        ),
        Switch("relative-size", "Relative target size", _CLICHES, "Big guns cannot track small ships."),
        Switch("crash-landing", "Crash landings", _CLICHES, "Skid into a hangar rather than abort."),
        Switch("drive-weapon", "Reaction drives", _WEAPONS, "Turn a hot drive plume on a pursuer."),
        Switch("lightsail-weapon", "Lightsails", _WEAPONS, "Focus an idle sail into a heat ray."),
        Switch("stardrive-weapon", "Stardrives", _WEAPONS, "Jump alongside a foe, and doom you both."),
        Switch("sensor-weapon", "Sensor arrays", _WEAPONS, "Focus a large array into a laser."),
        Switch("improvised-missiles", "Improvised missiles", _WEAPONS, "Dump cargo in a fast foe’s path."),
    )
}
BASIC_ONLY = {
    "reversal": "A Reversal is a Closing strategy, which tactical combat does not have.",
    "techniques": "The techniques are for Closing contests, which tactical combat does not have.",
}
_SOBER = ("techniques", "transfers", "crash-landing", "drive-weapon", "lightsail-weapon", "sensor-weapon")
_NOT_OPERA = ("airplane-dogfights", "stardrive-weapon")
PRESETS: Mapping[str, tuple[str, ...]] = {
    "Realistic": (*_SOBER, "improvised-missiles"),
    "Space opera": tuple(id for id in SWITCHES if id not in _NOT_OPERA),
    "Everything": tuple(SWITCHES),
}


def chosen(written: object, unusable: Mapping[str, str]) -> tuple[str, ...]:
    """The ids for some presets and switches. A preset leaves out what is unusable; naming that is refused."""
    presets = {name.lower().replace(" ", "-"): ids for name, ids in PRESETS.items()} | {"none": ()}
    names = written.split(",") if isinstance(written, str) else written
    if not isinstance(names, list | tuple):
        raise ValueError('give a preset or a list of options, like ["hugging", "fireball"]')
    on: set[str] = set()
    for name in (
        "-".join(str(name).lower().replace("_", " ").split()).removeprefix("cine.") for name in names
    ):
        if name in unusable:
            raise ValueError(f"“{name}” is not usable here. {unusable[name]}".rstrip("."))
        if name not in presets and name not in SWITCHES:
            near = get_close_matches(name, [*presets, *SWITCHES], 1, 0)[0]
            raise ValueError(f"there is no cinematic option “{name}”. The nearest is “{near}”")
        on |= {*presets.get(name, (name,))}
    return tuple(id for id in SWITCHES if id in on and id not in unusable)
