package dev.tickwire.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Departure;
import dev.tickwire.Game;
import dev.tickwire.server.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Real clients, sockets and server. The three ways in play side by side, so that their waits to retry overlap. */
@SuppressWarnings("FutureReturnValueIgnored")
class ReconnectTest {
    private final Map<String, Route> routes = new ConcurrentHashMap<>();
    private final AtomicInteger issued = new AtomicInteger();
    private Server server;

    /** One client, named for its way in, and what the game has told of it. */
    private static final class Route {
        final Queue<Object> happenings = new ConcurrentLinkedQueue<>();
        final CompletableFuture<Object> departure = new CompletableFuture<>();
        Proxy proxy;
        Client client;
    }

    @AfterEach
    void stop() throws IOException {
        for (Route route : routes.values()) {
            route.client.close();
            route.proxy.close();
        }
        server.close();
    }

    @Test
    void everyCommandIsAppliedOnceAndInOrderThroughCutsAndABlackHole() throws Exception {
        List<Integer> numbers = IntStream.rangeClosed(1, 600).boxed().toList();
        BiConsumer<Route, Object> spoil = (route, happening) -> {
            long resumes = route.happenings.stream().filter("resume"::equals).count();
            // Mid-join; with a refusal on its way; mid-resume; during the resend.
            if (List.of("join", 98, 112).contains(happening) || (happening.equals("resume") && resumes == 2))
                route.proxy.cut();
            if (happening.equals(300)) route.proxy.blackHole();
        };
        start(Duration.ofSeconds(60), spoil, builder -> builder.silence(Duration.ofMillis(1200)));

        List<List<CompletableFuture<Outcome>>> outcomes = new ArrayList<>();
        for (Route route : routes.values())
            outcomes.add(numbers.stream()
                    .map(number -> route.client.send("add", Map.of("number", number)))
                    .toList());

        for (List<CompletableFuture<Outcome>> ofOne : outcomes) {
            assertThat(ofOne.stream()
                            .map(outcome -> outcome.orTimeout(60, TimeUnit.SECONDS)
                                    .join()
                                    .toString()))
                    .isEqualTo(numbers.stream()
                            .map(number -> number % 7 == 0 ? "REFUSED: not " + number : "APPLIED")
                            .toList());
        }
        int sum = numbers.stream().filter(number -> number % 7 != 0).reduce(0, Integer::sum);
        routes.forEach((way, route) -> {
            assertThat(route.happenings)
                    .as(way)
                    .filteredOn(Integer.class::isInstance)
                    .isEqualTo(numbers);
            assertThat(route.happenings)
                    .as(way)
                    .containsOnlyOnce("join")
                    .filteredOn("resume"::equals)
                    .hasSizeGreaterThanOrEqualTo(4);
            assertThat(route.client.latest().me().getInt("sum")).as(way).isEqualTo(sum);
            assertThat(route.client.latest().players()).as(way).hasSize(3);
            assertThat(route.client.rtt()).as(way).isPresent();
        });
    }

    @Test
    void aClientKeepsItsClockAndItsPlayerWithAFreshTokenAndThenGivesTheSeatUp() throws Exception {
        start(
                Duration.ofSeconds(60),
                (route, happening) -> {},
                builder -> builder.token(() -> "ada:" + issued.incrementAndGet()));
        Map<Route, GameView> before = new HashMap<>();
        List<CompletableFuture<Outcome>> looks = new ArrayList<>();
        for (Route route : routes.values()) {
            CompletableFuture<Status> noticed = new CompletableFuture<>();
            route.client.onStatus(noticed::complete);
            route.proxy.cut();
            assertThat(noticed.get()).isEqualTo(Status.RECONNECTING);
            before.put(route, route.client.latest());
            looks.add(route.client.send("look"));
        }

        assertThat(looks).allMatch(look -> look.join().ok());
        assertThat(issued).hasValueGreaterThanOrEqualTo(6);
        for (Route route : routes.values()) {
            GameView then = before.get(route);
            GameView now = route.client.latest();
            assertThat(now.tick()).as("the clock, at least 250 ms on").isGreaterThan(then.tick());
            assertThat(now.me().key()).isEqualTo(then.me().key());
            assertThat(now.me().getInt("joined")).isEqualTo(then.me().getInt("joined"));
            // The server looks back two seconds at most.
            assertThat((long) now.me().getInt("seen"))
                    .as("the time of a command that waited")
                    .isBetween(then.tick(), Math.max(then.tick(), now.tick() - 2L * route.client.tickRate()));
            route.client.close();
            assertThat(route.departure.get()).isEqualTo(Departure.Reason.LEFT);
        }
    }

    @Test
    void aSeatIsLostAfterItsGrace() throws Exception {
        start(Duration.ofMillis(10), (route, happening) -> {}, builder -> {});

        routes.values().forEach(route -> route.proxy.cut());

        for (Route route : routes.values()) {
            assertThat(route.client.closed().get().code()).isEqualTo(4903);
            assertThat(route.client.status()).isEqualTo(Status.SEAT_LOST);
            assertThat(route.departure.get()).isEqualTo(Departure.Reason.DROPPED);
        }
    }

    private void start(Duration grace, BiConsumer<Route, Object> spoil, Consumer<Client.Builder> settings)
            throws IOException {
        Game game = Tally.game((way, happening) -> {
                    Route route = routes.get(way);
                    route.happenings.add(happening);
                    if (happening instanceof Departure.Reason) route.departure.complete(happening);
                    spoil.accept(route, happening);
                })
                .grace(grace)
                .maxRewind(Duration.ofSeconds(2))
                .build();
        server = Server.builder()
                .game(game)
                .host("127.0.0.1")
                .port(0)
                .tcpPort(game, 0)
                .start();
        List<CompletableFuture<Void>> seats = new ArrayList<>();
        for (String way : List.of("packed", "catalog", "tcp")) {
            boolean isTcp = way.equals("tcp");
            Route route = new Route();
            route.proxy = new Proxy(isTcp ? server.tcpPort(game) : server.port());
            Client.Builder builder = Client.builder(
                            (isTcp ? "tcp://127.0.0.1:%d" : "http://127.0.0.1:%d/tally").formatted(route.proxy.port()))
                    .wire(way.equals("packed") ? Wire.PACKED : Wire.CATALOG)
                    .timeout(Duration.ofSeconds(60))
                    .silence(Duration.ofSeconds(3));
            settings.accept(builder);
            route.client = builder.build();
            routes.put(way, route);
            seats.add(route.client.connectAsync(Map.of("name", way)));
        }
        seats.forEach(CompletableFuture::join);
    }
}
