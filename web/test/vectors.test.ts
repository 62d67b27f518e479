import { describe, expect, test } from "vitest";
import { createConnect } from "../src/client/index.ts";
import { BitReader, BitWriter } from "../src/client/packed/bits.ts";
import { readValue } from "../src/client/packed/codec.ts";
import { PackedWire, writeHello } from "../src/client/packed/packed-wire.ts";
import { packedTables } from "../src/client/packed/tables.ts";
import { codecFor } from "../src/client/packed/values.ts";
import { entityTypes } from "../src/client/schema.ts";
import type { Fields } from "../src/client/wire.ts";
import { fromBits, toBits } from "./support/codes.ts";
import { Frames, fromHex, toHex } from "./support/frames.ts";
import { ScriptedSocket } from "./support/scripted-socket.ts";
import { streams, values } from "./support/vectors.ts";

/** The other streams have long ways of saying things, which `Frames` does not choose. */
const WRITTEN_AS_BY_FRAMES = ["example.json", "gaps.json", "records.json", "trail.json"];

const withoutEpoch = ({ epoch: _, ...fields }: Fields) => fields;

test("the vectors are found", () => {
  expect(streams.map(({ file }) => file)).toEqual(
    expect.arrayContaining(["edits.json", "kinds.json", "numbers.json", ...WRITTEN_AS_BY_FRAMES]),
  );
  expect(values).not.toHaveLength(0);
});

test.each(values)("$input as $field is $bits", ({ field, input, bits, decoded }) => {
  const codec = codecFor(field, "value");
  const writer = new BitWriter();
  codec.write(writer, input);
  expect(toBits(writer)).toBe(bits);

  const message = fromBits(bits);
  const reader = new BitReader(message);
  expect(readValue(codec, reader)).toBe(decoded);
  expect(reader.bitsLeft).toBe(message.length * 8 - bits.length);
});

test.each(streams.filter(({ file }) => WRITTEN_AS_BY_FRAMES.includes(file)))(
  "what each update of $file says is written as its bytes",
  ({ schema, updates }) => {
    const frames = new Frames(schema);
    for (const update of updates) expect(toHex(frames.update(update))).toBe(update.hex);
  },
);

describe.each(streams)("$file", ({ schema, hash: hashHex, hello, welcome, commands, updates }) => {
  const hash = Number.parseInt(hashHex, 16);
  const tables = packedTables(schema, hash);

  test("the hello, both ways", () => {
    expect(toHex(writeHello(tables, hello.join))).toBe(hello.hex);
    expect(readValue(tables.join, new BitReader(fromHex(hello.hex).subarray(5)))).toEqual(hello.join);
  });

  test("the welcome, both ways", () => {
    const wire = new PackedWire(tables);
    wire.readWelcome(fromHex(welcome.hex));
    expect(wire.instanceId).toBe(welcome.instance);
    expect(toHex(new Frames(schema, hash).welcome(welcome.instance))).toBe(welcome.hex);
  });

  test.each(commands)("the command $name, both ways", ({ name, params, hex }) => {
    expect(toHex(new PackedWire(tables).fitCommand(name, params, 0).write())).toBe(hex);
    const reader = new BitReader(fromHex(hex));
    const command = tables.commands[reader.index(tables.commands.length, "command")];
    expect([command?.name, readValue(command.codec, reader)]).toEqual([name, params]);
  });

  test("what each update says is read alike when it is written in shorter kinds", () => {
    const [frames, given, rewritten] = [new Frames(schema), new PackedWire(tables), new PackedWire(tables)];
    for (const update of updates) {
      // Only kind 3 can list an empty record.
      const changed = update.changed.map((entry) => ({ ...entry, kind: entry.kind === 3 ? 3 : undefined }));
      expect(rewritten.readUpdate(frames.update({ ...update, changed }))).toEqual(
        given.readUpdate(fromHex(update.hex)),
      );
    }
  });

  test("each update is read with its tick, ack, arrivals and changes", () => {
    const wire = new PackedWire(tables);
    for (const { hex, appear, changed, after } of updates) {
      const read = wire.readUpdate(fromHex(hex));
      expect([read.tick, read.ack]).toEqual([after.tick, after.ack]);
      expect([...read.appear, ...read.events].map(({ type, fields }) => ({ type, fields }))).toEqual(
        appear.map(({ type, fields }) => ({ type, fields: withoutEpoch(fields) })),
      );
      expect(read.changed.map(({ fields, teleported }) => [fields, teleported])).toEqual(
        changed.map(({ fields }) => [withoutEpoch(fields), "epoch" in fields]),
      );
    }
  });

  test("after each update a page sees what the viewer holds", async () => {
    const connecting = createConnect(schema, hash)(hello.join, { url: "ws://game.test", WebSocket: ScriptedSocket });
    const socket = ScriptedSocket.latest;
    socket.open();
    socket.deliver(fromHex(welcome.hex));
    for (const { hex, after } of updates) {
      socket.deliver(fromHex(hex));
      const all = (wanted: string) =>
        after.objects.filter(({ type }) => type === wanted).map(({ fields }) => withoutEpoch(fields));
      expect((await connecting).latest).toEqual({
        tick: after.tick,
        instance: all("instance")[0],
        me: all("player")[0],
        players: all("player"),
        entities: Object.fromEntries(entityTypes(schema).map(({ name }) => [name, all(name)])),
      });
    }
    (await connecting).close();
  });
});
