import { glow, neon, type Pen, type Point, TURN } from "./paint.ts";

/** Events keep coming while a hidden tab draws nothing. */
const MAX_BURSTS = 400;

interface Burst extends Point {
  readonly hue: number;
  readonly radius: number;
  readonly bornAt: number;
  readonly lifeMs: number;
  readonly sparks: readonly { readonly angle: number; readonly reach: number }[];
}

/** Flashes, sparks and shock waves. They exist only on this page, and each is a function of its age. */
export class Sparks {
  #bursts: Burst[] = [];

  burst({ x, y }: Point, hue: number, radius: number, count: number): void {
    const sparks = Array.from({ length: count }, () => ({
      angle: Math.random() * TURN,
      reach: radius * (0.3 + Math.random()),
    }));
    this.#bursts.push({ x, y, hue, radius, sparks, bornAt: performance.now(), lifeMs: 250 + 5 * radius });
    if (this.#bursts.length > MAX_BURSTS) this.#bursts.shift();
  }

  draw(pen: Pen): void {
    const now = performance.now();
    this.#bursts = this.#bursts.filter(({ bornAt, lifeMs }) => now < bornAt + lifeMs);
    for (const burst of this.#bursts) drawBurst(pen, burst, 1 - (now - burst.bornAt) / burst.lifeMs);
  }
}

function drawBurst(pen: Pen, { x, y, hue, radius, sparks }: Burst, life: number): void {
  const spread = 1 - life ** 3;
  const tail = spread * (1 - 0.35 * life);
  glow(pen, x, y, radius * 1.2, hue, life ** 2);

  pen.beginPath();
  for (const { angle, reach } of sparks) {
    const [dx, dy] = [Math.cos(angle) * reach, Math.sin(angle) * reach];
    pen.moveTo(x + dx * tail, y + dy * tail);
    pen.lineTo(x + dx * spread, y + dy * spread);
  }
  pen.strokeStyle = neon(hue, 60 + 30 * life, Math.min(1, 2 * life));
  pen.lineWidth = 2.2;
  pen.stroke();

  if (radius < 100) return;
  pen.beginPath();
  pen.arc(x, y, radius * spread * 0.9, 0, TURN);
  pen.strokeStyle = neon(hue, 75, life ** 2);
  pen.lineWidth = 7 * life;
  pen.stroke();
}
