// A hero's card, drawn on a canvas so that what is shown is what is saved.

import { emblem } from "../emblems.js";

const [WIDTH, HEIGHT, MARGIN] = [630, 880, 34];
const SERIF = '"Kaiti SC", KaiTi, "Noto Serif CJK SC", Georgia, serif';

/**
 * @typedef {object} Portrait
 * @property {string} id
 * @property {string} name
 * @property {string} color
 * @property {string | null} image
 * @property {string[]} words Its attributes that are choices.
 * @property {{name: string, number: number}[]} numbers
 * @property {{name: string, text: string}[]} skills
 */

/** @param {Portrait} hero */
async function pictureOf({ id, image }) {
  const picture = new Image();
  const art = new XMLSerializer()
    .serializeToString(emblem(id))
    .replace("<svg", '<svg width="400" height="400"');
  picture.src = image ?? URL.createObjectURL(new Blob([art], { type: "image/svg+xml" }));
  await picture.decode().catch(() => {});
  if (!image) URL.revokeObjectURL(picture.src);
  return picture;
}

/** Chinese breaks anywhere but before a mark, and other text at spaces. @param {CanvasRenderingContext2D} pen @param {string} text @param {number} width */
function wrapped(pen, text, width) {
  const lines = [""];
  for (const piece of text.match(/[\p{Script=Han}][，。；：、）】！？]*|[^\s\p{Script=Han}]+\s*|\s/gu) ??
    []) {
    if (pen.measureText(lines.at(-1) + piece.trimEnd()).width > width) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}

/** Draws the skills at the foot, as large as they fit. @param {CanvasRenderingContext2D} pen @param {Portrait} hero */
function drawSkills(pen, { skills, color }) {
  const [left, width] = [MARGIN + 20, WIDTH - 2 * MARGIN - 40];
  for (let size = 26; ; size--) {
    pen.font = `${size}px system-ui, sans-serif`;
    const blocks = skills.map(({ name, text }) => ({ name, lines: wrapped(pen, text, width) }));
    const height = blocks.reduce((sum, { lines }) => sum + (lines.length + 1.5) * size * 1.3, 20);
    if (height > HEIGHT * 0.52 && size > 10) continue;
    let y = HEIGHT - MARGIN - height;
    pen.fillStyle = "#fbf6e9f0";
    pen.fill(rounded(MARGIN, y, WIDTH - 2 * MARGIN, height, 14));
    for (const { name, lines } of blocks) {
      [pen.fillStyle, pen.font] = [color, `bold ${size * 1.15}px ${SERIF}`];
      pen.fillText(name, left, (y += size * 1.8), width);
      [pen.fillStyle, pen.font] = ["#20272b", `${size}px system-ui, sans-serif`];
      lines.forEach((line) => pen.fillText(line, left, (y += size * 1.3)));
    }
    return;
  }
}

/** @param {[number, number, number, number, number]} shape */
function rounded(...shape) {
  const path = new Path2D();
  path.roundRect(...shape);
  return path;
}

/** @param {CanvasRenderingContext2D} pen @param {Portrait} hero */
function drawHeading(pen, { name, words, numbers }) {
  [pen.fillStyle, pen.shadowColor, pen.shadowBlur, pen.font] = ["#fff6df", "#000", 10, `bold 64px ${SERIF}`];
  const isUpright = /^\p{Script=Han}{1,5}$/u.test(name);
  if (isUpright) [...name].forEach((letter, place) => pen.fillText(letter, MARGIN + 6, 104 + 70 * place));
  else pen.fillText(name, MARGIN + 6, 96, WIDTH - 2 * MARGIN - 12);
  [pen.textAlign, pen.font] = ["right", `bold 32px ${SERIF}`];
  const facts = [words.join(" · "), ...numbers.map(({ name, number }) => `${name} ${number}`)];
  facts.forEach((fact, place) => pen.fillText(fact, WIDTH - MARGIN - 6, (isUpright ? 78 : 146) + 42 * place));
}

/** @param {HTMLCanvasElement} canvas @param {Portrait} hero */
export async function drawHero(canvas, hero) {
  const picture = await pictureOf(hero);
  [canvas.width, canvas.height] = [WIDTH, HEIGHT];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.clip(rounded(0, 0, WIDTH, HEIGHT, 30));
  const shade = pen.createLinearGradient(0, 0, WIDTH / 2, HEIGHT);
  [hero.color, "#14191b"].forEach((color, place) => shade.addColorStop(place, color));
  pen.fillStyle = shade;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  const { naturalWidth: width, naturalHeight: height } = picture;
  const scale = Math.max(WIDTH / width, HEIGHT / height);
  if (width > 0 && hero.image)
    pen.drawImage(picture, (WIDTH - width * scale) / 2, 0, width * scale, height * scale);
  else if (width > 0) pen.drawImage(picture, 140, 150, 380, 380);
  [pen.strokeStyle, pen.lineWidth] = ["#f0c45c", 3];
  pen.stroke(rounded(14, 14, WIDTH - 28, HEIGHT - 28, 20));
  if (hero.skills.length > 0) drawSkills(pen, hero);
  drawHeading(pen, hero);
}
