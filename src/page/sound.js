// Short synthesised sounds, and a game's own files.

import { button } from "./dom.js";
import { recall, remember } from "./memory.js";
import { t } from "./words.js";

/** Each note: when it starts, its pitch at the start and the end, and its length. @type {Record<string, [OscillatorType, number[][]]>} */
const SOUNDS = {
  card: ["triangle", [[0, 900, 260, 0.05]]],
  aim: ["sine", [[0, 320, 760, 0.14]]],
  harm: ["sawtooth", [[0, 170, 55, 0.22]]],
  heal: [
    "sine",
    [
      [0, 520, 520, 0.1],
      [0.09, 780, 780, 0.2],
    ],
  ],
  gain: [
    "triangle",
    [
      [0, 1180, 1180, 0.06],
      [0.06, 1570, 1570, 0.16],
    ],
  ],
  lose: [
    "triangle",
    [
      [0, 330, 300, 0.1],
      [0.1, 250, 220, 0.18],
    ],
  ],
  say: ["sine", [[0, 660, 660, 0.09]]],
  asked: [
    "sine",
    [
      [0, 590, 590, 0.08],
      [0.1, 880, 880, 0.14],
    ],
  ],
  won: [
    "triangle",
    [
      [0, 523, 523, 0.14],
      [0.13, 659, 659, 0.14],
      [0.26, 784, 784, 0.14],
      [0.39, 1047, 1047, 0.4],
    ],
  ],
  over: [
    "triangle",
    [
      [0, 440, 440, 0.18],
      [0.18, 330, 330, 0.36],
    ],
  ],
};

/** @type {AudioContext | undefined} */
let context;
/** @type {HTMLAudioElement | undefined} */
let music;

const isMuted = () => recall("muted") === "true";
/** A browser refuses to play until the page has been clicked, which is no fault. */
const ignore = () => {};

/** @param {string} name One of the page's own. @param {string | null} [file] The game's, which comes first. */
export function play(name, file) {
  if (isMuted() || navigator.userActivation?.hasBeenActive === false) return;
  if (file) return void new Audio(file).play().catch(ignore);
  if (!SOUNDS[name]) return;
  context ??= new AudioContext();
  context.resume().catch(ignore);
  const [type, notes] = SOUNDS[name];
  for (const [delay, from, to, length] of notes) {
    const [start, tone, volume] = [
      context.currentTime + delay,
      new OscillatorNode(context, { type }),
      new GainNode(context),
    ];
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    volume.gain.setValueAtTime(0.09, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

function syncMusic() {
  if (isMuted()) music?.pause();
  else if (music?.paused) music.play().catch(ignore);
}

/** Loops a game's music, or with null stops it. @param {string | null} file */
export function setMusic(file) {
  if (file && music?.src.endsWith(file)) return;
  music?.pause();
  music = file ? Object.assign(new Audio(file), { loop: true, volume: 0.35 }) : undefined;
  syncMusic();
}

addEventListener("click", syncMusic);

export function muteButton() {
  const label = () => t(isMuted() ? "unmute" : "mute");
  const element = button(
    label(),
    () => {
      remember("muted", String(!isMuted()));
      element.textContent = label();
    },
    { class: "quiet mute" },
  );
  return element;
}
