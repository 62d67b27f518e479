import { useEffect, useState } from "react";
import type { Outcome } from "#generated/tickwire.js";

const NOTICE_MS = 4000;

/** A line that shows for a few seconds. `report` puts the server's reason there if it refuses a command. */
export function useNotice() {
  // An object, so that the same words a second time start the wait again.
  const [notice, setNotice] = useState<{ text: string }>();

  useEffect(() => {
    const timer = notice && setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  async function report(sent: Promise<Outcome>): Promise<boolean> {
    const outcome = await sent;
    setNotice(outcome.ok ? undefined : { text: outcome.reason });
    return outcome.ok;
  }

  return { notice: notice?.text, show: (text: string) => setNotice({ text }), report };
}
