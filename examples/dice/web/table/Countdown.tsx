import { useEffect, useState } from "react";
import { useGame, useView } from "../game.ts";

const URGENT_SECONDS = 5;

/** The server sends the tick on which the wait ends, once, and the page counts down to it. */
export function Countdown() {
  const game = useGame();
  const endsAt = useView((view) => view.instance.endsAt);
  const [now, setNow] = useState(game.latest.tick);

  useEffect(() => {
    const timer = setInterval(() => setNow(Math.max(game.latest.tick, game.sample().tick)), 200);
    return () => clearInterval(timer);
  }, [game]);

  const seconds = Math.max(0, Math.ceil((endsAt - now) / game.tickRate));
  return (
    <span role="timer" className={seconds <= URGENT_SECONDS ? "urgent" : ""}>
      {seconds} s
    </span>
  );
}
