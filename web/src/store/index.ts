import { tell } from "../client/listeners.ts";
import type * as api from "./api.ts";
import { selection } from "./selection.ts";

export const select: typeof api.select = (game, selector) => {
  const get = selection(game, selector);
  return {
    get,
    subscribe(listener) {
      let told = get();
      tell("update", listener, told);
      return game.onUpdate(() => {
        if (Object.is(get(), told)) return;
        told = get();
        listener(told);
      });
    },
  };
};
