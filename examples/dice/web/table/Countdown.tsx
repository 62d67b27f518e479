import { useSecondsUntil, useView } from "../game.ts";

const URGENT_SECONDS = 5;

/** The server sends the tick on which the wait ends, once, and the page counts down to it. */
export function Countdown() {
  const seconds = useSecondsUntil(useView((view) => view.instance.endsAt));
  return (
    <span role="timer" className={seconds <= URGENT_SECONDS ? "urgent" : ""}>
      {seconds} s
    </span>
  );
}
