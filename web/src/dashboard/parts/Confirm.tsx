import { useEffect, useId, useRef } from "react";

export interface Question {
  title: string;
  consequence: string;
  /** What the button that agrees says. */
  verb: string;
  act(): void;
}

/** The focus starts on Cancel, so that a stray Enter destroys nothing. */
export function Confirm({ question, onClose }: { question: Question; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className="card" aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{question.title}</h2>
      <p className="muted">{question.consequence}</p>
      <form method="dialog">
        <button type="submit">Cancel</button>
        <button type="submit" className="primary danger" onClick={question.act}>
          {question.verb}
        </button>
      </form>
    </dialog>
  );
}
