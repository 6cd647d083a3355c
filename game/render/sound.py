"""Generated sound. With no audio device it is silent, and that is no error."""

from collections.abc import Callable, Iterable
from functools import cache
from threading import Thread
from typing import Any

import numpy as np
import pygame

from game.engine.events import (
    Banner,
    Beam,
    Callout,
    Crash,
    Cue,
    Event,
    Explosion,
    Fireball,
    Impact,
    Shake,
    Skid,
)

# A numpy array of samples. Its stubs lose the type in arithmetic.
Wave = Any

RATE = 44100
VOICES = 6
# Each voice's share of full scale. All of them at their peaks together still fit.
LOUDNESS = (0.3, 0.22, 0.16, 0.12, 0.1, 0.1)


def _clock(seconds: float) -> Wave:
    return np.arange(int(seconds * RATE), dtype=np.float32) / RATE


def _tone(pitch: Wave) -> Wave:
    return np.sin(np.cumsum(pitch, dtype=float) * (2 * np.pi / RATE)).astype(np.float32)


def _hiss(t: Wave, low: float, high: float) -> Wave:
    """Noise between two pitches."""
    pitches = np.fft.rfftfreq(1 << (len(t) - 1).bit_length(), 1 / RATE).astype(np.float32) + 1
    phases = np.exp(2j * np.pi * np.random.default_rng(int(high)).random(len(pitches)).astype(np.float32))
    wave = np.fft.irfft(phases / (1 + (pitches / high) ** 2) / (1 + (low / pitches) ** 2))[: len(t)]
    scaled: Wave = wave / wave.std() / 3
    return scaled


def _macro(t: Wave) -> Wave:
    pitch = 92 + 380 * np.exp(-t * 14)
    hum = np.tanh(2.5 * (_tone(pitch) + 0.6 * _tone(pitch * 1.51) + 0.4 * _tone(pitch * 2.02)))
    return (hum + _hiss(t, 900, 3500) * 0.7) * np.exp(-t * 2.6)


