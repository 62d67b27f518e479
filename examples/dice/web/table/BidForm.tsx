import { useState } from "react";
import type { RaiseParams } from "#generated/client.js";
import { Claim, Die } from "../Die.tsx";
import { useView } from "../game.ts";
import { useDiceInPlay } from "./Centre.tsx";

const FACES = [2, 3, 4, 5, 6];

/** Offers the lowest bid of the chosen face that would stand, and lets it be put up from there. */
export function BidForm({ onBid, onCall }: { onBid: (bid: RaiseParams) => void; onCall: () => void }) {
  const standing = useView((view) => view.instance.bid);
  const isMyTurn = useView((view) => view.instance.turn === view.me.chair);
  const most = useDiceInPlay();
  const [face, setFace] = useState(2);
  const [wanted, setWanted] = useState(1);
  const least = standing ? standing.count + (face > standing.face ? 0 : 1) : 1;
  const count = Math.min(most, Math.max(least, wanted));

  return (
    <div className={isMyTurn ? "bid" : "bid early"}>
      <div className="row">
        <button type="button" aria-label="Fewer" disabled={count <= least} onClick={() => setWanted(count - 1)}>
          −
        </button>
        <output aria-label="How many">{count}</output>
        <button type="button" aria-label="More" disabled={count >= most} onClick={() => setWanted(count + 1)}>
          +
        </button>
      </div>
      <fieldset className="faces" aria-label="Face">
        {FACES.map((each) => (
          <button key={each} type="button" aria-pressed={each === face} onClick={() => setFace(each)}>
            <Die face={each} />
          </button>
        ))}
      </fieldset>
      <div className="row moves">
        <button type="button" className="primary" onClick={() => onBid({ count, face })}>
          Bid <Claim count={count} face={face} />
        </button>
        <button type="button" className="danger" onClick={onCall}>
          Liar!
        </button>
      </div>
    </div>
  );
}
