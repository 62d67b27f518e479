import type { ReactNode } from "react";

interface Words {
  title: string;
  children?: ReactNode;
}

export function Banner({ tone, title, children, onDismiss }: Words & { tone: "warn" | "bad"; onDismiss?(): void }) {
  return (
    <div role="alert" className={`banner ${tone}`}>
      <div>
        <strong>{title}</strong> {children}
      </div>
      {onDismiss && (
        <button type="button" className="small" onClick={onDismiss}>
          Dismiss
        </button>
      )}
    </div>
  );
}

/** Stands where something would be, and says why it isn't. */
export function Empty({ title, children }: Words) {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}
