package dev.tickwire.acceptance.crosslanguage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Player;
import dev.tickwire.Refusal;
import dev.tickwire.acceptance.crosslanguage.CommandLedger.Sent;
import dev.tickwire.acceptance.crosslanguage.NodeClients.Outcome;
import dev.tickwire.internal.Bridge;
import dev.tickwire.internal.catalog.CatalogFormat;
import dev.tickwire.internal.client.CatalogCache;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.packed.PackedFormat;
import dev.tickwire.internal.wire.Schema;
import dev.tickwire.internal.wire.packed.Revision;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One instance of a random game, in the real engine and in virtual time, with its clients. */
final class Match implements Puppet.Hooks {
    enum Dialect {
        PACKED_1,
        PACKED_2,
        CATALOG
    }

    final Blueprint blueprint;
    final NodeClients node;
    final Coverage coverage;
    final Schema schema;
    final Map<Revision, PackedFormat> formats = new EnumMap<>(Revision.class);
    final CatalogFormat catalogFormat;
    final CatalogCache catalogs = new CatalogCache();
    final NetIdLedger netIds;
    final Engine engine;
    final Stage stage;
    final List<Client> clients = new ArrayList<>();

    private final Dice dice;
    private final GameClasses classes;
    private final Deque<Client> arriving = new ArrayDeque<>();
    private Runnable gameCode;
    private long ticks;

    /** The engine catches what a hook throws, so a check that fails in one is kept for after the tick. */
    private Throwable hookFailure;

    Match(Blueprint blueprint, ClassLoader loader, NodeClients node, Coverage coverage, Dice dice) {
        this.blueprint = blueprint;
        this.node = node;
        this.coverage = coverage;
        this.dice = dice;
        classes = new GameClasses(blueprint, loader);
        Puppet<?, ?> game = (Puppet<?, ?>) classes.create(blueprint.name());
        game.hooks = this;
        Game definition = classes.define(() -> game);
        GameModel model = Bridge.get().model(definition);
        schema = model.schema();
        for (Revision revision : Revision.values()) formats.put(revision, new PackedFormat(model, revision));
        catalogFormat = new CatalogFormat(model);
        engine = new Engine(model, 1 + (dice.anyLong() >>> 33), null, new SplittableRandom(0));
        stage = new Stage(blueprint, classes, game, dice);
        netIds = new NetIdLedger(stage, coverage);
    }

    long ticks() {
        return ticks;
    }

    Client connect(Dialect dialect) {
        Record join = (Record) inputs(any -> true).of(blueprint.join());
        Client client = switch (dialect) {
            case PACKED_1 -> new Revision1Client(this, join);
            case PACKED_2 -> new Revision2Client(this, join);
            case CATALOG -> new CatalogClient(this, join, dice);
        };
        arriving.add(client);
        return client;
    }

    void disconnect(Client client) {
        clients.remove(client);
        client.leave();
        if (clients.stream().noneMatch(CatalogClient.class::isInstance)) netIds.forget();
    }

    void sendCommands(Client client, int count) {
        RandomValues inputs = inputs(client::canName);
        client.send(Stream.generate(() -> dice.pick(blueprint.commands()))
                .limit(count)
                .map(type -> new Sent(type, (Record) inputs.of(type)))
                .toList());
    }

    /** Runs a tick with this as the game's {@code onTick}, and checks all that it sends. */
    void step(Runnable onTick) {
        gameCode = onTick;
        ticks++;
        boolean isRunning = engine.step();
        if (hookFailure != null) throw new AssertionError(hookFailure.getMessage(), hookFailure);
        for (Client client : clients) client.afterTick();
        assertThat(isRunning).as("the instance runs on").isTrue();
    }

    void finish() {
        List.copyOf(clients).forEach(this::disconnect);
        engine.shutDown();
    }

    @Override
    public Player onJoin(Record fields) {
        Client client = arriving.remove();
        clients.add(client);
        guard(() -> client.onJoin((Player) stage.spawn(blueprint.player()), fields));
        return client.player();
    }

    @Override
    public void onCommand(Player sender, Record params) {
        Outcome outcome =
                dice.chance(0.15) ? new Outcome(false, "nö " + dice.between(0, 999)) : new Outcome(true, null);
        guard(() -> clientOf(sender).orElseThrow().onCommand(params, outcome));
        if (!outcome.ok()) throw new Refusal(outcome.reason());
    }

    @Override
    public void onLeave(Player player) {
        stage.forget(player);
    }

    @Override
    public void onTick() {
        guard(() -> {
            if (ticks == 1) stage.fill(blueprint.instance(), stage.game());
            gameCode.run();
            stage.glide();
            clients.forEach(Client::beforeUpdates);
        });
    }

    Optional<Client> clientOf(Entity entity) {
        return clients.stream().filter(client -> client.player() == entity).findFirst();
    }

    private RandomValues inputs(Predicate<Entity> canBeNamed) {
        return new RandomValues(dice, classes, stage, false, canBeNamed);
    }

    private void guard(Runnable hook) {
        try {
            hook.run();
        } catch (RuntimeException | AssertionError e) {
            if (hookFailure == null) hookFailure = e;
        }
    }
}
