import { computed, effect, effectScope, onScopeDispose, shallowRef, triggerRef } from "@vue/reactivity";
import { derived, get } from "svelte/store";
import { describe, expect, test, vi } from "vitest";
import { select } from "../../src/store/index.ts";
import { useVirtualTime } from "../support/arena.ts";
import { dialects } from "../support/dialects.ts";
import { ModelServer } from "../support/model-server.ts";

useVirtualTime();

describe.each(dialects)("on the $name wire", (dialect) => {
  async function play() {
    const server = new ModelServer(dialect);
    const game = await server.join();
    /** Each place lasts for four updates. */
    const visit = async (...places: number[]) => {
      for (server.x of places) await server.run(200);
    };
    return { game, visit };
  }

  test("select tells each subscriber of changes alone, and is current with none", async () => {
    const { game, visit } = await play();
    const selector = vi.fn(({ me }) => ({ x: me.x }));
    const { get, subscribe } = select(game, selector);
    const [early, late] = [[], []];
    const stop = subscribe(({ x }) => early.push(x));
    await visit(8);
    const stopLate = subscribe(({ x }) => late.push(x));
    await visit(8, 16);
    expect(selector).toHaveBeenCalledTimes(1 + 12);
    stop();
    stopLate();
    await visit(24);
    expect([early, late, get()]).toEqual([[0, 8, 16], [8, 16], { x: 24 }]);
  });

  test("a subscriber that throws in its first call is logged, and stays subscribed", async () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    const { game, visit } = await play();
    select(game, ({ me }) => me.x).subscribe((x) => {
      throw x;
    });
    await visit(8);
    expect(logged.mock.calls.map(([, error]) => error)).toEqual([0, 8]);
    logged.mockRestore();
  });

  test("the game and a selection are Svelte stores", async () => {
    const { game, visit } = await play();
    const place = select(game, ({ me }) => ({ x: me.x }));
    const [ofGame, ofPlace] = [[], []];
    const stops = [
      derived(game, ({ me }) => me.x).subscribe((x) => ofGame.push(x)),
      derived(place, ({ x }) => [x]).subscribe(([x]) => ofPlace.push(x)),
    ];
    await visit(8, 16);
    for (const stop of stops) stop();
    await visit(24);
    expect([ofGame, ofPlace]).toEqual([
      [0, 8, 16],
      [0, 8, 16],
    ]);
    expect([get(game).me.x, get(place)]).toEqual([24, { x: 24 }]);
  });

  test("the game and a selection drive Vue's refs until their scope ends", async () => {
    const { game, visit } = await play();
    const [latest, place] = [shallowRef(game.latest), shallowRef()];
    const scope = effectScope();
    scope.run(() => {
      onScopeDispose(game.subscribe(() => triggerRef(latest)));
      onScopeDispose(select(game, ({ me }) => ({ x: me.x })).subscribe((next) => (place.value = next)));
    });
    const [ofGame, ofPlace] = [[], []];
    const x = computed(() => latest.value.me.x);
    effect(() => ofGame.push(x.value));
    effect(() => ofPlace.push(place.value.x));
    await visit(8, 16);
    scope.stop();
    await visit(24);
    expect([ofGame, ofPlace]).toEqual([
      [0, 8, 16],
      [0, 8, 16],
    ]);
  });
});
