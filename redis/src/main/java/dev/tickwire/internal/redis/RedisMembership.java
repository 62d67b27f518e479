package dev.tickwire.internal.redis;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.cluster.ClusterSettings;
import dev.tickwire.internal.cluster.Membership;
import dev.tickwire.internal.cluster.Node;
import dev.tickwire.internal.engine.Slots;
import dev.tickwire.internal.http.Origin;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.seating.Neighbours;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a node's parts together. */
public final class RedisMembership implements Membership {
    private final List<RedisNeighbours> games = new ArrayList<>();
    private final Keeper keeper;
    private @Nullable Supplier<Vitals> vitals;

    public RedisMembership(RedisUrl redis, ClusterSettings settings) {
        keeper = new Keeper(redis, settings, this::status, () -> games.forEach(game -> game.stock.readAll()));
    }

    @Override
    public Neighbours host(GameModel model) {
        RedisNeighbours game = new RedisNeighbours(model, keeper, this::status);
        games.add(game);
        return game;
    }

    @Override
    public void start(Supplier<Vitals> vitals) {
        this.vitals = vitals;
        keeper.start();
    }

    /** Call it under the ledger's lock. */
    private Status status() {
        Vitals now = requireNonNull(vitals).get();
        return new Status(
                now.load(),
                now.hasRoom(),
                now.isDraining(),
                games.stream().mapToLong(game -> game.stock.players()).sum(),
                games.stream().mapToInt(game -> game.stock.instances()).sum(),
                games.stream().collect(Collectors.toMap(game -> game.keys.game, game -> game.stock.status())));
    }

    @Override
    public void noteVitals() {
        keeper.wake();
    }

    @Override
    public View view() {
        return new View(keeper.isConnected(), keeper.nodes().nodes);
    }

    @Override
    public boolean hasNodeAt(Origin origin) {
        return keeper.nodes().hasNodeAt(origin);
    }

    @Override
    public CompletableFuture<Optional<Node>> nodeOf(long instanceId) {
        return keeper.otherInSlot(Slots.ofInstance(instanceId));
    }

    @Override
    public void close() {
        keeper.close();
    }
}
