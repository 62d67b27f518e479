// Drones that fly as in the server's scenes, at 20 ticks a second.

export const TICK_RATE = 20;
export const [WIDTH, HEIGHT] = [3600, 2400];

const TURN = 2 * Math.PI;

/** What a viewer is told of one drone, at the precision that it is sent with. */
export type Drone = { angle: number; hp: number; x: number; y: number };

/** Returns every drone at each tick. It is the same flight each time. */
export function flight(count: number, ticks: number): Drone[][] {
  let seed = 1;
  const between = (min: number, max: number) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return min + ((max - min) * seed) / 2_147_483_647;
  };
  const flyers = Array.from({ length: count }, () => {
    let [x, y, angle] = [between(0, WIDTH), between(0, HEIGHT), between(0, TURN)];
    let [hp, turn, ticksLeft] = [100, 0, 0];
    const speed = between(60, 180);
    return (): Drone => {
      if (--ticksLeft <= 0) {
        ticksLeft = Math.floor(between(10, 41));
        turn = between(0, 1) < 0.5 ? 0 : between(-2, 2);
      }
      if (between(0, 1) < 0.01) hp = Math.floor(between(0, 101));
      angle += turn / TICK_RATE;
      x += (Math.cos(angle) * speed) / TICK_RATE;
      y += (Math.sin(angle) * speed) / TICK_RATE;
      if (x < 0 || x > WIDTH) [x, angle] = [x < 0 ? 0 : WIDTH, Math.PI - angle];
      if (y < 0 || y > HEIGHT) [y, angle] = [y < 0 ? 0 : HEIGHT, -angle];
      angle -= TURN * Math.floor(angle / TURN);
      return { angle: Math.round(angle * 1000) / 1000, hp, x: Math.round(x * 10) / 10, y: Math.round(y * 10) / 10 };
    };
  });
  return Array.from({ length: ticks }, () => flyers.map((fly) => fly()));
}
