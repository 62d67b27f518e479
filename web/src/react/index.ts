// biome-ignore-all lint/correctness/noComponentHookFactories: `bindReact` runs once, outside any component.

import {
  createContext,
  createElement,
  type ReactNode,
  useCallback,
  useContext,
  useEffect,
  useInsertionEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import type { ConnectOptions } from "../client/api.ts";
import { selection } from "../store/selection.ts";
import type * as api from "./api.ts";
import { useCell } from "./cell.ts";
import { type Connect, Dialler, type Request } from "./dialler.ts";
import { Delivery } from "./mailbox.ts";
import { type Seated, Session } from "./session.ts";

type Props = api.ProviderProps<unknown, ConnectOptions>;

/** The types of a game's own join fields, view and events exist only in its generated client, hence the cast. */
export const bindReact = bind as typeof api.bindReact;

function bind(connect: Connect): api.Bindings<unknown, ConnectOptions, api.Playable> {
  const dialler = new Dialler(connect);
  const SessionContext = createContext<Session | undefined>(undefined);
  const SeatedContext = createContext<Seated | undefined>(undefined);

  function GameProvider(props: Props): ReactNode {
    const session = useSession(dialler, props);
    const seated = useCell(session.seated);
    const content = seated
      ? createElement(SeatedContext, { value: seated }, props.children, createElement(Delivery, seated))
      : createElement(SeatedContext, { value: undefined, key: "fallback" }, props.fallback);
    return createElement(SessionContext, { value: session }, content);
  }

  function useSeated(hook: string): Seated {
    const seated = useContext(SeatedContext);
    if (!seated) throw new Error(`${hook} needs a seat. Call it among a GameProvider's children, not in its fallback.`);
    return seated;
  }

  return {
    GameProvider,

    useConnection() {
      const session = useContext(SessionContext);
      if (!session) throw new Error("useConnection needs a GameProvider above it, from the same call of bindReact.");
      return useCell(session.connection);
    },

    useGame: () => useSeated("useGame").game,

    useView(selector) {
      const { game } = useSeated("useView");
      // An inline selector is new in each render, and its selection carries on from what is on screen.
      const shown = useRef<unknown>(undefined);
      const get = useMemo(() => selection(game, selector, shown.current), [game, selector]);
      const value = useSyncExternalStore(game.onUpdate, get);
      useInsertionEffect(() => {
        shown.current = value;
      });
      return value;
    },

    useSecondsUntil(tick) {
      const { countdowns } = useSeated("useSecondsUntil");
      const watch = useCallback((listener: () => void) => countdowns.watch(tick, listener), [countdowns, tick]);
      return useSyncExternalStore(watch, () => countdowns.secondsUntil(tick));
    },

    useEvent(type, listener) {
      const { mailbox } = useSeated("useEvent");
      const newest = useRef(listener);
      // Insertion effects run before any delivery of the same pass, and last while Suspense hides the component.
      useInsertionEffect(() => {
        newest.current = listener;
      });
      useInsertionEffect(() => mailbox.listen(type, (event) => newest.current(event)), [mailbox, type]);
    },
  };
}

function useSession(dialler: Dialler, { join = {}, options = {} }: Props): Session {
  const { token, ...others } = options;
  const given = Object.entries(others).filter(([, value]) => value !== undefined);
  const request: Request = { join, options: Object.fromEntries(given) };
  const [session, setSession] = useState(() => new Session(dialler, request));
  // React renders again at once, so no child sees the old seat together with the new props.
  if (!session.isFor(request)) setSession(new Session(dialler, request));
  useInsertionEffect(() => {
    session.token = token;
  });
  useEffect(() => session.hold(), [session]);
  return session;
}
