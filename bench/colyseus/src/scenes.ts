// The scenes' sizes and constants, as in Scene.java.

export const HOST = "127.0.0.1";
export const TICK_MS = 50;
export const ENTER_RADIUS = 700;
export const LEAVE_RADIUS = 770;
/** The type of the one command. */
export const STEER = 0;

export interface Scene {
  instances: number;
  players: number;
  drones: number;
  width: number;
  height: number;
  /** Whether a player sees a radius, and not everything. */
  interest: boolean;
}

const FULL_SIZE = new Map<string, Scene>([
  ["match", { instances: 50, players: 16, drones: 100, width: 3600, height: 2400, interest: false }],
  ["arena", { instances: 10, players: 100, drones: 400, width: 3600, height: 2400, interest: true }],
  ["crowd", { instances: 1, players: 2000, drones: 18000, width: 22800, height: 15200, interest: true }],
]);

/** Scales the instances or, where there is only one, its players, drones and area. */
export function sceneOf(name: string, scale: number): Scene {
  const full = FULL_SIZE.get(name);
  if (!full) throw new Error(`There is no scene ${name}. Give match, arena or crowd.`);
  const times = (count: number, factor: number) => Math.max(1, Math.round(count * factor));
  if (full.instances > 1) return { ...full, instances: times(full.instances, scale) };
  const side = Math.sqrt(scale);
  return {
    ...full,
    players: times(full.players, scale),
    drones: times(full.drones, scale),
    width: times(full.width, side),
    height: times(full.height, side),
  };
}

export const playerName = (number: number) => `p${String(number).padStart(7, "0")}`;

/** An object's key in its map. It is shorter on the wire than the customary session id. */
export const keyOf = (index: number) => index.toString(36);
