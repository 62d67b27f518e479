import { Claim } from "../Die.tsx";
import { useGame, useView } from "../game.ts";
import { Countdown } from "./Countdown.tsx";

/** The middle of the table, which says how the game stands. */
export function Centre() {
  const phase = useView((view) => view.instance.phase);
  return (
    <div className="centre">
      {phase === "WAITING" && <Waiting />}
      {phase === "BIDDING" && <Bidding />}
      {phase === "REVEAL" && <Reveal />}
    </div>
  );
}

export function useDiceInPlay(): number {
  return useView((view) => view.players.reduce((sum, player) => sum + player.diceLeft, 0));
}

function useName(chair: number | undefined): string | undefined {
  return useView((view) => view.players.find((player) => player.chair === chair)?.name);
}

function Waiting() {
  const { winner, code, rules } = useView((view) => view.instance);
  const hasWon = useView((view) => view.me.diceLeft > 0);
  return (
    <>
      <h2 className={winner ? "winner" : ""} aria-live="polite">
        {winner ? (hasWon ? "You win!" : `${winner} wins!`) : "Waiting for players"}
      </h2>
      <p>
        {rules.dice} {rules.dice === 1 ? "die" : "dice"} each, and {rules.turnSeconds} s a turn. Bots take the free
        seats.
      </p>
      {code === null && (
        <p>
          The game starts in <Countdown />
        </p>
      )}
    </>
  );
}

function Bidding() {
  const { spectating } = useGame();
  const { round, bid, bidder, turn } = useView((view) => view.instance);
  const isMyTurn = useView((view) => view.me.chair === turn) && !spectating;
  const [bidderName, turnName] = [useName(bidder), useName(turn)];
  const dice = useDiceInPlay();
  return (
    <>
      <small>
        Round {round} · {dice} dice in play
      </small>
      <h2 aria-live="polite">{bid ? <Claim {...bid} /> : "No bid yet"}</h2>
      <p aria-live="polite">
        {bid && `says ${bidderName}. `}
        {isMyTurn ? <strong>Your turn.</strong> : `${turnName} is thinking…`}
      </p>
    </>
  );
}

function Reveal() {
  const { bid, bidder, showdown } = useView((view) => view.instance);
  const [bidderName, loserName] = [useName(bidder), useName(showdown?.loser)];
  if (!bid || !showdown) return null;
  return (
    <>
      <small>
        {bidderName} bid <Claim {...bid} />, and the table has
      </small>
      <h2>
        <Claim count={showdown.found} face={bid.face} />
      </h2>
      <p role="status">
        {showdown.loser === bidder ? "A lie!" : "It was true!"} <strong>{loserName} loses a die.</strong>
      </p>
    </>
  );
}
