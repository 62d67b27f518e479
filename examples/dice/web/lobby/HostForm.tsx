import { useState } from "react";
import type { Join } from "#generated/client.js";

type Rules = NonNullable<Join["rules"]>;

const CHOICES = [
  { rule: "seats", label: "Seats", values: [2, 3, 4, 5, 6] },
  { rule: "dice", label: "Dice each", values: [1, 2, 3, 4, 5] },
  { rule: "turnSeconds", label: "Seconds a turn", values: [10, 20, 30, 60, 120] },
] as const;

export function HostForm({ onHost }: { onHost: (rules: Rules) => void }) {
  const [rules, setRules] = useState<Rules>({ seats: 4, dice: 5, turnSeconds: 30 });

  return (
    <form className="card host" action={() => onHost(rules)}>
      <h2>Play with friends</h2>
      {CHOICES.map(({ rule, label, values }) => (
        <label key={rule}>
          {label}
          <select value={rules[rule]} onChange={(event) => setRules({ ...rules, [rule]: Number(event.target.value) })}>
            {values.map((value) => (
              <option key={value}>{value}</option>
            ))}
          </select>
        </label>
      ))}
      <button type="submit">Host a private table</button>
    </form>
  );
}
