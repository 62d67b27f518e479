import { useState } from "react";
import { failureOf, request, savedToken, saveToken, UNAUTHORIZED } from "./api.ts";

const WRONG = "The server refused that token.";

export function TokenForm({ onSaved }: { onSaved(): void }) {
  const [problem, setProblem] = useState(savedToken() === null ? null : WRONG);

  async function submit(form: FormData) {
    const token = String(form.get("token")).trim();
    // No header can carry anything else.
    if (!/^[ -~]+$/.test(token)) return setProblem("A token has only ASCII letters, digits and punctuation.");
    saveToken(token);
    try {
      await request("GET", "overview");
      onSaved();
    } catch (error) {
      const { status, message } = failureOf(error);
      setProblem(status === UNAUTHORIZED ? WRONG : message);
    }
  }

  return (
    <main className="gate">
      <form className="card" action={submit}>
        <img src="icon.svg" alt="" width="40" height="40" />
        <h1>Tickwire dashboard</h1>
        <p className="muted">This server asks for its admin token. It is kept until you close this tab.</p>
        <label>
          Admin token
          <input name="token" type="password" autoComplete="off" required />
        </label>
        {problem && (
          <p role="alert" className="problem">
            {problem}
          </p>
        )}
        <button type="submit" className="primary">
          Open the dashboard
        </button>
      </form>
    </main>
  );
}