def _burst(t: Wave, gap: float, pitch: float) -> Wave:
    since = np.where(t < 0.42, t % gap, t - 0.42 // gap * gap)
    return (_tone(pitch * (0.15 + np.exp(-since * 34))) + _hiss(t, 600, 3000) * 0.5) * np.exp(
        -since * 2 / gap
    )


def _blast(t: Wave, decay: float) -> Wave:
    rumble = _hiss(t, 25, 150) * 1.6 + _tone(36 + 70 * np.exp(-t * 7)) * 0.7
    return np.tanh(rumble * 1.5) * np.exp(-t * decay) + _hiss(t, 250, 1800) * np.exp(-t * decay * 3)


def _notes(t: Wave, pitches: tuple[float, ...], gap: float, decay: float) -> Wave:
    wave = np.zeros_like(t)
    for index, pitch in enumerate(pitches):
        since = np.maximum(t - index * gap, 0)
        voice = sum(np.sin(2 * np.pi * pitch * harmonic * since) / harmonic**1.7 for harmonic in (1, 2, 3, 4))
        wave += voice * np.minimum(since * 60, 1) * np.exp(-since * decay)
    return wave


# Each sound's seconds, loudness and waveform.
SOUNDS: dict[str, tuple[float, float, Callable[[Wave], Wave]]] = {
    "macro": (0.9, 0.8, _macro),
    "needle": (
        0.6,
        0.45,
        lambda t: _tone(1500 + 1500 * np.exp(-t * 16) + 50 * np.sin(t * 260)) * np.exp(-t * 6),
    ),
    "tractor": (
        1.2,
        0.7,
        lambda t: (
            (_tone(105 + t * 40) + _tone(216 + t * 80) * 0.6) * np.sin(t * 2.6) * (1.6 + np.sin(t * 44))
        ),
    ),
    "shears": (0.7, 0.55, lambda t: _tone(900 - t * 700) * _tone(310 + t * 200) * np.exp(-t * 4)),
    "bolts": (0.7, 0.6, lambda t: _burst(t, 0.084, 1500)),
    "point defense": (0.55, 0.45, lambda t: _burst(t, 0.035, 700)),
    "missile": (0.9, 0.7, lambda t: _hiss(t, 300, 1600) * (0.4 + t) + _tone(130 + t * t * 500) * 0.15),
    "torpedo": (1.2, 0.8, lambda t: _blast(t, 7) + _tone(70 + t * 60) * (0.5 + 0.2 * np.sin(t * 38))),
    "plume": (
        1.4,
        0.85,
        lambda t: np.tanh(_hiss(t, 40, 420) * 3) * np.sin(t * 2.2) + _hiss(t, 800, 2600) * 0.2,
    ),
    "sail": (1.8, 0.6, lambda t: _notes(t, (523, 784, 1047), 0.2, 2) + _hiss(t, 500, 2400) * t),
    "array": (
        1.1,
        0.4,
        lambda t: _tone(2100 + 500 * np.sin(t * 9)) * (1.2 + np.sin(t * 150)) * np.exp(-t * 2),
    ),
    "crash": (1.1, 0.88, lambda t: _blast(t, 5) + _notes(t, (173, 419, 631), 0.02, 5) * 0.3),
    "shake": (0.7, 0.7, lambda t: _hiss(t, 25, 160) * (1.3 + np.sin(t * 70)) * np.exp(-t * 4)),
    "skid": (1.5, 0.6, lambda t: (_hiss(t, 1400, 4200) + _tone(900 - t * 380) * 0.3) * np.sin(t * 2.1) ** 2),
    "impact": (0.6, 0.8, lambda t: _blast(t, 8) + _notes(t, (311, 587), 0, 14) * 0.2),
    "explosion": (2.2, 1, lambda t: _blast(t, 2)),
    "radio": (
        0.4,
        0.35,
        lambda t: _hiss(t, 1200, 3200) * np.exp(-t * 7) + _notes(t, (1320, 990), 0.09, 30) * 0.5,
    ),
    "turn": (0.8, 0.3, lambda t: _notes(t, (440, 660), 0.09, 7)),
    "victory": (3, 0.9, lambda t: _notes(t, (147, 220, 294, 370, 440, 587), 0.15, 1.3)),
}


@cache
def samples(name: str) -> Wave:
    """A sound as numbers from -1 to 1, eased at both ends so that it does not click."""
    seconds, loudness, waveform = SOUNDS[name]
    t = _clock(seconds)
    wave = waveform(t) * np.minimum(t / 0.004, 1) * np.minimum((seconds - t) / 0.12, 1)
    scaled: Wave = (wave * (loudness / np.abs(wave).max())).astype(np.float32)
    return scaled


def sound_of(cue: Cue | None) -> str | None:
    if isinstance(cue, Beam):
        return cue.style
    if isinstance(cue, Impact | Explosion | Crash | Shake | Skid):
        return cue.show
    if isinstance(cue, Fireball):
        return "explosion"
    if isinstance(cue, Banner):
        return "victory" if cue.final else "turn"
    return "radio" if isinstance(cue, Callout) and cue.tone == "radio" else None


class Speaker:
    def __init__(self) -> None:
        self.volume = 0.7
        self.muted = False
        self._deaf = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def play(self, events: Iterable[Event]) -> None:
        """Sound each kind of cue among `events` once, however many there are."""
        names = {name for event in events if (name := sound_of(event.cue))}
        if not names or self.muted or self.volume <= 0 or not self._ready():
            return
        for name in sorted(names, key=lambda name: (-SOUNDS[name][1], name)):
            idle = [voice for voice in range(VOICES) if not pygame.mixer.Channel(voice).get_busy()]
            # An explosion or a victory takes the loudest voice, whoever has it.
            for voice in [0] if SOUNDS[name][1] >= 0.9 else idle[:1]:
                channel = pygame.mixer.Channel(voice)
                channel.play(self._sound(name))
                channel.set_volume(LOUDNESS[voice] * min(self.volume, 1))

    def _ready(self) -> bool:
        if not self._deaf and not pygame.mixer.get_init():
            self._sounds.clear()
            try:
                pygame.mixer.init(RATE, -16, 2, 512, allowedchanges=0)
            except pygame.error:
                self._deaf = True
            else:
                # Made when first wanted, a volley's sounds would hold up its busiest frame.
                Thread(target=lambda: list(map(samples, SOUNDS))).start()
        return not self._deaf

    def _sound(self, name: str) -> pygame.mixer.Sound:
        if name not in self._sounds:
            wave = (samples(name) * 32767).astype(np.int16)
            self._sounds[name] = pygame.mixer.Sound(buffer=np.repeat(wave, 2).tobytes())
        return self._sounds[name]
