import { useEffect, useRef } from 'react';
import { createPreference } from '../ui/preference.ts';
import { useBenchDesk } from './bench-desk.tsx';

export const soundIsOn = createPreference('sound', (stored) => stored === 'true');

/** In hertz. Good news rises and bad news falls, so that they can be told apart with one's back turned. */
const TUNES = {
  next: [660, 880],
  done: [660, 880, 1100],
  repeat: [440, 330],
  due: [550, 550],
  overdue: [550, 550, 550],
};
const NOTE_SECONDS = 0.18;

let audio: AudioContext | undefined;

export function chime(tune: keyof typeof TUNES): void {
  if (!soundIsOn.get()) return;
  audio ??= new AudioContext();
  for (const [index, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const oscillator = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + NOTE_SECONDS);
    oscillator.connect(volume).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(start + NOTE_SECONDS);
  }
}

/** Sounds when the operator is wanted at any bench, whichever screen is open. */
export function useBenchSound(): void {
  const { benches, refusal } = useBenchDesk();
  const heard = useRef(new Map<number, string>());

  useEffect(() => {
    for (const { id, label, instruction } of benches) {
      const said = `${label}\n${instruction.text}`;
      if ((heard.current.get(id) ?? said) !== said && instruction.tone !== 'wait') chime(instruction.tone);
      heard.current.set(id, said);
    }
    const timers = benches.flatMap(({ overdueAt }) =>
      overdueAt !== null && overdueAt > Date.now() ? setTimeout(() => chime('overdue'), overdueAt - Date.now()) : [],
    );
    return () => timers.forEach(clearTimeout);
  }, [benches]);

  useEffect(() => {
    if (refusal) chime('repeat');
  }, [refusal]);
}
