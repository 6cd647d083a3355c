"""What the forms call each key, and a line of help on it. A key that is not here goes by its own name."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from game.engine.ship import DEFAULT_SKILLS, TECHNIQUES, skill_name
from game.rules.spaceships.switches import PRESETS, SWITCHES


class Wording(NamedTuple):
    label: str
    help: str = ""
    # What it comes to when it is left out, if the model does not say.
    unset: str | float = ""
    step: float = 0
    # Values to pick from, besides any that are typed.
    offers: Sequence[str] = ()


def wording(model: type[BaseModel], key: str) -> Wording:
    """The words for the key in this model, else in any."""
    names = [*(f"{one.__name__}.{key}" for one in model.__mro__), key]
    return next((_WORDS[n] for n in names if n in _WORDS), Wording(key.replace("_", " ").capitalize()))


def option_name(option: object) -> str:
    text = str(option)
    return _OPTIONS.get(text, text[:1].upper() + text[1:])


_OPTIONS = {
    "": "None",
    "gm": "GM",
    "ecm": "ECM",
    "ew": "EW",
    "line": "Ship of the line",
    "uv laser": "UV laser",
}
_OPTIONS |= {"2.5 mt": "2.5 Mt", "10 mt": "10 Mt"}
_TRAITS = ("Luck", "Combat Reflexes", "Ace", "3D Spatial Sense", "Sapient Computer")
_W = Wording
_WORDS: Mapping[str, Wording] = {
    # Scenarios.
    "about": _W("In one line", "Shown beside its name in a list."),
    "briefing": _W("Briefing", "For the players."),
    "notes": _W("GM’s notes", "For the GM alone."),
    "party": _W("The party", "The players’ side. The TV shows what it knows.", "The first side"),
    "universe": _W("Universe", "The firepower bands, screen levels and tables."),
    "MapEntry.kind": _W("Map", "Hexes, or free space."),
    "hexes": _W("Hexes", "Which way up they lie."),
    "color": _W("Color"),
    "badge": _W("Badge", "The shape that tells the side apart without its color.", "The next in turn"),
    "allies": _W("Allies", "Sides are hostile unless one names the other."),
    "seat": _W("Played by", "Left alone, the party is played by players and the rest by bots."),
    "dice": _W("Dice", "Whether the app rolls, or real dice are typed in."),
    "at": _W("At", "Axial coordinates on hexes; hex widths right and down in free space."),
    "picture": _W("Picture", "A PNG, JPEG or WebP file beside the scenario."),
    "picture_at": _W("Picture’s middle", "In hex widths to the right and down."),
    "picture_width": _W("Picture’s width", "In hex widths."),
    "picture_turn": _W("Picture’s turn", "Degrees clockwise.", step=15),
    "picture_dim": _W("Picture’s dimming", "From 0, as it is, to 1, black.", step=0.1),
    "spots": _W("Spots", "The field is a disc around each."),
    "FieldEntry.kind": _W("Kind", "Asteroids and debris are hazards, a nebula is cover, and rock is solid."),
    "FieldEntry.size": _W("Fragments’ SM", "It decides whom the field covers."),
    "radius": _W("Radius", "In hexes."),
    "drift": _W("Drift", "How far it moves at the end of each turn."),
    "GoalEntry.kind": _W("Must", "What the side has to do to win."),
    "GoalEntry.ships": _W("Ships", "Ships or squadrons, all of which count. With none, any of the side’s."),
    "GoalEntry.text": _W("Wording", "What the players read. Left empty, it is made from the rest."),
    "turns": _W("Turns", "How long to last."),
    # Ships.
    "design": _W("Design", "A stock design, or a file beside the scenario."),
    "count": _W("How many"),
    "facing": _W("Facing", "Degrees clockwise from the right.", "Toward its foes", 30),
    "class": _W("Class"),
    "hull": _W("Hull", "Its silhouette.", "By class"),
    "length": _W("Length", "As drawn, in hex widths.", "By class", 0.1),
    "nose": _W("Nose", "Which way the picture points, in degrees clockwise from the right.", step=15),
    "station": _W("Station", "A station is solid: it blocks fire and flight."),
    "disabled": _W("Disabled", "Starts it as a hulk, out of the fight."),
    "hidden": _W("Hidden", "Unseen until it acts against a ship or the GM reveals it."),
    "withheld": _W("Figures withheld", "Other sides see it, but not its figures."),
    "arrives": _W("Arrives in turn", "A reinforcement is off the map until then."),
    "temper": _W("Temper", "How a bot plays it."),
    "markers": _W("Markers", "Short texts that go with the ship."),
    "mount": _W("Mount", "A fixed weapon cannot bear on every foe."),
    "accuracy": _W("Accuracy", "Added to the roll to hit."),
    "damage": _W("Damage", "Dice, adds, multiplier and armor divisor, like 6dx5(5)."),
    "handling": _W("Handling", "Added to Piloting."),
    "sr": _W("Stability", "Stability Rating."),
    "hp": _W("Hit points"),
    "ht": _W("HT", "Rolled to hold together."),
    # Crew.
    **{skill: _W(skill_name(skill), unset=level) for skill, level in DEFAULT_SKILLS.items()},
    "basic_speed": _W("Basic Speed", unset=5, step=0.25),
    "stations": _W("Stations", "With none ticked, the first that is empty."),
    "traits": _W("Traits", "Any text. Those that are offered have an effect.", offers=_TRAITS),
    "techniques": _W("Techniques", "Added to Piloting in a Closing contest.", offers=tuple(TECHNIQUES)),
    "TechniqueEntry.name": _W("Called", "What the log calls it."),
    "major": _W("Major character", "Left alone, named crew are major in the party and minor elsewhere."),
    # Damage.
    "screen_levels": _W("Screen levels", "The level at which each screen starts, outermost first."),
    "knocked_out": _W("Knocked out", "Out of action, but not past repair."),
    "destroyed": _W("Destroyed", "Past repair."),
    "wounds": _W("Injury by location", unset="None"),
    **{f"{model}.ammo": _W("Rounds left", unset="Full") for model in ("PsiEntry", "SsEntry")},
    "weapons_lost": _W("Weapons lost from each battery", unset="None"),
    "tanks": _W("Fuel in each tank", "In mps.", "As the rest"),
    "doomed": _W("Doomed", "It blows up after so many ends of its turn. 0 is safe."),
    "squadron": _W("Squadron", "Ships that share this name are one squadron."),
    # SOCS.
    "SocsEntry.size": _W("Size", "The modifier to hit it."),
    "SocsEntry.move": _W("Move", "Hexes a turn."),
    "mr": _W("Maneuver Rating", "Added to Piloting."),
    "screens": _W("Screens", "Defense Factors or their names, outermost and weakest first."),
    "projectors": _W("Tractor projectors", "How many locks it can hold."),
    "locations": _W("Other hit locations", "Beyond its weapons, generators, engines and bridge."),
    "firepower": _W("Firepower", "A number, or the name of a level."),
    "beam": _W("Beam"),
    "gets_position": _W("Gets Position", "Whether Position AB adds to its shots."),
    "tractor_locks": _W("Tractor locks", "Whether an attack needs a tractor lock."),
    "short_range_only": _W("Short range only", "Whether long-range weapons count as short."),
    # Psi-Wars.
    "dr": _W("DR", "Armor."),
    "screen": _W("Screen DR", "The force screen’s DR.", step=50),
    "heavy_screen": _W("Heavy screen", "Whether the screen ignores armor divisors."),
    "PsiEntry.move": _W("Move", "Top speed, which is only compared with others’."),
    "ecm": _W("ECM", "The penalty to missiles. With 0 it cannot jam."),
    "ace": _W("Ace", "Makes an ace of everyone aboard."),
    "lucky_break": _W("Lucky break", "One that it starts with."),
    "LuckyBreakEntry.bonus": _W("Bonus", "Added to the Stunt."),
    "least": _W("Mildest penalty", "The mildest Stunt for which it can be used."),
    "roll": _W("Roll first", "The target of a roll that must succeed first, or 0 for none."),
    "rof": _W("Rate of fire", "Shots in an attack."),
    "recoil": _W("Recoil", "The margin that each further hit takes."),
    "ammo": _W("Ammunition", "Left alone: 6 missiles, 2 torpedoes, no limit for a blaster.", "By kind"),
    # Spaceships.
    "sm": _W("Size Modifier"),
    "tl": _W("Tech level"),
    "SsEntry.hp": _W("dHP", "In tenths of the usual scale."),
    "SsEntry.handling": _W("Handling", "At full thrust. It falls as engines are lost."),
    "streamlined": _W("Streamlined", "Thinner armor, and −1 to be hit from the front or the rear."),
    "cloaked": _W("Cloaked", "−10 to be hit, or −4 once it has fired."),
    "landable": _W("Can be landed on", "Whether a small craft can find room on its hull."),
    "SsEntry.tons": _W("Tons", "The room that it takes in a hangar."),
    "launch_rate": _W("Launch rate", "Tons a minute, for each hangar."),
    "injury": _W("Injury", "The hit points that it has lost."),
    "fuel": _W("Fuel", "The mps left in its tanks.", "Full tanks"),
    "cargo": _W("Cargo", "The tons in its holds.", "Full holds"),
    "aboard": _W("Aboard", "The ship of its side in whose hangar it waits."),
    "formation": _W("Formation", "Ships that share this name take their turn together.", "Its squadron"),
    "maneuver": _W("First maneuver", "Basic combat only."),
    "SsEntry.bonus": _W("Acceleration Bonus", "Basic combat: until its first turn."),
    "fast_pass": _W("Fast pass", "Basic combat: the mps at which it crosses on the first turn."),
    "vector": _W("Vector", "Tactical combat: from the ship to its counter."),
    "volatile": _W("Volatile", "A hit on it may blow the ship up."),
    "hardened": _W("Hardened", "Lowers an armor divisor one step."),
    "ddr": _W("dDR", "In tenths of the usual scale.", "By size"),
    "heavy": _W("Heavy", "Twice the dDR."),
    "adjustable": _W("Adjustable", "Can be doubled on one section."),
    "thrust": _W("Thrust", "In G. Engines add up.", step=0.5),
    "reactionless": _W("Reactionless", "Needs no fuel."),
    "delta_v": _W("Delta-V", "In miles per second. Tanks add up."),
    "SystemEntry.tons": _W("Tons", "What it holds.", "By size"),
    "SystemEntry.size": _W("Size", "Spinal and major have one weapon, medium 3, secondary 10, tertiary 30."),
    "SystemEntry.accuracy": _W("sAcc", unset="By weapon"),
    "rate": _W("Rate", "Rapid fire has more shots, and weaker."),
    "improved": _W("Improved", "Doubles a beam’s shots."),
    "shots": _W("Shots", "Rounds for each gun or launcher."),
    "nuke": _W("Nuclear warhead"),
    "divisor": _W("Armor divisor", "0 ignores armor.", "By weapon"),
    # Options.
    **{k: _W(f"Hazard if {k}", "The hazard roll’s modifier.") for k in ("sparse", "dense", "packed")},
    "solid_hulls": _W("Solid hulls", "Whether ships whose paths meet collide."),
    "wreck_turns": _W("Wreck turns", "How long a wreck is a hazard."),
    "minor_dies_on": _W("Minor dies on", "A minor character at risk dies on this or less, on one die."),
    "quiet_turns": _W("Quiet turns", "With no GM, a draw comes after so many in which nothing happens."),
    "last_turn": _W("Last turn", "With no GM, the battle is drawn at this turn."),
    "cover": _W("Cover", "Whether fire into or through a field is at a penalty."),
    "hugging": _W("Hugging", "Whether a small ship may hide against a huge foe’s hull."),
    "plot_armor": _W("Plot armor", "Whether minor gunners are held back from harming major characters."),
    "tail_gap": _W("Tail gap", "How many hexes astern of its quarry a chaser sits."),
    "cap_needles": _W("Cap needles", "Keeps a needle from leaving a screen stronger than it came."),
    "furball_over": _W("Furball over", "More active craft than this can make a furball."),
    "aimed_location": _W("Aimed shot", "The modifier that replaces size in an aimed shot."),
    "unjam": _W("Unjam", "The modifier to clear a jam."),
    "critical_misses": _W("Critical misses", "Sixteen results, for totals of 3 to 18."),
    "band_depth": _W("Band depth", "Hexes to a range band."),
    "screen_block": _W("Screen block", "Whether a screen operator may block."),
    "advantage_band": _W("Advantage band", "The farthest band at which advantage holds. 0 is Close."),
    "shaken_turns": _W("Shaken turns", "How many whole turns a wipeout costs."),
    "screen_wear": _W("Screen wear", "The DR that a screen loses for each point that it stops."),
    "BasicSettings.turn_length": _W("Turn length", "Left alone, by scale and thrust.", "As suggested"),
    "hex_miles": _W("Miles to a hex"),
    "cinematic": _W("Cinematic options", "Presets and options, which add up.", offers=(*PRESETS, *SWITCHES)),
    "decisive_margin": _W("Decisive margin", "It wins the better results of a Closing contest."),
    "end_arcs": _W("End arcs", "The width of the front and rear arcs, in degrees.", step=10),
    "thrust_arc": _W("Thrust arc", "How far from its facing a ship can thrust, in degrees.", step=10),
    "withdraw_range": _W("Withdraw range", "How many hexes from every foe a ship must be to withdraw."),
}
