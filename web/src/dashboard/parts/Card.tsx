import type { ReactNode } from "react";

interface Props {
  title: string;
  /** Follows the title, more faintly. */
  note?: ReactNode;
  tools?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, note, tools, className = "", children }: Props) {
  return (
    <section className={`card ${className}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span className="note">{note}</span>
        {tools}
      </header>
      {children}
    </section>
  );
}
