import type { Player } from "#generated/client.js";
import { Claim, Die } from "../Die.tsx";
import { useView } from "../game.ts";
import { Countdown } from "./Countdown.tsx";

/** One place at the table. Each selector picks only what is shown, so most updates render few chairs. */
export function Chair({ chair, isMine = false }: { chair: number; isMine?: boolean }) {
  const player = useView((view) => view.players.find((player) => player.chair === chair));
  const isWaiting = useView(({ instance }) => instance.phase === "WAITING");
  const hasTurn = useView(({ instance }) => instance.phase === "BIDDING" && instance.turn === chair);
  const hasLost = useView(({ instance }) => instance.showdown?.loser === chair);
  const hasCalled = useView(({ instance }) => instance.showdown?.caller === chair);
  if (!player) return <div className="chair free">Free seat</div>;

  const isOut = !isWaiting && player.diceLeft === 0;
  const look = [isMine && "mine", hasTurn && "turn", hasLost && "lost", (isOut || player.away) && "faint"];
  const tags = [
    isMine && "you",
    player.bot && "bot",
    isWaiting && player.host && "host",
    player.away && "away",
    isOut && "out",
    player.wins > 0 && `★ ${player.wins}`,
  ];

  return (
    <section className={`chair ${look.filter(Boolean).join(" ")}`} aria-label={player.name}>
      <header>
        <h2>{player.name}</h2>
        <small>{tags.filter(Boolean).join(" · ")}</small>
        {hasTurn && !player.bot && <Countdown />}
      </header>
      {!isWaiting && <Hand player={player} />}
      {hasCalled ? (
        <p className="speech call">Liar!</p>
      ) : (
        player.lastBid && (
          <p className="speech">
            <Claim {...player.lastBid} />
          </p>
        )
      )}
    </section>
  );
}

/** Until the reveal, the server sends no dice but one's own. The others are drawn from their number alone. */
function Hand({ player }: { player: Player }) {
  const round = useView((view) => view.instance.round);
  const counted = useView(({ instance }) => instance.showdown && instance.bid?.face);
  const lookOf = (face: number) => (counted ? (face === counted || face === 1 ? "match" : "miss") : "");

  // A new key plays the roll's animation again.
  return (
    <div className="dice" key={`${round} ${player.trusted}`}>
      {[0, 1, 2, 3, 4].slice(0, player.diceLeft).map((place) => {
        const face = player.dice[place] ?? 0;
        return <Die key={place} face={face} className={lookOf(face)} />;
      })}
    </div>
  );
}
