import { useEffect, useRef, useState } from 'react';
import type { Outcome } from '../../domain/shot.js';
import { isWithdrawn } from '../../referee/report.js';
import { ifStorageWorks, storageKey } from '../../storage/pageStorage.js';
import type { Screen } from '../../table/screen.js';
import type { Joining } from '../../table/screenOf.js';
import { isDefeat } from '../../table/words.js';

type Sound = Outcome | 'turn' | 'victory' | 'defeat';

/** A note that slides between two pitches, with its start and length in seconds. */
type Note = readonly [
  wave: OscillatorType,
  from: number,
  to: number,
  start: number,
  length: number,
];

const NOTES: Readonly<Record<Sound, readonly Note[]>> = {
  miss: [['sine', 620, 180, 0, 0.18]],
  hit: [['sawtooth', 170, 45, 0, 0.28]],
  sunk: [
    ['sawtooth', 170, 45, 0, 0.25],
    ['square', 110, 30, 0.16, 0.55],
  ],
  // Late, since it usually follows a shot.
  turn: [
    ['triangle', 660, 660, 0.45, 0.1],
    ['triangle', 880, 880, 0.55, 0.16],
  ],
  victory: [392, 523, 659, 784].map((pitch, index) => [
    'triangle',
    pitch,
    pitch,
    index * 0.13,
    0.3,
  ]),
  defeat: [330, 294, 220].map((pitch, index) => ['triangle', pitch, pitch, index * 0.22, 0.45]),
};
const VOLUME = 0.16;
const KEY = storageKey('sound');

let audio: AudioContext | undefined;
let isOn = ifStorageWorks(() => localStorage.getItem(KEY)) !== 'off';

/** Whether the page makes sounds, and the switch for this visit and later ones. */
export function useSoundSwitch(): [isOn: boolean, turn: (isOn: boolean) => void] {
  const [shown, show] = useState(isOn);
  return [
    shown,
    (on) => {
      switchSound(on);
      show(on);
    },
  ];
}

function switchSound(on: boolean): void {
  isOn = on;
  ifStorageWorks(() => localStorage.setItem(KEY, on ? 'on' : 'off'));
  allowSound();
  play('hit');
}

/** A browser lets a page start its sound only during a press, so each press calls this. */
export function allowSound(): void {
  if (!isOn || typeof AudioContext === 'undefined') return;
  audio ??= new AudioContext();
  audio.resume().catch(() => undefined);
}

/** Sounds what each screen brings that the one before did not have. */
export function useSounds(screen: Screen | Joining): void {
  const last = useRef(screen);
  useEffect(() => {
    const before = last.current;
    last.current = screen;
    if (before.kind !== 'joining' && screen.kind !== 'joining')
      soundsBetween(before, screen).forEach(play);
  }, [screen]);
}

function soundsBetween(before: Screen, screen: Screen): Sound[] {
  const { kind, shots } = screen;
  const sounds = shots
    .slice(before.shots.length)
    .slice(-1)
    .map(({ outcome }): Sound => outcome);
  if (kind === 'aiming' && ['landing', 'waiting'].includes(before.kind)) sounds.push('turn');
  if (kind === 'result' && before.kind !== 'result' && !isWithdrawn(screen))
    sounds.push(isDefeat(screen) ? 'defeat' : 'victory');
  return sounds;
}

function play(sound: Sound): void {
  if (!isOn || !audio) return;
  for (const [type, from, to, delay, length] of NOTES[sound]) {
    const [start, end] = [audio.currentTime + delay, audio.currentTime + delay + length];
    const [note, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
    note.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}
