import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import { type Failure, failureOf, request, UNAUTHORIZED } from "./api.ts";

const RETRY_MS = 1000;
const LONGEST_REST_MS = 2000;
/** A reply that takes long, as a huge world's does, is asked for less often, so that watching doesn't slow the game. */
const REST_PER_WAIT = 3;

interface Answer<T> {
  /** The last good one, which outlasts a failure and a change of path. */
  reply: T | null;
  failure: Failure | null;
  path: string | null;
}

interface Poll<T> extends Omit<Answer<T>, "path"> {
  /** True until the present path has been answered. */
  isPending: boolean;
  refresh(): void;
}

function onVisibilityChange(listener: () => void) {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/** Asks for a path again and again, one request at a time, while the tab can be seen. */
export function usePoll<T>(path: string, restMs: number): Poll<T> {
  const [answer, setAnswer] = useState<Answer<T>>({ reply: null, failure: null, path: null });
  const isHidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);
  const askNow = useRef(() => {});

  useEffect(() => {
    if (isHidden) return;
    let timer: number | undefined;
    let latest: symbol | null = null;
    async function ask() {
      clearTimeout(timer);
      const mine = Symbol();
      latest = mine;
      const askedAt = performance.now();
      try {
        const reply: T = JSON.parse(await request("GET", path));
        if (latest !== mine) return;
        setAnswer({ reply, failure: null, path });
        const earnedMs = Math.min((performance.now() - askedAt) * REST_PER_WAIT, LONGEST_REST_MS);
        timer = setTimeout(ask, Math.max(restMs, earnedMs));
      } catch (error) {
        if (latest !== mine) return;
        const failure = failureOf(error);
        setAnswer(({ reply }) => ({ reply, failure, path }));
        if (failure.status !== UNAUTHORIZED) timer = setTimeout(ask, RETRY_MS);
      }
    }
    askNow.current = ask;
    ask();
    return () => {
      latest = null;
      askNow.current = () => {};
      clearTimeout(timer);
    };
  }, [path, restMs, isHidden]);

  return {
    reply: answer.reply,
    failure: answer.failure,
    isPending: answer.path !== path,
    refresh: () => askNow.current(),
  };
}
