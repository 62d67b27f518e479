import { useEvent, useGame, useView } from "../game.ts";
import { BidForm } from "./BidForm.tsx";
import { Countdown } from "./Countdown.tsx";
import { useNotice } from "./useNotice.ts";

/** What a player can do now. The rules are the server's alone: the page sends any move, and shows a refusal. */
export function Controls() {
  const { send } = useGame();
  const { notice, show, report } = useNotice();
  const phase = useView((view) => view.instance.phase);
  const round = useView((view) => view.instance.round);
  const isReady = useView((view) => view.me.ready);
  const isOut = useView((view) => view.me.diceLeft === 0);
  const hasPlayed = useView((view) => view.instance.winner !== null);
  const awaitedHost = useView(({ players, me }) => !me.host && players.find(({ host, away }) => host && !away)?.name);
  useEvent("TimedOut", () => show("Your time ran out, so a move was made for you"));

  return (
    <div className="card controls">
      {phase === "WAITING" &&
        (awaitedHost ? (
          <p className="quiet">Waiting for {awaitedHost} to start the game.</p>
        ) : (
          <button type="button" className="primary" onClick={() => report(send.start())}>
            {hasPlayed ? "Play again" : "Start the game"}
          </button>
        ))}
      {phase === "BIDDING" &&
        (isOut ? (
          <p className="quiet">You are out of dice. Stay for the next game!</p>
        ) : (
          <BidForm key={round} onBid={(bid) => report(send.raise(bid))} onCall={() => report(send.challenge())} />
        ))}
      {phase === "REVEAL" && (
        <button type="button" className="primary" disabled={isReady} onClick={() => report(send.ready())}>
          {isReady ? "Waiting for the others" : "Continue"} <Countdown />
        </button>
      )}
      <p className="notice" role="alert">
        {notice}
      </p>
    </div>
  );
}
