import { useGame, useView } from "../game.ts";
import { HowToPlay } from "../HowToPlay.tsx";
import { Centre } from "./Centre.tsx";
import { Chair } from "./Chair.tsx";
import { Chat } from "./Chat.tsx";
import { Controls } from "./Controls.tsx";
import { Invite } from "./Invite.tsx";
import { LinkStatus } from "./LinkStatus.tsx";

export function Room({ onLeave }: { onLeave: () => void }) {
  const { spectating } = useGame();
  const seats = useView((view) => view.instance.rules.seats);
  const mine = useView((view) => view.me.chair);
  const spectators = useView((view) => view.instance.spectators);
  // The others are shown in the order in which they play after this one.
  const others = Array.from({ length: seats }, (_, i) => (mine + i) % seats).slice(spectating ? 0 : 1);

  return (
    <div className="room">
      <header className="row">
        <h1 className="grow">Liar's Dice</h1>
        {spectators > 0 && <span className="quiet">{spectators} watching</span>}
        <LinkStatus />
        <button type="button" onClick={onLeave}>
          Leave
        </button>
      </header>
      <main>
        <div className="felt">
          <div className="others">
            {others.map((chair) => (
              <Chair key={chair} chair={chair} />
            ))}
          </div>
          <Centre />
          {!spectating && <Chair chair={mine} isMine />}
        </div>
        {spectating ? (
          <p className="card controls quiet">You are watching. Hands stay hidden until a call.</p>
        ) : (
          <Controls />
        )}
      </main>
      <aside>
        <Invite />
        <Chat />
        <HowToPlay />
      </aside>
    </div>
  );
}
