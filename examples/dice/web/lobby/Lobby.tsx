import { useState } from "react";
import type { Join } from "#generated/client.js";
import { Die } from "../Die.tsx";
import { HowToPlay } from "../HowToPlay.tsx";
import { type Destination, invitation, type Visit } from "../visit.ts";
import { HostForm } from "./HostForm.tsx";
import { Tables } from "./Tables.tsx";

/** At three bytes for each, this many fit the server's cap on a name. */
const NAME_LENGTH = 16;

interface Props {
  name: string;
  onName: (name: string) => void;
  onVisit: (visit: Visit) => void;
}

export function Lobby({ name, onName, onVisit }: Props) {
  const [code, setCode] = useState("");
  const invited = invitation();

  // The field's limit doesn't bind an input method or autofill.
  const go = (options: Destination, rules: Join["rules"] = null) =>
    onVisit({ join: { name: name.slice(0, NAME_LENGTH), rules }, options });

  return (
    <main className="lobby">
      <form className="felt welcome" action={() => go(invited ?? {})}>
        <div className="dice">
          {[3, 1, 6].map((face) => (
            <Die key={face} face={face} />
          ))}
        </div>
        <h1>Liar's Dice</h1>
        <p>{invited ? "You have been invited to a table." : "Bid on dice that you can't see, and call the bluffs."}</p>
        <div className="row">
          <input
            aria-label="Your name"
            placeholder="Your name"
            autoComplete="nickname"
            maxLength={NAME_LENGTH}
            value={name}
            onChange={(event) => onName(event.target.value)}
          />
          <button type="submit" className="primary">
            {invited ? "Take a seat" : "Quick play"}
          </button>
          {invited && (
            <button type="button" onClick={() => go({ ...invited, spectate: true })}>
              Just watch
            </button>
          )}
        </div>
      </form>

      <Tables onPick={go} />
      <HostForm onHost={(rules) => go({ createRoom: true }, rules)} />

      <form className="card" action={() => go({ room: code })}>
        <h2>Have a code?</h2>
        <div className="row">
          <input
            aria-label="Table code"
            placeholder="Table code"
            autoCapitalize="characters"
            autoComplete="off"
            spellCheck={false}
            required
            pattern=".*\S.*"
            value={code}
            onChange={(event) => setCode(event.target.value)}
          />
          <button type="submit">Enter</button>
        </div>
      </form>

      <HowToPlay open />
    </main>
  );
}
