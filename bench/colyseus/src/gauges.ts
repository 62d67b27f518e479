// Measures this process.
import { writeFileSync } from "node:fs";

export interface Usage {
  cpuUs: number;
  systemUs: number;
  wallMs: number;
}

export function usage(): Usage {
  const { user, system } = process.cpuUsage();
  return { cpuUs: user + system, systemUs: system, wallMs: performance.now() };
}

export function memory() {
  if (!globalThis.gc) throw new Error("Measuring the heap takes node --expose-gc.");
  const rss = process.memoryUsage.rss();
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { rssMb: rss / 2 ** 20, liveHeapMb: heapUsed / 2 ** 20, buffersMb: arrayBuffers / 2 ** 20 };
}

/** Samples the CPU until the returned function is called, which writes the file. With no file, it does nothing. */
export async function profile(file: string | undefined): Promise<() => Promise<void>> {
  if (file === undefined) return async () => {};
  const { Session } = await import("node:inspector/promises");
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  return async () => writeFileSync(file, JSON.stringify((await session.post("Profiler.stop")).profile));
}
