package dev.tickwire.internal.admin;

import dev.tickwire.internal.cluster.Membership;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Inspector;
import dev.tickwire.internal.engine.Snapshot;
import dev.tickwire.internal.http.ContentTypes;
import dev.tickwire.internal.http.Reply;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.seating.Directory;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/** Answers the dashboard, in the JSON that {@code web/src/dashboard/replies.ts} describes. Call it off the event loops. */
final class Api {
    private static final Logger LOG = LoggerFactory.getLogger(Api.class);
    private static final int MAX_LISTED = 200;
    private static final int PATIENCE_SECONDS = 3;

    private final Map<String, Directory> games;
    private final Membership membership;
    private final MeterRegistry meters;
    private final Executor blockingPool;

    private record Instances(int total, List<Snapshot.Summary> instances) {}

    /** A request that can't be met, through no fault of the server's. */
    private static final class Unmet extends RuntimeException {
        final transient HttpResponseStatus status;
        final String line;

        Unmet(HttpResponseStatus status, String line) {
            super(line, null, false, false);
            this.status = status;
            this.line = line;
        }
    }

    Api(Map<String, Directory> games, Membership membership, MeterRegistry meters, Executor blockingPool) {
        this.membership = membership;
        this.games = games;
        this.meters = meters;
        this.blockingPool = blockingPool;
    }

    CompletableFuture<Reply> get(String name, Request request) {
        return asJson(() -> switch (name) {
            case "overview" ->
                CompletableFuture.completedFuture(Overview.of(nowMs(), games, membership.view(), meters));
            case "instances" -> CompletableFuture.completedFuture(instances(request));
            case "instance" -> {
                Long viewpoint = number(request, "as");
                Long selection = number(request, "select");
                boolean isBare = !request.parameters("bare").isEmpty();
                yield engine(request)
                        .inspect(inspector -> isBare
                                ? inspector.bareSnapshot(nowMs())
                                : inspector.snapshot(nowMs(), viewpoint, selection));
            }
            case "bandwidth" -> {
                boolean restarts = !request.parameters("restart").isEmpty();
                yield engine(request).inspect(inspector -> inspector.bandwidth(restarts));
            }
            default ->
                throw new Unmet(HttpResponseStatus.NOT_FOUND, "GET takes overview, instances, instance or bandwidth.");
        });
    }

    CompletableFuture<Reply> post(String name, Request request) {
        return asJson(() -> {
            Engine engine = engine(request);
            Consumer<Inspector> action = switch (name) {
                case "lock", "unlock" -> inspector -> inspector.setLocked(name.equals("lock"));
                case "close" -> inspector -> engine.end("closed by the server's operator", null);
                case "kick" -> {
                    long seat = required(request, "seat");
                    yield inspector -> inspector.kick(seat, "removed by the server's operator");
                }
                default -> throw new Unmet(HttpResponseStatus.NOT_FOUND, "POST takes kick, lock, unlock or close.");
            };
            return engine.inspect(inspector -> {
                action.accept(inspector);
                LOG.info(
                        "{}: {} from the admin port",
                        engine,
                        name.equals("kick") ? "kick of player #" + required(request, "seat") : name);
                return Map.of();
            });
        });
    }

    private Instances instances(Request request) {
        String wanted = String.join("", request.parameters("find")).strip().toLowerCase(Locale.ROOT);
        List<Snapshot.Summary> found = game(request).engines().stream()
                .map(engine ->
                        Snapshot.Summary.of(engine.charter(), engine.occupancy().count()))
                .filter(each -> Stream.of(Long.toString(each.id()), each.room(), each.pool())
                        .anyMatch(text ->
                                text != null && text.toLowerCase(Locale.ROOT).contains(wanted)))
                .sorted(Comparator.comparingInt(each -> -each.players()))
                .toList();
        return new Instances(found.size(), found.subList(0, Math.min(found.size(), MAX_LISTED)));
    }

    private Directory game(Request request) {
        Directory game = games.get(String.join(",", request.parameters("game")));
        if (game != null) return game;
        throw new Unmet(HttpResponseStatus.NOT_FOUND, "Give game=" + String.join(" or game=", games.keySet()) + ".");
    }

    private Engine engine(Request request) {
        return game(request)
                .engine(required(request, "id"))
                .orElseThrow(() -> new Unmet(HttpResponseStatus.NOT_FOUND, "That instance has ended."));
    }

    private static long required(Request request, String name) {
        Long number = number(request, name);
        if (number == null) throw new Unmet(HttpResponseStatus.BAD_REQUEST, "Give " + name + "=.");
        return number;
    }

    private static @Nullable Long number(Request request, String name) {
        String text = String.join(",", request.parameters(name));
        if (text.isEmpty()) return null;
        if (text.matches("[0-9]{1,18}")) return Long.valueOf(text);
        throw new Unmet(HttpResponseStatus.BAD_REQUEST, name + "= takes one number, in decimal.");
    }

    private static long nowMs() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    /** The JSON is written on the pool, and not on a game's thread. */
    private CompletableFuture<Reply> asJson(Supplier<CompletableFuture<?>> answer) {
        CompletableFuture<?> pending;
        try {
            pending = answer.get().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (Unmet unmet) {
            return CompletableFuture.completedFuture(Reply.text(unmet.status, unmet.line));
        }
        return pending.handleAsync(
                (value, failure) -> failure == null
                        ? Reply.of(
                                HttpResponseStatus.OK,
                                ContentTypes.JSON,
                                JsonMapper.shared().writeValueAsBytes(value))
                        : explain(failure),
                blockingPool);
    }

    private static Reply explain(Throwable failure) {
        if (failure instanceof TimeoutException) {
            return Reply.text(
                    HttpResponseStatus.SERVICE_UNAVAILABLE,
                    "That instance has had no tick for %d s. The server's log has its thread's stack."
                            .formatted(PATIENCE_SECONDS));
        }
        if (failure instanceof NoSuchElementException gone)
            return Reply.text(HttpResponseStatus.NOT_FOUND, String.valueOf(gone.getMessage()));
        throw new CompletionException(failure);
    }
}
