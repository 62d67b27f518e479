package dev.tickwire.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.internal.wire.Codec;
import dev.tickwire.internal.wire.Field;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.SchemaWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** Runs the real compiler on what {@code tickwire generate} writes. */
class DeclarationsTest {
    private static final String JOIN = """
            import { connect } from "./client.js";
            const game = await connect({ name: "Ada", side: "RED" });
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"nodenext, nodenext", "esnext, bundler"})
    void rightUseCompiles(String module, String resolution) throws Exception {
        generate(Duel.class.getName());

        compile(module, resolution, JOIN + """
                import type { Client, GameView, LayParams, Me, Outcome, Side, Trap } from "./client.js";
                type Same<A, B> = [A, B] extends [B, A] ? (0 extends 1 & A ? false : true) : false;
                const lay: LayParams = { spot: { x: 1, floor: 2 }, code: new Uint8Array(2) };
                const outcomes: Outcome[] = [await game.send.lay(lay), await game.send.taunt()];
                const view: GameView = (game satisfies Client).sample();
                const me: Me = view.me;
                game.guess("taunt", (guessed: import("./client.js").GuessView) => guessed.me.traps--);
                const traps: readonly Trap[] = view.entities.Trap;
                game.on("Taunt", (taunt) => taunt.by === me.id && taunt.loud);
                game.onAppear("Trap", (trap) => trap.code.byteLength + trap.laid + me.traps);
                game.onGone("player", (player) => player.name.length);
                import type { Listing, Status } from "./client.js";
                const table: Listing<{ stakes: number }> = { id: 1, players: 1, seats: 2, metadata: { stakes: 5 } };
                (await connect({ name: "Cy", side: "RED" }, { instance: table.id, spectate: true })).spectating;
                game.subscribe((latest) => latest satisfies GameView);
                import { LinkSimulator, type LinkSettings } from "./link-simulator.js";
                const link: LinkSimulator = new LinkSimulator({ rttMs: 150 });
                link.set({ jitterMs: (link.settings satisfies LinkSettings).rttMs / 5 });
                (await connect({ name: "Bob", side: "BLUE" }, { WebSocket: link.WebSocket })).status satisfies Status;
                true satisfies Same<Side, "RED" | "BLUE">;
                true satisfies Same<typeof view.instance.spots, readonly { x: number; floor: number }[]>;
                true satisfies Same<Trap, { owner: number; laid: number; code: Uint8Array }>;
                """).succeeded();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            game.send.taunts();                                                | 'taunts' does not exist
            game.send.lay();                                                   | Expected 1 arguments
            game.send.taunt({ loud: true });                                   | Expected 0 arguments
            game.send.lay({ spot: { x: 1, floor: 2 } });                       | 'code' is missing
            game.send.lay({ spot: { x: '1', floor: 2 }, code: new Uint8Array() }); | 'string' is not assignable
            connect({ name: 'Ada', side: 'RED', team: 1 });                    | 'team' does not exist
            connect({ side: 'RED' });                                          | 'name' is missing
            connect({ name: 'Ada', side: 'GREEN' });                           | "GREEN"
            game.latest.me.side === 'GREEN';                                   | no overlap
            game.on('Trap', () => {});                                         | "Trap"
            game.latest.entities.Taunt;                                        | 'Taunt' does not exist
            game.latest.players[1]?.traps;                                     | 'traps' does not exist
            game.latest.me.traps = 3;                                          | read-only
            (await game.send.taunt()).status === 'failed';                     | no overlap
            import type { Fitted } from './tickwire.js';                       | 'Fitted'
            """)
    void wrongUseIsACompileError(String line, String error) throws Exception {
        generate(Duel.class.getName());

        Run run = compile("nodenext", "nodenext", JOIN + line);

        assertThat(run.status()).isNotZero();
        assertThat(run.out().lines().filter(printed -> printed.contains("error TS")))
                .singleElement()
                .asString()
                .startsWith("use.ts(3,");
        assertThat(run.out()).contains(error);
    }

    @Test
    void aCatalogClientHasTheSameTypesAndItsOwnBesides() throws Exception {
        generate(Duel.class.getName());
        Run.tickwire("generate", Duel.class.getName(), "--wire", "catalog", "--out", folder)
                .succeeded();

        compile("nodenext", "nodenext", JOIN + """
                import type { Client } from "./client.js";
                import * as catalog from "./catalog-client.js";
                const exported: Record<keyof typeof catalog, true> = { connect: true };
                const other: catalog.CatalogClient = await catalog.connect({ name: "Bob", side: "BLUE" }, { stats: true });
                const either: Client[] = [game, other];
                const grid: catalog.Grid | undefined = other.grids.traps;
                other.onBytes(1, (bytes) => bytes.byteLength + other.anomalies + other.latest.me.traps);
                // @ts-expect-error
                other.send.lay({ spot: { x: 1, floor: 2 } });
                // @ts-expect-error
                game.grids;
                // @ts-expect-error
                connect({ name: "Ada", side: "RED" }, { stats: true });
                """).succeeded();
    }

    @ParameterizedTest
    @CsvSource({"packed, client", "catalog, catalog-client"})
    void guessesAreTypedAndWhatTheLibraryAddsIsHidden(String wire, String module) throws Exception {
        Run.tickwire("generate", Volley.class.getName(), "--wire", wire, "--out", folder)
                .succeeded();

        compile("nodenext", "nodenext", """
                import { connect, type Arrow, type Commands, type Events, type Player } from "./%s.js";
                type Same<A, B> = [A, B] extends [B, A] ? true : false;
                true satisfies Same<keyof Player, "x" | "y">;
                true satisfies Same<keyof Arrow, "x" | "y" | "vx" | "vy" | "since">;
                true satisfies Same<keyof Events, "EventsLost" | "Refused">;
                true satisfies Same<Commands, { walk: { dx: number }; shoot: { high: boolean }; stab: undefined }>;

                const game = await connect();
                game.drive("walk", () => ({ dx: 1 }));
                game.guess("walk", ({ me }, { dx }) => { me.x += dx; });
                game.guess("shoot", (view, params) => {
                  view.spawn("Arrow", { x: view.me.x, vy: params.high ? 9 : 1, since: view.tick }).vx = 2;
                  // @ts-expect-error
                  view.spawn("Archer", {});
                  // @ts-expect-error
                  view.spawn("Arrow", { vz: 1 });
                  // @ts-expect-error
                  view.me.x = "left";
                  // @ts-expect-error
                  params.dx;
                });
                // @ts-expect-error
                game.guess("run", () => {});
                // @ts-expect-error
                game.drive("walk", () => ({ high: true }));
                """.formatted(module)).succeeded();
    }

    @Test
    void aFormulasFieldsSayWhatTheyAre() {
        generate(Volley.class.getName());

        assertThat(folder.resolve("client.d.ts"))
                .content()
                .contains(
                        "/** Part of the position, which `sample()` blends. A whole number from 0 to 99. */",
                        "worked out from the velocity. Where it starts: from 0 to 99, in steps of 0.1. */\n  readonly x:",
                        "/** Part of the velocity, in units a second. From -9 to 9, in steps of 0.1. */\n  readonly vx:",
                        "/** When it began to move at this velocity. A tick, on the same clock as `view.tick`. */");
    }

    @Test
    void aHeightIsPartOfThePosition() {
        assertThat(FieldNotes.of(new Field("up", new Codec.Float32(), "z"), List.of()))
                .startsWith("Part of the position");
    }

    @Test
    void fieldsSayTheirRangesAndCaps() {
        generate(Duel.class.getName());

        assertThat(folder.resolve("client.d.ts"))
                .content()
                .contains(
                        "/** From -5 to 5, in steps of 0.01. */\n  readonly x: number;",
                        "/** A whole number from 0 to 3. */\n  readonly traps: number;",
                        "/** At most 16 bytes of UTF-8. */\n  name: string;",
                        "/** At most 8 items. */\n  readonly spots: readonly Spot[];",
                        "/** The id that references hold. */\n  readonly id: number;",
                        "/** An object's `id`, or 0 for none. */\n  readonly owner: number;");
    }

    @Test
    void anyNameCompilesAndStaysText() throws Exception {
        List<String> names = List.of(
                "class",
                "default",
                "string",
                "undefined",
                "new",
                "readonly",
                "constructor",
                "tickwire",
                "connect",
                "Promise",
                "Record",
                "Object",
                "Array",
                "Uint8Array",
                "Client",
                "ClientEntity",
                "game",
                "Shape",
                "Bytes",
                "Status",
                "Player",
                "PlayerClass",
                "ClassParams",
                "",
                "7up",
                "a-b",
                "aB",
                "Zoë",
                "船",
                "😀",
                "%s",
                "\\",
                "*/ export const injected = 1; /*",
                "\"; export const injected = 1; //",
                "`${injected()}`",
                "\n\u2028export const injected = 1;");
        Codec choice = new Codec.Choice(names);
        Codec nested = new Codec.ListOf(new Codec.ListOf(new Codec.RecordOf(List.of(new Field("v", choice))), 2), 2);
        List<Field> fields =
                names.stream().map(name -> new Field(name, nested, name)).toList();
        List<Field> one = List.of(new Field("v", choice));
        Schema schema = new Schema(
                String.join("", names),
                20,
                20,
                0,
                List.of(),
                fields,
                fields,
                List.of(),
                names.stream()
                        .map(name -> new Schema.EntityType(name, name.length() % 2 == 1, one))
                        .toList(),
                names.stream().map(name -> new Schema.CommandType(name, one)).toList());
        generate(Files.writeString(folder.resolve("schema.json"), SchemaWriter.toJson(schema)));
        String uses = names.stream()
                .map(name -> """
                        game.send[NAME]({ v: NAME });
                        game.latest.me[NAME][0]?.[0]?.v === NAME;
                        game.%s(NAME, (object) => object.v === NAME);
                        """.formatted(name.length() % 2 == 1 ? "on" : "onAppear")
                        .replace("NAME", TypeNames.literal(name)))
                .collect(Collectors.joining());

        compile("nodenext", "nodenext", """
                import * as client from "./client.js";
                const exported: Record<keyof typeof client, true> = { connect: true, schema: true };
                const game = await client.connect();
                """ + uses).succeeded();
        Run node = Run.program(folder, "node", "--input-type=module", "--eval", """
                const client = await import("./client.js");
                console.log(JSON.stringify([Object.keys(client), client.schema.commands.map(({ name }) => name)]));
                """);

        assertThat(JsonMapper.shared().readValue(node.succeeded().out(), Object.class))
                .isEqualTo(List.of(List.of("connect", "schema"), names));
    }

    @Test
    void mapsAndNullableValuesHaveTheirTypes() throws Exception {
        generate(Market.class.getName());

        compile("nodenext", "nodenext", """
                import { connect } from "./client.js";
                type Same<A, B> = [A, B] extends [B, A] ? (0 extends 1 & A ? false : true) : false;
                const game = await connect({ purse: { gold: 1 } });
                await connect({ motto: null, purse: new Map([["gold", 1]]) });
                const { me, instance, entities } = game.latest;
                true satisfies Same<typeof me.motto, string | null>;
                true satisfies Same<typeof me.purse, ReadonlyMap<string, number>>;
                true satisfies Same<typeof instance.keepers, ReadonlyMap<number, number>>;
                true satisfies Same<NonNullable<typeof me.offer>["votes"], ReadonlyMap<number, boolean | null>>;
                entities.Stall.filter(({ id }) => instance.keepers.get(id) === me.id);
                game.send.offer({ lots: { ORE: [{ stall: 0 }] }, votes: new Map() });
                if (me.offer) game.send.offer(me.offer);
                game.guess("offer", (view, params) => {
                  true satisfies Same<typeof params.until, number | null>;
                  params.lots.get("ORE")?.map((lot) => true satisfies Same<typeof lot.price, number | null>);
                  view.me.purse.set("gold", 2);
                  view.me.offer?.lots.get("ORE")?.push({ price: null, stall: 0 });
                  view.me.offer = null;
                });
                // @ts-expect-error It may be null.
                me.motto.length;
                // @ts-expect-error Only a guess may write.
                me.purse.set("gold", 2);
                // @ts-expect-error There is no such good.
                game.send.offer({ lots: { SALT: [] }, votes: new Map() });
                // @ts-expect-error An object's keys are not ints.
                game.send.offer({ lots: {}, votes: { 1: true } });
                """).succeeded();
    }

    private void generate(Object source) {
        Run.tickwire("generate", source, "--out", folder).succeeded();
    }

    private Run compile(String module, String resolution, String source) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("package.json"), "{\"type\": \"module\"}");
        Files.writeString(folder.resolve("use.ts"), source);
        return Run.program(
                folder,
                Run.ROOT.resolve("node_modules/.bin/tsc"),
                "use.ts",
                "--noEmit",
                "--strict",
                "--exactOptionalPropertyTypes",
                "--noUncheckedIndexedAccess",
                "--pretty",
                "false",
                "--target",
                "es2022",
                "--lib",
                "es2022",
                "--module",
                module,
                "--moduleResolution",
                resolution);
    }
}
