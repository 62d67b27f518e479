import { type SubmitEvent, useState } from "react";
import { useGame, useView } from "../game.ts";
import { useNotice } from "./useNotice.ts";

/** At three bytes for each, this many fit the server's cap on a line. */
const LINE_LENGTH = 140;

export function Chat() {
  const { send } = useGame();
  const { notice, report } = useNotice();
  const remarks = useView((view) => [...view.entities.Remark].sort((a, b) => a.number - b.number));
  const [draft, setDraft] = useState("");

  async function say(event: SubmitEvent) {
    event.preventDefault();
    setDraft("");
    if (!(await report(send.say({ text: draft })))) setDraft((typedSince) => typedSince || draft);
  }

  return (
    <section className="card chat">
      <div role="log" aria-label="Chat">
        <ol>
          {remarks.map(({ number, author, fromSpectator, text }) => (
            <li key={number} className={author === null ? "quiet" : ""}>
              {author !== null && <bdi>{author}</bdi>}
              {fromSpectator && <small>watching</small>} {text}
            </li>
          ))}
        </ol>
      </div>
      <form className="row" onSubmit={say}>
        <input
          aria-label="Say something"
          placeholder="Say something"
          autoComplete="off"
          maxLength={LINE_LENGTH}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        <button type="submit">Send</button>
      </form>
      <p className="notice" role="alert">
        {notice}
      </p>
    </section>
  );
}
