// Decides what is run, and in which order. Each round runs everything once, so a noisy minute is shared by all.
import { idleWire, type Length, leadWire, type Plan, scenesOf } from "./options.ts";
import { GROWTH, HELD_RATE, type Job, type Outcome, type Role, type Run, type Scene, type System } from "./runs.ts";

/** A short trial is unkind to a cold process, so a size that comes this near gets a run of full length. */
const PROMISING_RATE = 16;
const MAX_HALVINGS = 6;
/** Twice what a cost of viewers × objects would give. */
const MOST_SAVED_BY_HALVING = 8;

export class Schedule {
  private readonly plan: Plan;
  private readonly measure: (job: Job) => Promise<Outcome>;
  private readonly keep: (run: Run) => void;
  /** The scale at which Colyseus holds each scene, once that is known, or null if it holds none. */
  private readonly heldScales = new Map<Scene, number | null>();

  constructor(plan: Plan, measure: (job: Job) => Promise<Outcome>, keep: (run: Run) => void) {
    this.plan = plan;
    this.measure = measure;
    this.keep = keep;
  }

  async run(): Promise<void> {
    const { plan } = this;
    for (let round = 0; round < plan.repeat; round++) {
      for (const scene of scenesOf(plan)) {
        // Bytes don't depend on the machine, so one run gives them.
        if (round === 0 && plan.wires.includes("packed2") && !plan.wires.includes("packed1"))
          await this.take(this.job(scene, "packed1", "engine"));
        for (const wire of plan.wires) await this.runTickwire(scene, wire);
        if (plan.colyseus) await this.runColyseus(scene);
      }
      if (plan.scenes.includes("growth")) await this.runGrowth();
      if (plan.scenes.includes("idle"))
        await this.take({ ...this.job("idle", idleWire(plan), "server"), players: plan.idlePlayers });
    }
  }

  private async runTickwire(scene: Scene, wire: System): Promise<void> {
    await this.take(this.job(scene, wire, "engine"));
    const server = await this.take(this.job(scene, wire, "server"));
    if (server.valid && server.bytes)
      await this.take({ ...this.job(scene, wire, "floor"), frameBytes: Math.round(server.bytes) });
  }

  private async runGrowth(): Promise<void> {
    const { plan } = this;
    const wire = leadWire(plan);
    if (!plan.scenes.includes("crowd")) await this.take(this.job("crowd", wire, "engine"));
    // Its ticks are ten times as long, and it takes several to fill the views.
    const length = { warmup: 2 * plan.engine.warmup, seconds: 2 * plan.engine.seconds };
    await this.take(this.job("crowd", wire, "growth", plan.scale * GROWTH, length));
  }

  private async runColyseus(scene: Scene): Promise<void> {
    const engine = await this.take(this.job(scene, "colyseus", "engine"));
    const scale = this.heldScales.get(scene);
    if (scale === undefined) this.heldScales.set(scene, await this.halveUntilHeld(scene, engine));
    else if (scale !== null) await this.take(this.job(scene, "colyseus", "server", scale));
  }

  /** The run of full length that holds the rate is also the first round's. */
  private async halveUntilHeld(scene: Scene, engine: Run): Promise<number | null> {
    const engineShare = engine.valid ? ((engine.engineUs ?? 0) * (engine.viewers ?? 0) * HELD_RATE) / 1e6 : 0;
    let lastViewers: Run["viewers"];
    // A size needs no trial if the engine alone must take more than a core for it.
    const first = Math.max(0, Math.ceil(Math.log(engineShare) / Math.log(MOST_SAVED_BY_HALVING)));
    for (let halvings = first; halvings <= MAX_HALVINGS; halvings++) {
      const scale = this.plan.scale / 2 ** halvings;
      const trial = await this.once(this.job(scene, "colyseus", "search", scale));
      this.keep(trial);
      if ((trial.updatesPerS ?? 0) >= PROMISING_RATE) {
        const run = await this.once(this.job(scene, "colyseus", "server", scale));
        const isHeld = (run.updatesPerS ?? 0) >= HELD_RATE;
        this.keep(isHeld ? run : { ...run, role: "search" });
        if (isHeld && !run.valid) this.keep(await this.once(this.job(scene, "colyseus", "server", scale)));
        if (isHeld) return scale;
      }
      if (trial.viewers !== undefined && trial.viewers === lastViewers) break;
      lastViewers = trial.viewers;
    }
    this.keep({ ...this.job(scene, "colyseus", "server"), valid: false, fault: "it held the rate at no size" });
    return null;
  }

  /** A run that is not valid is kept, so that it is reported, and is tried once more. */
  private async take(job: Job): Promise<Run> {
    const first = await this.once(job);
    this.keep(first);
    if (first.valid) return first;
    const second = await this.once(job);
    this.keep(second);
    return second;
  }

  private async once(job: Job): Promise<Run> {
    return { ...(await this.measure(job)), ...job };
  }

  private job(scene: Scene, wire: System, role: Role, scale = this.plan.scale, length?: Length): Job {
    const usual = role === "server" || role === "floor" ? this.plan.sockets : this.plan.engine;
    return { scene, wire, role, scale, ...(length ?? usual) };
  }
}
