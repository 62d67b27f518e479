package dev.tickwire.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the generated {@code react.js} and {@code store.js} as a project with React installed does. */
class BindingsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void generate() throws IOException {
        for (String wire : new String[] {"packed", "catalog"}) {
            Run.tickwire("generate", Duel.class.getName(), "--wire", wire, "--out", folder)
                    .succeeded();
        }
        Files.writeString(folder.resolve("package.json"), "{\"type\": \"module\"}");
        Files.createSymbolicLink(folder.resolve("node_modules"), Run.ROOT.resolve("node_modules"));
    }

    @AfterEach
    void unlink() throws IOException {
        Files.delete(folder.resolve("node_modules"));
    }

    @Test
    void theyAreTypedFromConnectOnEitherWire() throws Exception {
        Run.tickwire("generate", Volley.class.getName(), "--out", folder.resolve("volley"))
                .succeeded();
        Files.writeString(folder.resolve("use.tsx"), """
                import * as catalog from "./catalog-client.js";
                import { connect, type Client, type Taunt, type Trap } from "./client.js";
                import { bindReact } from "./react.js";
                import { select, type Store } from "./store.js";
                import * as volley from "./volley/client.js";
                type Same<A, B> = [A, B] extends [B, A] ? (0 extends 1 & A ? false : true) : false;

                const { GameProvider, useConnection, useEvent, useGame, useView } = bindReact(connect);
                const join = { name: "Ada", side: "RED" } as const;
                declare const room: string | undefined;
                <GameProvider join={join} options={{ room, token: async () => "" }} fallback={<p />}>text</GameProvider>;
                const game = useGame();
                true satisfies Same<typeof game, Client>;
                const traps = useView((view) => view.entities.Trap.filter((trap) => trap.owner === view.me.id));
                true satisfies Same<typeof traps, readonly Trap[]>;
                const sides = useView(({ players }) => new Map(players.map(({ id, side }) => [id, side])));
                true satisfies Same<typeof sides, ReadonlyMap<number, "RED" | "BLUE">>;
                useEvent("Taunt", (taunt) => true satisfies Same<typeof taunt, Taunt>);
                useConnection().closing?.reason satisfies string | undefined;
                select(game, (view) => view.me.traps) satisfies Store<number>;
                // @ts-expect-error
                <GameProvider />;
                // @ts-expect-error
                <GameProvider join={{ name: "Ada", side: "GREEN" }} />;
                // @ts-expect-error
                <GameProvider join={join} options={{ stats: true }} />;
                // @ts-expect-error
                useEvent("Trap", () => {});
                // @ts-expect-error
                useView((view) => view.me.fuel);
                // @ts-expect-error
                traps.sort();
                // @ts-expect-error
                useConnection().status === "open";

                const other = bindReact(catalog.connect);
                <other.GameProvider join={join} options={{ stats: true }} />;
                true satisfies Same<ReturnType<typeof other.useGame>, catalog.CatalogClient>;
                other.useEvent("Taunt", (taunt) => true satisfies Same<typeof taunt, catalog.Taunt>);
                select(other.useGame(), (view) => view.me.name) satisfies Store<string>;

                const anyone = bindReact(volley.connect);
                <anyone.GameProvider />;
                // @ts-expect-error
                <anyone.GameProvider join={join} />;
                """);

        Files.writeString(folder.resolve("tsconfig.json"), """
                {"files": ["use.tsx"], "compilerOptions": {"noEmit": true, "strict": true, "jsx": "react-jsx",
                 "exactOptionalPropertyTypes": true, "target": "es2022", "module": "nodenext", "types": []}}
                """);

        Run.program(folder, Run.ROOT.resolve("node_modules/.bin/tsc"), "--pretty", "false")
                .succeeded();
    }

    @Test
    void theyPlayAgainstAServerOnEitherWire() throws Exception {
        Files.writeString(folder.resolve("play.js"), """
                import { Window } from "happy-dom";
                import { createElement as h, StrictMode, useState } from "react";
                import { createRoot } from "react-dom/client";
                import { WebSocket } from "ws";
                import { bindReact } from "./react.js";
                import { select } from "./store.js";

                globalThis.window = new Window();
                for (const client of ["./client.js", "./catalog-client.js"]) {
                  const { GameProvider, useGame, useView, useEvent } = bindReact((await import(client)).connect);
                  const container = window.document.createElement("div");
                  const root = createRoot(container);
                  let seat;
                  const seated = new Promise((resolve) => (seat = resolve));
                  function Fighter() {
                    seat(useGame());
                    const [taunts, setTaunts] = useState(0);
                    useEvent("Taunt", () => setTaunts((count) => count + 1));
                    return useView(({ me }) => `${me.name} ${me.traps} ${taunts}`);
                  }
                  const props = { join: { name: "Zoë", side: "BLUE" }, options: { url: process.argv[2], WebSocket } };
                  root.render(h(StrictMode, null, h(GameProvider, props, h(Fighter))));
                  const game = await seated;
                  const traps = [];
                  select(game, ({ me }) => me.traps).subscribe((left) => traps.push(left));
                  await game.send.lay({ spot: { x: 1, floor: 7 }, code: Uint8Array.of(1) });
                  await game.send.taunt();
                  await new Promise(setImmediate);
                  const text = container.textContent;
                  root.unmount();
                  console.log(text, traps.join(), (await game.closed).code);
                }
                """);

        try (Server server =
                Server.builder().game(Duel.GAME).host("127.0.0.1").port(0).start()) {
            Run run = Run.program(folder, "node", "play.js", "http://127.0.0.1:" + server.port());

            assertThat(run.succeeded().out().lines()).containsExactly("Zoë 0 1 1,0 1000", "Zoë 0 1 1,0 1000");
            assertThat(run.err()).isEmpty();
        }
    }
}
