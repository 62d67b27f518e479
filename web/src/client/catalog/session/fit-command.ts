import { withoutRenderTime, withRenderTime } from "../../library.ts";
import type { Command } from "../../wire.ts";
import { ByteReader, ByteWriter } from "../bytes.ts";
import type { CommandType } from "../catalog.ts";
import { type Command as Call, writeCommands } from "../client-messages.ts";
import type { Layout } from "./layout.ts";
import type { RecordForm } from "./records.ts";

/** Its ticks are on the server's clock and its seq is the seat's, so the same bytes serve on any connection. */
export function fitCommand(layout: Layout, clientTick: number, call: Call, renderTick: number): Command {
  const form = layout.commands.get(call.name) as RecordForm;
  const params = form.fit(withRenderTime(form.members, call.params, renderTick));
  const message = writeCommands(layout.catalog, clientTick, [{ ...call, params }]);

  // A codec may round further than the declaration does.
  const { section } = layout.catalog.commands.get(call.name) as CommandType;
  const writer = new ByteWriter();
  section.write(writer, params);
  const arriving = section.read(new ByteReader(writer.finish(), call.name, clientTick));
  return { params: withoutRenderTime(form.show(arriving)), write: () => message };
}
