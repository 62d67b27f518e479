/** @import { Collected, GameView, Gem, Player } from "/__name__/client.js" */

const SPARKLE_MS = 400;

export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
const scores = /** @type {HTMLElement} */ (document.getElementById("scores"));

/** @type {{ x: number, y: number, atMs: number }[]} */
let sparkles = [];
let worldWidth = canvas.width;

/** @param {string} text */
export function showNotice(text) {
  if (notice.textContent !== text) notice.textContent = text;
}

/** @param {GameView} view */
export function showScores({ players, instance }) {
  const items = [...players]
    .sort((a, b) => b.gems - a.gems)
    .map((runner) => {
      const item = document.createElement("li");
      item.textContent = `${runner.name} ${runner.gems}/${instance.goal}`; // A name is a stranger's text: never HTML.
      item.style.color = colour(runner);
      return item;
    });
  scores.replaceChildren(...items);
}

/** @param {Collected} place */
export function sparkle({ x, y }) {
  if (!document.hidden) sparkles.push({ x, y, atMs: performance.now() });
}

/** @param {PointerEvent} event */
export function toWorld({ offsetX, offsetY }) {
  const scale = worldWidth / canvas.clientWidth;
  return { x: offsetX * scale, y: offsetY * scale };
}

/** @param {GameView} view */
export function draw(view) {
  const { width, height } = view.instance;
  const nowMs = performance.now();
  const scale = (canvas.clientWidth * devicePixelRatio) / width;
  worldWidth = width;
  Object.assign(canvas, { width: width * scale, height: height * scale }); // This also clears it.
  pen.scale(scale, scale);

  for (const gem of view.entities.Gem) drawGem(gem, nowMs);
  for (const runner of view.players) drawRunner(runner, runner === view.me);
  sparkles = sparkles.filter(({ atMs }) => nowMs - atMs < SPARKLE_MS);
  for (const { x, y, atMs } of sparkles) {
    const age = (nowMs - atMs) / SPARKLE_MS;
    ring(x, y, 12 + 40 * age, `rgb(255 214 102 / ${1 - age})`);
  }
}

/**
 * @param {Gem} gem
 * @param {number} nowMs
 */
function drawGem({ x, y }, nowMs) {
  const top = y - 12 + 3 * Math.sin(nowMs / 300 + x);
  pen.fillStyle = "#f5b83d";
  pen.fill(new Path2D(`M${x - 12} ${top + 8} h24 l-12 16 z`));
  pen.fillStyle = "#ffe29a";
  pen.fill(new Path2D(`M${x - 12} ${top + 8} l6 -8 h12 l6 8 z`));
}

/**
 * @param {Player} runner
 * @param {boolean} isMe
 */
function drawRunner(runner, isMe) {
  const { x, y } = runner;
  pen.fillStyle = colour(runner);
  pen.beginPath();
  pen.arc(x, y, 16, 0, 2 * Math.PI);
  pen.fill();
  if (isMe) ring(x, y, 21, "white");
  pen.font = "600 14px system-ui, sans-serif";
  pen.textAlign = "center";
  const margin = pen.measureText(runner.name).width / 2 + 4;
  pen.fillText(runner.name, Math.max(margin, Math.min(worldWidth - margin, x)), y < 45 ? y + 40 : y - 30);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} style
 */
function ring(x, y, radius, style) {
  pen.strokeStyle = style;
  pen.lineWidth = 2.5;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** @param {Player} runner */
function colour({ hue }) {
  return `hsl(${hue} 85% 68%)`;
}
