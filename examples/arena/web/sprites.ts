// Each sprite is drawn around the pen's origin.

import type { Beamed, Bullet, Pickup, Rock, Player as Ship } from "/arena/client.js";
import { glow, neon, noise, outline, type Pen, TURN } from "./paint.ts";

export const PICKUPS = {
  REPAIR: { hue: 145, label: "Hull repaired", icon: new Path2D("M-3-9h6v6h6v6h-6v6h-6v-6h-6v-6h6z") },
  FUEL: { hue: 42, label: "Fuel tank full", icon: new Path2D("M3-11L-7 2h6l-2 9L7-2H1z") },
  SPREAD: { hue: 300, label: "Spread shot", icon: new Path2D("M0 9L-2-10h4zM-2 9L-11-4l4-3zM2 9L11-4l-4-3z") },
} satisfies Record<Pickup["kind"], unknown>;

const HUMAN_HULL = new Path2D("M31 0L8-8L-6-11L-19-23L-15-8L-21-5V5L-15 8L-19 23L-6 11L8 8z");
const BOT_HULL = new Path2D("M24 0L3-10L9-19L-11-19L-19-7L-14 0L-19 7L-11 19L9 19L3 10z");
const COCKPIT = new Path2D("M15 0L2-4L-5 0L2 4z");

export function drawShip(pen: Pen, ship: Ship, tick: number, struck: boolean): void {
  const { hue, bot } = ship.pilot;
  if (ship.away) pen.globalAlpha = 0.3;
  else glow(pen, 0, 0, 72, hue, bot ? 0.35 : 0.6);
  if (tick < ship.shieldEndsAt) drawShield(pen, tick);

  pen.rotate(ship.angle);
  if (ship.boosting) drawFlame(pen, 85, 195);
  else if (ship.thrusting) drawFlame(pen, 30, 28);

  const hull = bot ? BOT_HULL : HUMAN_HULL;
  const paint = pen.createLinearGradient(-20, 0, 30, 0);
  paint.addColorStop(0, `hsl(${hue} 70% 12%)`);
  paint.addColorStop(1, `hsl(${hue} 85% ${bot ? 34 : 56}%)`);
  pen.fillStyle = struck ? "white" : paint;
  pen.fill(hull);
  pen.strokeStyle = neon(hue, bot ? 66 : 80);
  pen.lineWidth = 2.2;
  pen.stroke(hull);
  pen.fillStyle = neon(hue, bot ? 76 : 96);
  pen.fill(COCKPIT);
}

function drawFlame(pen: Pen, reach: number, hue: number): void {
  const length = reach * (0.8 + 0.4 * Math.random());
  glow(pen, -26, 0, 20 + reach / 2, hue, 0.9);
  for (const [size, lightness] of [
    [1, 60],
    [0.55, 92],
  ] as const) {
    outline(pen, [
      [-17, -7 * size],
      [-19 - length * size, 0],
      [-17, 7 * size],
    ]);
    pen.fillStyle = neon(hue, lightness, 0.9);
    pen.fill();
  }
}

function drawShield(pen: Pen, tick: number): void {
  pen.beginPath();
  pen.arc(0, 0, 39, 0, TURN);
  pen.fillStyle = neon(195, 70, 0.1);
  pen.fill();
  pen.strokeStyle = neon(195, 80, 0.55 + 0.25 * Math.sin(tick / 5));
  pen.lineWidth = 2;
  pen.stroke();
}

/** The name and health over a ship. `pixel` is one CSS pixel, which keeps the name legible at any zoom. */
export function drawLabel(pen: Pen, { pilot, health, away }: Ship, pixel: number): void {
  pen.font = `${pilot.bot ? 400 : 700} ${Math.max(14, 10 * pixel)}px system-ui, "Helvetica Neue", Arial, sans-serif`;
  pen.textAlign = "center";
  pen.fillStyle = pilot.bot || away ? "#a3aed6" : "white";
  pen.fillText(away ? `${pilot.name} (away)` : pilot.name, 0, -53, 220);
  if (away) return;
  pen.fillStyle = "rgb(255 255 255 / 16%)";
  pen.fillRect(-22, -46, 44, 3.5);
  pen.fillStyle = neon(1.45 * health, 62);
  pen.fillRect(-22, -46, 0.44 * health, 3.5);
}

