package dev.tickwire.internal.redis;

import static java.util.Objects.requireNonNull;

import dev.tickwire.internal.cluster.Node;
import dev.tickwire.internal.engine.Engine;
import dev.tickwire.internal.engine.Entrant;
import dev.tickwire.internal.engine.Slots;
import dev.tickwire.internal.model.GameModel;
import dev.tickwire.internal.model.SeatingRules;
import dev.tickwire.internal.model.Settings;
import dev.tickwire.internal.seating.Destination;
import dev.tickwire.internal.seating.Neighbours;
import dev.tickwire.internal.seating.Passage;
import dev.tickwire.internal.seating.RoomName;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns one game's joins into questions for Redis, and its seats into facts. */
final class RedisNeighbours implements Neighbours {
    final FactKeys keys;
    final Stock stock;

    private final Settings settings;
    private final SeatingRules rules;
    private final Keeper keeper;
    private final Supplier<Status> status;
    private final Listings listings;
    private final SecureRandom random = new SecureRandom();

    RedisNeighbours(GameModel game, Keeper keeper, Supplier<Status> status) {
        this.keeper = keeper;
        this.status = status;
        settings = game.settings();
        rules = settings.seating();
        keys = new FactKeys(game);
        stock = new Stock(settings, keys, keeper.ledger, keeper::slot);
        listings = new Listings(keeper, keys);
    }

    @Override
    public boolean exist() {
        return true;
    }

    @Override
    public int slot() {
        return keeper.slot();
    }

    @Override
    public void noteChange(Engine engine) {
        stock.noteChange(engine);
    }

    @Override
    public Runnable noteSecret(String secret, Runnable revoke) {
        return keeper.ledger.noteFact(() -> keys.secret(secret), Fact.exclusive(revoke));
    }

    @Override
    public Runnable noteTie(String identityId, @Nullable String pool) {
        return keeper.ledger.noteFact(() -> keys.tie(identityId, pool), Fact.plain(System.currentTimeMillis(), ""));
    }

    @Override
    public CompletableFuture<?> told() {
        return keeper.told();
    }

    @Override
    public CompletableFuture<Optional<byte[]>> listing(boolean toSpectate, Executor pool) {
        return listings.ask(toSpectate, pool);
    }

    @Override
    public CompletableFuture<?> redirect(Stray stray) {
        Integer schema = stray.schema();
        CompletableFuture<Optional<Node>> found = schema == null
                ? keeper.otherInSlot(stray.slot())
                : keeper.readNodes()
                        .thenApply(nodes -> nodes.hosting(new Node.Hosted(keys.game, FactKeys.hex(schema))));
        return found.handle((node, failure) -> {
            if (failure != null) throw Claim.unreachable();
            if (node.isPresent()) throw Claim.moved(node.get().url().text());
            return node;
        });
    }

    @Override
    public Passage ask(Quest quest) {
        Destination destination = withCode(quest.destination());
        // Such a client has asked for no instance, unless all of the game's are made for someone.
        if (destination instanceof Destination.Pool && !quest.mayMove() && !rules.isBackendOnly())
            return Passage.straightTo(destination);
        Entrant entrant = quest.entrant();
        Question question = new Question(keys, quest.isPacked(), quest.mayMove());
        String secret = quest.ticket().key();
        if (secret != null) question.withSecret(keys.secret(secret));
        if (destination instanceof Destination.Room room) {
            question.forRoom(keys.room(room.name()), rules.roomsOnDemand() && !entrant.isSpectator());
        } else if (destination instanceof Destination.NewRoom room) {
            question.forRoom(keys.room(requireNonNull(room.code())), true);
        } else if (destination instanceof Destination.OneInstance instance) {
            question.forSlot(Slots.ofInstance(instance.id()));
        } else if (destination instanceof Destination.Pool pool) {
            askForPool(question, pool.key(), quest);
        }
        return claim(destination, question);
    }

    private void askForPool(Question question, String pool, Quest quest) {
        if (quest.entrant().isSpectator()) {
            question.toWatch(keys.watchable(pool));
            return;
        }
        question.forPool(
                keys.openSeats(pool),
                keys.client(quest.ticket(), quest.entrant()),
                !rules.isBackendOnly(),
                settings.seats());
        String id = quest.entrant().seatHolderId();
        if (id != null)
            question.asIdentity(keys.reservation(id), keys.tie(id, null), keys.tie(id, pool), rules.tiesSeats());
    }

    @Override
    public Passage askToCreate(Destination place) {
        Destination destination = withCode(place);
        Question question = new Question(keys, false, false);
        if (destination instanceof Destination.Room room) question.forRoom(keys.room(room.name()), true);
        if (destination instanceof Destination.NewRoom room)
            question.forRoom(keys.room(requireNonNull(room.code())), true);
        return claim(destination, question);
    }

    /** A code that is in use sends its client to that room's node, where it draws another. */
    private Destination withCode(Destination destination) {
        return destination instanceof Destination.NewRoom
                ? new Destination.NewRoom(RoomName.newCode(random))
                : destination;
    }

    private Passage claim(Destination destination, Question question) {
        return new Claim(keeper, destination, question, status);
    }
}
