import { fitItems, showItems } from "../holds.ts";
import type { ValueType } from "../schema.ts";
import { type BitReader, below } from "./bits.ts";
import { type Codec, readValue } from "./codec.ts";

// A server may raise its caps without changing the hash, so a reader has this bound in their place.
const MAX_LIST_ITEMS = 1_000_000;

/**
 * A page is given a copy of the stored array, so it can't disturb the next edit. The items are shared: an edit may repeat
 * a large one many times in a few bits.
 */
export function listCodec(
  { maxItems, holds }: ValueType & { type: "list" },
  item: Codec,
  path: string,
): Codec<unknown[]> {
  const upTo = (most: number, value: number) => below(most + 1, value, `a length or a run in ${path}`);
  const addWhole = (reader: BitReader, items: unknown[], count: number) => {
    const { bitsLeft, zeroWidthItems } = reader;
    upTo(MAX_LIST_ITEMS, count + zeroWidthItems);
    for (let i = 0; i < count; i++) items.push(readValue(item, reader));
    if (reader.bitsLeft === bitsLeft) reader.zeroWidthItems += count;
    return items;
  };
  return {
    load: (reader) => addWhole(reader, [], reader.short()),
    show: (items) => showItems(holds, [...items]),
    write(writer, value) {
      const items = fitItems(holds, value, maxItems, path);
      writer.short(items.length);
      for (const each of items) item.write(writer, each);
    },
    edit(reader, old) {
      const length = upTo(MAX_LIST_ITEMS, old.length + reader.signed());
      const items: unknown[] = [];
      let offset = 0;
      let copied = 0;
      while (items.length < length) {
        const isCopy = reader.bits(1);
        if (isCopy) offset += reader.signed();
        const count = upTo(length - items.length, reader.count() + 1);
        if (isCopy) {
          const from = upTo(old.length - count, items.length + offset);
          copied = upTo(old.length, copied + count);
          for (let i = 0; i < count; i++) items.push(old[from + i]);
        } else {
          addWhole(reader, items, count);
        }
      }
      return items;
    },
  };
}
