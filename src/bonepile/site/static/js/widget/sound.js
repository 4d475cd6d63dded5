/** Small sounds, made on the spot so that there is nothing to download. */

import { animationTime, settings } from "../site/settings.js";
import { tileOf } from "./notation.js";

/** @typedef {[pitch: number, start: number, length: number, volume: number]} Note */

/** @type {Record<string, Note[]>} */
const SOUNDS = {
  tile: [
    [1500, 0, 0.035, 0.16],
    [420, 0, 0.07, 0.22],
  ],
  draw: [[300, 0, 0.07, 0.12]],
  pass: [
    [170, 0, 0.08, 0.3],
    [170, 0.13, 0.08, 0.3],
  ],
  turn: [
    [660, 0.1, 0.25, 0.06],
    [880, 0.2, 0.35, 0.06],
  ],
  end: [
    [523, 0.2, 0.4, 0.07],
    [659, 0.32, 0.4, 0.07],
    [784, 0.44, 0.6, 0.07],
  ],
};

/** Browsers allow no sound or buzz until the page has been touched. @type {AudioContext | null} */
let context = null;

for (const type of ["click", "keydown"]) {
  addEventListener(type, () => {
    // Opening the device can take a while, so it waits until the tap has been drawn.
    setTimeout(() => {
      if (!settings.sound) return;
      context ??= new AudioContext();
      if (context.state !== "running") context.resume().catch(() => {});
    }, 100);
  });
}

/**
 * @param {string} name
 * @param {number} [delay] In milliseconds.
 */
export function sound(name, delay = 0) {
  if (!settings.sound || !context) return;
  if (name === "turn") navigator.vibrate?.(40);
  if (context.state !== "running") return;
  for (const [frequency, start, length, volume] of SOUNDS[name] ?? []) {
    const at = context.currentTime + delay / 1000 + start;
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    const level = new GainNode(context);
    level.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(level).connect(context.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

/** @param {string} move A tile is heard as it lands. */
export function soundMove(move) {
  if (tileOf(move)) sound("tile", animationTime() * 0.6);
  else sound(move);
}
