import { useEffect, useRef } from "react";
import { useGame, useView } from "../game.ts";
import { addressOf } from "../visit.ts";
import { useNotice } from "./useNotice.ts";

export function Invite() {
  const { instanceId } = useGame();
  const code = useView((view) => view.instance.code);
  const link = addressOf(code === null ? { instance: instanceId } : { room: code });
  const field = useRef<HTMLInputElement>(null);
  const { notice, show } = useNotice();

  // The address bar invites too. The entry's state stays, for a reload.
  useEffect(() => history.replaceState(history.state, "", link), [link]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      show("Copied");
    } catch {
      field.current?.select(); // A page that is served over plain HTTP has no clipboard, except on loopback.
    }
  }

  return (
    <section className="card invite">
      <h2>Invite friends {code !== null && <code>{code}</code>}</h2>
      <div className="row">
        <input ref={field} aria-label="Invite link" readOnly value={link} onFocus={(event) => event.target.select()} />
        <button type="button" onClick={copy}>
          {notice ?? "Copy"}
        </button>
      </div>
    </section>
  );
}
