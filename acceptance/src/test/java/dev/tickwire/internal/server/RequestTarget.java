package dev.tickwire.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.acceptance.Innards;
import dev.tickwire.acceptance.Speech;
import dev.tickwire.acceptance.fuzz.Market;
import dev.tickwire.acceptance.fuzz.Stranger;
import dev.tickwire.acceptance.fuzz.Target;
import dev.tickwire.internal.cluster.Membership;
import dev.tickwire.internal.engine.Parting;
import dev.tickwire.internal.http.Origin;
import dev.tickwire.internal.http.Reply;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.http.StaticFiles;
import dev.tickwire.internal.seating.Facilities;
import dev.tickwire.internal.session.Session;
import dev.tickwire.internal.transport.Http;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import io.netty.handler.codec.http.HttpRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An HTTP request, through the real routes: its path, query, room name, Origin, token and seat secret. A file that lies
 * beside the served folder, or hidden in it, must never come back.
 */
public final class RequestTarget implements Target {
    private static final String SECRET = "not for strangers";
    private static final String UPGRADE = """
            Upgrade: websocket\r
            Connection: Upgrade\r
            Sec-WebSocket-Version: 13\r
            Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
            """;

    private final Market market = new Market();
    private final Routes routes;

    public RequestTarget(Path scratch) throws IOException {
        Path pages = Files.createDirectories(scratch.resolve("pages/art")).getParent();
        Files.writeString(pages.resolve("art/index.html"), "art");
        Files.writeString(pages.resolve("a b.js"), "script");
        Files.writeString(pages.resolve(".key"), SECRET);
        Files.writeString(scratch.resolve("key"), SECRET);
        StaticFiles files = new StaticFiles();
        files.addFolder(pages);
        Facilities facilities = (Facilities) Innards.read(market.server.venue, "facilities");
        HostedGame game = new HostedGame(market.server.model, facilities, Integer.MAX_VALUE);
        routes = new Routes(
                Map.of("bazaar", game),
                Set.of(Origin.parse("https://page.test")),
                Membership.NONE,
                files,
                Runnable::run);
    }

    @Override
    public List<byte[]> seeds() {
        String offer = UPGRADE + "Sec-WebSocket-Protocol: tickwire, ";
        return List.of(
                get("/bazaar?room=Caf%C3%A9+1", offer + "auth.dG9rZW4, join." + "s".repeat(22) + ".c.0\r\n"),
                get("/bazaar?instance=7&spectate", offer + "resume." + "s".repeat(22) + ".c.12\r\n"),
                get("/bazaar?create", UPGRADE + "Origin: https://page.test:443\r\n"),
                get("/bazaar/instances?spectate", "Origin: http://[::1]:8080\r\n"),
                get("http://game.test/bazaar/schema.json", "If-None-Match: \"1\", *\r\n"),
                get("/art?x=%2e", "Origin: http://game.test\r\n"),
                get("/art/", ""),
                get("/a%20b.js", ""),
                get("/art/%2e%2e/../key", ""),
                get("/%2ekey", ""));
    }

    private static byte[] get(String target, String headers) {
        return ("GET " + target + " HTTP/1.1\r\nHost: game.test\r\n" + headers + "\r\n").getBytes(UTF_8);
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
        HttpRequest http = Http.decode(input);
        if (http == null) return false;
        return Http.upgrades(http) ? seats(new Request(http)) : serves(new Request(http));
    }

    private boolean serves(Request request) throws IOException {
        Reply reply = routes.get(request).join();
        try (InputStream body = reply.body()) {
            if (body != null && new String(body.readAllBytes(), UTF_8).equals(SECRET)) {
                throw new AssertionError("A private file was served");
            }
        }
        return reply.head().status().code() < 400;
    }

    private boolean seats(Request request) {
        try {
            Session session = routes.open(request, new Stranger(market.server));
            session.onMessage(Market.talk(Speech.PACKED_2).fromClient().get(0));
            market.server.tick(1);
            session.onEnd(Parting.byClose(CloseCode.NORMAL));
            return true;
        } catch (ProtocolException refusal) {
            return false;
        } finally {
            market.empty();
        }
    }
}
