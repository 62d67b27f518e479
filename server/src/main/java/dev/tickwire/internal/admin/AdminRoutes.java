package dev.tickwire.internal.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.internal.cluster.Membership;
import dev.tickwire.internal.http.Reply;
import dev.tickwire.internal.http.Request;
import dev.tickwire.internal.http.StaticFiles;
import dev.tickwire.internal.seating.Directory;
import dev.tickwire.internal.session.Peer;
import dev.tickwire.internal.session.Session;
import dev.tickwire.internal.transport.Router;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** What each path of the admin port means. */
public final class AdminRoutes implements Router {
    private static final String API = "/api/";
    private static final String METRICS = "/metrics";
    private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

    private final Router main;
    private final Doorman doorman;
    private final Api api;
    private final PrometheusMeterRegistry metrics;
    private final StaticFiles page;
    private final Executor blockingPool;

    /**
     * @param main the main port's routes, whose probes this answers too
     * @param page an empty set of files, which its caller closes
     */
    public AdminRoutes(
            AdminSettings settings,
            Router main,
            Map<String, Directory> games,
            Membership membership,
            PrometheusMeterRegistry metrics,
            StaticFiles page,
            Executor blockingPool) {
        this.main = main;
        doorman = new Doorman(settings.token());
        api = new Api(games, membership, metrics, blockingPool);
        this.metrics = metrics;
        new JvmMemoryMetrics().bindTo(metrics);
        new ProcessorMetrics().bindTo(metrics);
        this.page = page;
        this.blockingPool = blockingPool;
        page.addResources("dev/tickwire/internal/admin/page", AdminRoutes.class.getClassLoader());
    }

    @Override
    public CompletableFuture<Reply> get(Request request) {
        if (main.isProbe(request)) return main.get(request);
        return guarded(request, () -> {
            if (request.path().startsWith(API)) return api.get(request.path().substring(API.length()), request);
            return CompletableFuture.completedFuture(
                    request.path().equals(METRICS)
                            ? Reply.of(
                                    HttpResponseStatus.OK,
                                    PROMETHEUS_TEXT,
                                    metrics.scrape().getBytes(UTF_8))
                            : page.answer(request));
        });
    }

    @Override
    public CompletableFuture<Reply> post(Request request) {
        return guarded(
                request,
                () -> request.path().startsWith(API)
                        ? api.post(request.path().substring(API.length()), request)
                        : Router.super.post(request));
    }

    private CompletableFuture<Reply> guarded(Request request, Supplier<CompletableFuture<Reply>> answer) {
        Reply refusal = request.hasValidPath() && request.hasValidQuery()
                ? doorman.refuse(
                        request,
                        request.path().startsWith(API) || request.path().equals(METRICS))
                : Reply.badUrl();
        if (refusal != null) return CompletableFuture.completedFuture(refusal);
        return CompletableFuture.completedFuture(answer)
                .thenComposeAsync(Supplier::get, blockingPool)
                .thenApply(reply -> reply.with(
                        HttpHeaderNames.CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'"));
    }

    @Override
    public Session open(Request request, Peer peer) {
        throw new ProtocolException(CloseCode.NOT_FOUND, "this is the admin port: games are on the server's main one");
    }
}
