import type { CatalogClient } from "/arena/catalog-client.js";
import type { Client, GameView, Pickup, Pilot } from "/arena/client.js";
import { byId, make, setText } from "./dom.ts";
import { CHARGE_STEPS } from "./guesses.ts";
import { PICKUPS } from "./sprites.ts";

const FEED_LINES = 5;
const FADE = { opacity: [1, 1, 1, 1, 0] };

/** Everything over the canvas: leaderboard, clock, kill feed, messages, gauges and the network corner. */
export class Hud {
  readonly #game: Client;
  #shownBoard = "";
  #killedBy = "";

  constructor(game: Client | CatalogClient, signal: AbortSignal) {
    this.#game = game;
    let counted = { bytes: game.bytesReceived, at: performance.now() };
    const timer = setInterval(() => {
      const now = { bytes: game.bytesReceived, at: performance.now() };
      const perSecond = Math.round((1000 * (now.bytes - counted.bytes)) / (now.at - counted.at));
      setText("network", `${perSecond} B/s`);
      counted = now;
      if ("stats" in game) showStats(game.stats);
    }, 1000);

    setText("network", "");
    setText("stats", "");
    byId("hud").hidden = false;
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      byId("hud").hidden = true;
    });
  }

  draw(view: GameView): void {
    const { instance, me } = view;
    const secondsUntil = (tick: number) => Math.max(0, (tick - view.tick) / this.#game.tickRate);
    const left = Math.ceil(secondsUntil(instance.phaseEndsAt));
    const fighting = instance.phase === "FIGHT";

    setText("clock", fighting ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "0:00");
    byId("clock").classList.toggle("urgent", left <= 10);

    if (!fighting) banner(this.#result(view), `Next round in ${left}`);
    else if (me.health === 0) banner("Destroyed", this.#killedBy && `by ${this.#killedBy}`);
    else banner("", "");

    byId<HTMLProgressElement>("health").value = me.health;
    byId<HTMLProgressElement>("fuel").value = me.fuel;
    byId<HTMLProgressElement>("charge").value = 1 - me.chargeSteps / CHARGE_STEPS;
    byId<HTMLProgressElement>("spread").value = secondsUntil(me.spreadEndsAt);
    byId("spread-gauge").hidden = view.tick >= me.spreadEndsAt;
    this.#drawLeaderboard(view);

    const { rttMs, status } = this.#game;
    setText("rtt", rttMs === undefined || status !== "connected" ? "" : `· ping ${Math.round(rttMs)} ms`);
  }

  kill(killer: Pilot, victim: Pilot): void {
    if (this.#isMe(victim)) this.#killedBy = killer.name;
    if (this.#isMe(killer)) notice(`You destroyed ${victim.name}`, "white");

    const mine = this.#isMe(killer) || this.#isMe(victim);
    const line = make("li", mine ? "mine" : "", nameOf(killer), "▸", nameOf(victim));
    line.animate(FADE, 7000).onfinish = () => line.remove();
    byId("feed").prepend(line);
    byId("feed").children[FEED_LINES]?.remove();
  }

  collected(kind: Pickup["kind"]): void {
    notice(PICKUPS[kind].label, `hsl(${PICKUPS[kind].hue} 100% 72%)`);
  }

  warn(text: string): void {
    notice(text, "var(--danger)");
  }

  #result({ instance }: GameView): string {
    const [leader] = instance.leaderboard;
    if (!leader?.kills) return "Nobody wins";
    return this.#isMe(leader.pilot) ? "You win!" : `${leader.pilot.name} wins`;
  }

  #drawLeaderboard({ instance, me }: GameView): void {
    const lines = instance.leaderboard.map(({ pilot, kills }, i) => ({ place: i + 1, pilot, kills }));
    if (me.place > lines.length) lines.push({ place: me.place, pilot: me.pilot, kills: me.kills });
    const board = JSON.stringify(lines);
    if (board === this.#shownBoard) return;
    this.#shownBoard = board;
    byId("leaderboard").replaceChildren(
      ...lines.map(({ place, pilot, kills }) =>
        make("li", this.#isMe(pilot) ? "mine" : "", make("span", "", `${place}`), nameOf(pilot), `${kills}`),
      ),
    );
  }

  /** Two pilots may share a name, but not a colour as well. */
  #isMe({ name, hue }: Pilot): boolean {
    const { pilot } = this.#game.latest.me;
    return name === pilot.name && hue === pilot.hue;
  }
}

/** These are the game's own `@Stat` fields. Try `game.stats` in the console for the server's. */
function showStats({ shots, hits }: CatalogClient["stats"]): void {
  setText("stats", shots ? `${hits} of ${shots} shots hit` : "");
}

function nameOf(pilot: Pilot): HTMLElement {
  const element = make("bdi", "pilot", pilot.name);
  element.style.setProperty("--hue", `${pilot.hue}`);
  return element;
}

function banner(headline: string, byline: string): void {
  setText("headline", headline);
  setText("byline", byline);
}

function notice(text: string, colour: string): void {
  setText("notice", text);
  byId("notice").style.color = colour;
  byId("notice").animate(FADE, 1800);
}
