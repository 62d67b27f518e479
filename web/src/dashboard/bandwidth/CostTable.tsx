import { useState } from "react";
import { type Colours, NEUTRAL } from "../colours.ts";
import { tenths } from "../format.ts";
import { Bar, Swatch } from "../parts/marks.tsx";
import type { FieldCost, RangeUse } from "../replies.ts";
import { toggled } from "../toggled.ts";
import type { Amount, Ledger, TypeEntry } from "./ledger.ts";
import { RangeCells } from "./RangeCells.tsx";

export const OVERHEAD_COLOUR = `${NEUTRAL}70`;
/** Bits, and those of `RangeCells`. */
const DETAIL_COLUMNS = 5;

export const percentOf = ({ percentTenths }: Amount) => `${tenths(percentTenths / 10)}%`;

export function CostTable({ ledger, colours }: { ledger: Ledger; colours: Colours }) {
  const [folded, setFolded] = useState<string[]>([]);
  const names = ledger.types.map(({ type }) => type.name);
  return (
    <div className="scroller">
      <table className="costs">
        <thead>
          <tr>
            <th>
              Type and field{" "}
              <button type="button" className="small" onClick={() => setFolded(folded.length > 0 ? [] : names)}>
                {folded.length > 0 ? "Unfold" : "Fold"}
              </button>
            </th>
            <th className="number">Bytes/s</th>
            <th className="number">Share</th>
            <td />
            <th className="number" title="Its width when it is sent whole">
              Bits
            </th>
            <th>Declared</th>
            <th className="used">Used</th>
            <td />
            <th className="number">Clamped</th>
          </tr>
        </thead>
        {ledger.types.map((entry) => (
          <TypeRows
            key={entry.type.name}
            entry={entry}
            colour={colours(entry.type.name)}
            isOpen={!folded.includes(entry.type.name)}
            onToggle={() => setFolded(toggled(folded, entry.type.name))}
          />
        ))}
        <tfoot>
          <tr className="group">
            <th scope="row" className="unfolding">
              <Swatch colour={OVERHEAD_COLOUR} />
              overhead
            </th>
            <AmountCells amount={ledger.overhead} colour={OVERHEAD_COLOUR} />
            <td colSpan={DETAIL_COLUMNS} className="remark">
              Updates' headers, the naming of objects, padding and welcomes
            </td>
          </tr>
          <tr>
            <th scope="row">Total</th>
            <AmountCells amount={ledger.total} />
            <td colSpan={DETAIL_COLUMNS} />
          </tr>
        </tfoot>
      </table>
    </div>
  );
}

const isClamped = ({ clamped }: RangeUse) => clamped > 0;

interface TypeProps {
  entry: TypeEntry;
  colour: string;
  isOpen: boolean;
  onToggle(): void;
}

function TypeRows({ entry: { type, amount, fields }, colour, isOpen, onToggle }: TypeProps) {
  return (
    <tbody aria-label={type.name}>
      <tr className="group">
        <th scope="row">
          <button type="button" disabled={fields.length === 0} aria-expanded={isOpen} onClick={onToggle}>
            <Swatch colour={colour} />
            {type.name}
          </button>
          {type.isEvent && <span className="badge">event</span>}
        </th>
        <AmountCells amount={amount} colour={colour} />
        <td colSpan={DETAIL_COLUMNS} className="number">
          {type.fields.some(({ ranges }) => ranges.some(isClamped)) && <span className="badge bad">clamped</span>}
        </td>
      </tr>
      {isOpen && fields.map((entry) => <FieldRows key={entry.field.name} {...entry} colour={colour} />)}
    </tbody>
  );
}

/** The ranges within a record or a list each have a row below the field's. */
function FieldRows({ field, amount, colour }: { field: FieldCost; amount: Amount; colour: string }) {
  const own = field.ranges.find(({ path }) => path === field.name);
  const classOf = (kind: string, range?: RangeUse) => (range && isClamped(range) ? `${kind} clamped` : kind);
  return (
    <>
      <tr className={classOf("field", own)}>
        <th scope="row">{field.name}</th>
        <AmountCells amount={amount} colour={colour} />
        <td className="number">{field.bits ?? <span className="muted">varies</span>}</td>
        <RangeCells range={own} />
      </tr>
      {field.ranges
        .filter((range) => range !== own)
        .map((range) => (
          <tr key={`${range.path} ${range.of}`} className={classOf("within", range)}>
            <th scope="row">{range.path}</th>
            <td colSpan={4} />
            <RangeCells range={range} />
          </tr>
        ))}
    </>
  );
}

function AmountCells({ amount, colour }: { amount: Amount; colour?: string }) {
  return (
    <>
      <td className="number">{tenths(amount.rateTenths / 10)}</td>
      <td className="number">{percentOf(amount)}</td>
      <td className="gauge">
        {colour && amount.percentTenths > 0 && <Bar to={amount.percentTenths / 1000} colour={colour} />}
      </td>
    </>
  );
}
