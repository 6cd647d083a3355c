"""Character sheets of our own making."""

import json


def skill(name, level, specialty="", **more):
    return {"name": name, "specialization": specialty, "points": 2, "calc": {"level": level}, **more}


def technique(name, bonus, based_on="Piloting", **more):
    calc = {"level": 14 + bonus, "rsl": f"{bonus:+}"}
    return {"name": name, "default": {"type": "skill", "name": based_on}, "calc": calc, **more}


def sheet(skills=(), traits=(), name="Ines Varga", dx=13, iq=11, **more):
    values = {"dx": dx, "iq": iq, "ht": 12, "per": 14, "basic_speed": 6.25}
    return {
        "version": 5,
        "id": "A0123456789abcdef",
        "profile": {"name": name, "title": "Flight leader"},
        "attributes": [{"attr_id": id, "calc": {"value": value}} for id, value in values.items()],
        "traits": [{"name": trait} if isinstance(trait, str) else trait for trait in traits],
        "skills": list(skills),
        **more,
    }


def saved(folder, data):
    path = folder / "pilot.gcs"
    content = json.dumps(data, indent="\t") if isinstance(data, dict) else data
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


ACE = sheet(
    [
        skill("Piloting", 17, "Glider"),
        skill("Piloting", 15, "Aerospace"),
        skill("Piloting", 14, "High-Performance Spacecraft"),
        skill("Gunner", 16, "Machine Gun"),
        skill("Gunner", 15, "Beams"),
        skill("Electronics Operation", 13, "Electronic Warfare"),
        skill("Spacer", 12),
        technique("Evasive Maneuvering", 2),
        technique("Reverse Cobra (Reversal Maneuver)", 3),
    ],
    ["Combat Reflexes", "Luck", "Fighter Ace"],
)
