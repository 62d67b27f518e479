// What every child of run.ts shares: its options, its lifetime, and answering questions over IPC.
import { sceneOf } from "./scenes.ts";

export interface Options {
  scene: string;
  scale: number;
  warmup: number;
  seconds: number;
  /** Without the owner-only field, `match` needs no views. */
  fuel: boolean;
  profile: string | undefined;
}

export type Handlers = Record<string, (argument: never) => unknown>;

/** How much longer than its warm-up and window a run may take. */
const SPARE_SECONDS = 120;

export const options: Options = JSON.parse(process.argv[2] ?? "");
export const scene = sceneOf(options.scene, options.scale);

process.on("disconnect", () => process.exit());
setTimeout(() => process.exit(2), (options.warmup + options.seconds + SPARE_SECONDS) * 1000);

/** Says that this child is ready, and then answers each question. */
export function serve(handlers: Handlers): void {
  process.on("message", async ({ question, argument }: { question: string; argument: never }) => {
    process.send?.((await handlers[question]?.(argument)) ?? {});
  });
  process.send?.({});
}
