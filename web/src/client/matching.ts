import type { Motion } from "./blends.ts";
import { isSame } from "./content.ts";
import type { Spawn } from "./draft.ts";
import type { Mirror } from "./mirror.ts";
import type { Fields, Key } from "./wire.ts";

/** Two moving objects are compared by where they start and by how far apart their velocities take them in this time. */
const COMPARED_SECONDS = 0.5;

/**
 * Finds the real object that a guessed one stood for, among `candidates`: those of its type that appear in the update
 * that acknowledges its command. Another player's may be among them, and the player's own may not.
 */
export function findReal({ type, fields }: Spawn, candidates: Key[], latest: Mirror): Key | undefined {
  const { position, axes, quats, since = "" } = latest.motions.get(type) as Motion;
  const rough = [...axes.flatMap(({ name, velocity }) => [name, velocity]), ...quats, since];
  const exact = Object.keys(fields).filter((name) => !rough.includes(name));
  const { tick, me } = latest.view;
  const owned = exact.filter((name) => fields[name] === me.id);
  const velocityOf = (object: Fields) => position.map(({ velocity = "" }) => Number(object[velocity] ?? 0));
  const velocity = velocityOf(fields);
  // With an owner to go by, or no speed to give a scale, any distance will do.
  const reach = (owned.length === 0 && Math.hypot(...velocity) * COMPARED_SECONDS) || Number.POSITIVE_INFINITY;

  const scored = candidates.flatMap((key) => {
    const real = latest.bodies.get(key)?.object as Fields;
    const differing = exact.filter((name) => !isSame(real[name], fields[name]));
    // Counting from the real one's `since` leaves out any error in the guessed tick.
    const seconds = Math.max(0, tick - Number(real[since] ?? tick)) / latest.tickRate;
    const gaps = position.map(
      ({ name }, i) => Number(fields[name]) + (velocity[i] ?? 0) * seconds - Number(real[name]),
    );
    const turns = velocityOf(real).map((speed, i) => (speed - (velocity[i] ?? 0)) * COMPARED_SECONDS);
    const distance = Math.hypot(...gaps, ...turns) || 0;
    const isAnothers = distance > reach || differing.some((name) => owned.includes(name));
    return isAnothers ? [] : [{ key, misses: differing.length, distance }];
  });
  return scored.sort((a, b) => a.misses - b.misses || a.distance - b.distance)[0]?.key;
}