export function drawBullet(pen: Pen, { vx, vy, hue }: Bullet): void {
  pen.rotate(Math.atan2(vy, vx));
  glow(pen, -4, 0, 28, hue, 0.9);
  outline(pen, [
    [8, 0],
    [1, -4],
    [-44, 0],
    [1, 4],
  ]);
  pen.fillStyle = neon(hue, 64, 0.85);
  pen.fill();
  outline(pen, [
    [7, 0],
    [1, -2],
    [-18, 0],
    [1, 2],
  ]);
  pen.fillStyle = "white";
  pen.fill();
}

/** `life` falls from 1 to 0 as it fades. */
export function drawBeam(pen: Pen, { angle, length, hue }: Beamed, life: number): void {
  pen.rotate(angle);
  pen.globalCompositeOperation = "lighter";
  for (const [width, lightness, alpha] of [
    [22, 55, 0.25],
    [10, 62, 0.7],
    [4, 96, 1],
  ] as const) {
    pen.fillStyle = neon(hue, lightness, alpha * life);
    pen.fillRect(0, (-width * life) / 2, length, width * life);
  }
  glow(pen, length, 0, 46, hue, life);
}

export function drawPickup(pen: Pen, { kind, x }: Pickup, tick: number): void {
  const { hue, icon } = PICKUPS[kind];
  glow(pen, 0, 0, 54, hue, 0.5 + 0.15 * Math.sin(tick / 14 + x));
  outline(
    pen,
    ring(6, tick / 70, () => 21),
  );
  pen.fillStyle = `hsl(${hue} 70% 9% / 85%)`;
  pen.fill();
  pen.strokeStyle = neon(hue);
  pen.lineWidth = 2;
  pen.stroke();
  pen.fillStyle = neon(hue, 82);
  pen.fill(icon);
}

/** A rock's shape comes from its position, so every client draws the same one. */
export function drawRock(pen: Pen, { x, y, radius }: Rock, tick: number): void {
  const seed = x + y / 7;
  const spin = (noise(seed) - 0.5) * (tick / 250);
  const rim = ring(10, spin, (i) => radius * (0.92 + 0.2 * noise(seed + i)));
  const crown = ring(5, spin + 0.25, (i) => radius * (0.4 + 0.25 * noise(seed - i)));
  const corner = (corners: [number, number][], i: number) => corners[i % corners.length] as [number, number];

  outline(pen, rim);
  pen.fillStyle = "hsl(232 28% 31%)";
  pen.fill();
  for (let i = 0; i < crown.length; i++) {
    const [a, b] = [corner(crown, i), corner(crown, i + 1)];
    drawFacet(pen, [a, corner(rim, 2 * i), corner(rim, 2 * i + 1)], radius);
    drawFacet(pen, [a, corner(rim, 2 * i + 1), b], radius);
    drawFacet(pen, [b, corner(rim, 2 * i + 1), corner(rim, 2 * i + 2)], radius);
  }
  outline(pen, rim);
  pen.strokeStyle = "hsl(225 50% 62% / 55%)";
  pen.lineWidth = 1.5;
  pen.stroke();
}

/** Lit from the top left. */
function drawFacet(pen: Pen, corners: [number, number][], radius: number): void {
  const light = -corners.reduce((sum, [x, y]) => sum + x + y, 0) / (3 * radius);
  outline(pen, corners);
  pen.fillStyle = `hsl(${238 - 14 * light} 28% ${28 + 14 * light}%)`;
  pen.fill();
}

function ring(corners: number, spin: number, radius: (corner: number) => number): [number, number][] {
  return Array.from({ length: corners }, (_, i) => {
    const angle = spin + (i * TURN) / corners;
    return [Math.cos(angle) * radius(i), Math.sin(angle) * radius(i)];
  });
}
