// The forms of single numbers: ticks, references, ints and the rest.

import { clamp, fitFloat, fitInt, fitNumber, fitRef, fitTick, MAX_INT, MIN_INT, Steps } from "../../fit.ts";
import { MAX_U16, MAX_U32 } from "../arguments.ts";
import type { CodecType } from "../codecs.ts";
import { ticksBetween } from "../motion.ts";
import type { Place } from "../place.ts";
import type { Form } from "./forms.ts";

/** More than a binary64 can tell apart, in either direction. */
const MAX_DECIMALS = 20;
const MAX_F16 = 65_504;

/** What a field says of its numbers, which may be a list's items or a vector's axes. */
export interface NumberNotes {
  readonly range: { readonly min: number; readonly max: number; readonly decimals: number } | undefined;
  readonly isAngle: boolean;
  readonly isTick: boolean;
}

export function readNumberNotes(field: Place): NumberNotes {
  const notes = field.notes();
  const isAngle = field.at("smoothing").value === "angle";
  const isTick = notes.at("tick").isSet;
  if (notes.at("max").value === undefined) return { range: undefined, isAngle, isTick };
  const [min, max] = [notes.at("min").real(), notes.at("max").real()];
  notes.at("max").expect(max >= min, "at least min");
  const decimals = notes.at("decimals").isSet ? notes.at("decimals").integer(-MAX_DECIMALS, MAX_DECIMALS) : 0;
  return { range: { min, max, decimals }, isAngle, isTick };
}

/** A session's time, on the server's clock. */
export interface Ticks {
  /** WELCOME's, from which a page counts its own. */
  readonly firstTick: number;
  /** The one that a command which is sent now would name as its `clientTick`. */
  appliedTick(): number;
}

export function numberForm(type: CodecType, notes: NumberNotes, ticks: Ticks, path: string): Form {
  if (notes.isTick || type.t === "tickLo") return tickForm(type.t === "tickLo", ticks, path);
  if (type.t === "entityRef") return { show: asItIs, fit: (value = 0) => fitRef(value, MAX_U32, path) };
  const limits = integerLimits(type);
  if (type.t === "f16" && !notes.range) {
    // Any more would round to an infinity, which a server refuses.
    return { show: asItIs, fit: (value = 0) => clamp(fitFloat(value, path), -MAX_F16, MAX_F16) };
  }
  if (!limits) return realForm(notes, path);
  const [min, max] = notes.range ? [notes.range.min, notes.range.max] : limits;
  return { show: asItIs, fit: (value = 0) => fitInt(value, min, max, path) };
}

function tickForm(isShort: boolean, { firstTick, appliedTick }: Ticks, path: string): Form {
  return {
    show: (tick) => ticksBetween(firstTick, tick as number),
    fit(value = 0) {
      const tick = fitTick(value, path);
      // Sixteen bits name only the ticks up to the message's own. A later one would be taken as long past.
      const latest = ticksBetween(firstTick, appliedTick());
      return (firstTick + (isShort ? clamp(tick, latest - MAX_U16, latest) : tick)) >>> 0;
    },
  };
}

export function realForm({ range, isAngle }: NumberNotes, path: string): Form {
  if (!range) return { show: asItIs, fit: (value = 0) => fitFloat(value, path) };
  const { min, max, decimals } = range;
  const steps = new Steps(min, max, decimals);
  const slack = 10 ** -decimals / 2;
  // An angle that arrives at either end of its range stays there, whatever error its codec has added.
  const strays = (value: number) => isAngle && (value < min - slack || value > max + slack);
  return {
    show: (value) => steps.valueAt(steps.indexOf(value as number, strays(value as number))),
    fit: (value = 0) => steps.valueAt(steps.indexOf(fitNumber(value, path), isAngle)),
  };
}

export function asItIs(value: unknown): unknown {
  return value;
}

function integerLimits({ t, n }: CodecType): [min: number, max: number] | undefined {
  if (t === "bits") return [0, 2 ** n - 1];
  if (t === "varu") return [0, MAX_U32];
  if (t === "vari") return [MIN_INT, MAX_INT];
  if (!/^[ui](8|16|32)$/.test(t)) return undefined;
  const count = 2 ** Number(t.slice(1));
  return t[0] === "u" ? [0, count - 1] : [-count / 2, count / 2 - 1];
}
