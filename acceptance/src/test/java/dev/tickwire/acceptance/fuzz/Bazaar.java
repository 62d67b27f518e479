package dev.tickwire.acceptance.fuzz;

import static dev.tickwire.Sync.Audience.OWNER;
import static dev.tickwire.Sync.Role.ANGLE;
import static dev.tickwire.Sync.Role.SINCE;
import static dev.tickwire.Sync.Role.TICK;
import static dev.tickwire.Sync.Role.VX;
import static dev.tickwire.Sync.Role.VY;
import static dev.tickwire.Sync.Role.X;
import static dev.tickwire.Sync.Role.Y;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickwire.Arrival;
import dev.tickwire.Catalog;
import dev.tickwire.Catalog.Codec;
import dev.tickwire.Command;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Past;
import dev.tickwire.Player;
import dev.tickwire.Range;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import dev.tickwire.View;
import dev.tickwire.math.Quat;
import dev.tickwire.math.Vec2;
import dev.tickwire.math.Vec3;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A game that takes a value of every sort from its clients, and shows it to them all. It fails if it is ever handed one
 * that its declarations rule out.
 */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
public final class Bazaar extends Instance<Bazaar.Join, Bazaar.Trader> {
    enum Guild {
        SMITHS,
        WEAVERS,
        COOKS
    }

    record Ware(
            @Range(min = -5, max = 90) int price,
            @MaxSize(bytes = 6) String label) {
        Ware {
            require(price >= -5 && price <= 90 && fits(label, 6));
        }
    }

    record Join(
            @MaxSize(bytes = 12) String name,
            Guild guild,
            boolean isNew,
            @Range(min = 0, max = 9, decimals = 1) double luck,
            @MaxSize(items = 3) List<Ware> wares,
            @MaxSize(items = 2, bytes = 4) Map<String, Integer> debts,
            @MaxSize(bytes = 4) byte[] seal,
            @Nullable Ware gift,
            @Range(min = -9, max = 9, decimals = 1) Vec2 home) {
        Join {
            require(fits(name, 12) && guild != null && luck >= 0 && luck <= 9 && seal.length <= 4);
            require(wares.size() <= 3 && debts.size() <= 2 && Math.abs(home.x()) <= 9 && Math.abs(home.y()) <= 9);
        }
    }

    record Pose(
            @Range(min = 0, max = 500, decimals = 1) double x,

            @Sync(as = ANGLE) @Range(min = 0, max = 6.2832, decimals = 3) @Catalog(codec = Codec.ANGLE) double angle,

            @Range(min = 0, max = 1, decimals = 2) @Catalog(codec = Codec.UNORM) double thirst,

            @Range(min = -1, max = 1, decimals = 2) @Catalog(codec = Codec.SNORM) double lean,

            @Catalog(codec = Codec.F16) float height,
            float weight,
            @Range(min = -9, max = 9, decimals = 2) Vec3 aim,
            Quat turn) {
        Pose {
            require(x >= 0 && x <= 500 && angle >= 0 && angle <= 6.2832);
            require(thirst >= 0 && thirst <= 1 && Math.abs(lean) <= 1);
            require(Double.isFinite(0.0 + height + weight + aim.x() + aim.y() + aim.z() + turn.x() + turn.w()));
        }
    }

    record Offer(
            @MaxSize(items = 4) List<Ware> wares,
            @MaxSize(items = 5) List<@Range(min = 1, max = 6) Integer> dice,
            @MaxSize(items = 3, bytes = 4) Map<String, Guild> owners,
            @MaxSize(bytes = 8) byte[] seal,
            @Nullable Ware gift,

            @Range(min = 0, max = 70_000) @Catalog(codec = Codec.VARU) int stock,

            @Catalog(codec = Codec.VARI) int balance,
            @Sync(as = TICK) long dueAt) {
        Offer {
            require(wares.size() <= 4 && owners.size() <= 3 && seal.length <= 8 && stock >= 0 && stock <= 70_000);
            require(dice.size() <= 5 && dice.stream().allMatch(die -> die >= 1 && die <= 6));
        }
    }

    record Aim(
            Cart cart,
            Thief thief,
            @Sync(as = TICK) @Catalog(codec = Codec.TICK_LO) long seenAt) {}

    record Cry(@MaxSize(bytes = 12) String words, Trader from) {}

    static final class Trader extends Player {
        @Sync(as = X) @Range(min = 0, max = 500, decimals = 1) double x = 250;
        @Sync(as = Y) @Range(min = 0, max = 500, decimals = 1) double y = 250;
        @Sync Join papers;
        @Sync Pose pose;
        @Sync Offer offer;
        @Sync Cart cart;
        @Sync(to = OWNER) int purse;
        @Sync(to = OWNER) @MaxSize(items = 9) List<Integer> receipts = new ArrayList<>(List.of(1, 2, 3));
    }

    static final class Cart extends Entity {
        @Sync(as = X) @Range(min = 0, max = 500, decimals = 1) double x = 240;
        @Sync(as = Y) @Range(min = 0, max = 500, decimals = 1) double y = 260;
        @Sync(as = VX) @Range(min = -50, max = 50, decimals = 1) double vx = 7;
        @Sync(as = VY) @Range(min = -50, max = 50, decimals = 1) double vy = -3;
        @Sync(as = SINCE) long since;
    }

    static final class Thief extends Entity {
        @Sync boolean isSeen = true;

        @Override
        protected boolean visibleTo(Player viewer) {
            return isSeen;
        }
    }

    @Sync Guild ruler = Guild.COOKS;

    private Cart cart;

    public static Game game() {
        return Game.builder("bazaar", Bazaar.class, Bazaar::new)
                .entities(Cart.class, Thief.class)
                .events(Cry.class)
                .tickRate(4)
                .sendRate(4)
                .view(View.radius(200).orClientRegion(400))
                .grid("crowd", 250, Trader.class, Cart.class)
                .admission(applicant ->
                        CompletableFuture.completedFuture(Identity.anonymous().withDebug()))
                .grace(Duration.ofMillis(500))
                .roomsOnDemand()
                .spectators(2)
                .build();
    }

    @Override
    protected Trader onJoin(Arrival<Join> arrival) {
        Trader trader = new Trader();
        trader.papers = arrival.fields();
        spawn(new Thief());
        return trader;
    }

    @Override
    protected void onTick(double dt) {
        if (tick() % 3 == 1) {
            destroy(cart);
            cart = spawn(new Cart());
            cart.since = tick();
            events().bytesToAll(7, new byte[] {1, 2});
        }
        for (Trader trader : players()) {
            trader.y += 1.5;
            trader.purse += 20;
            Collections.rotate(trader.receipts, 1);
        }
    }

    @Command(latest = true)
    void pose(Trader trader, Pose pose) {
        trader.pose = pose;
        trader.x = pose.x;
    }

    @Command(perTick = 1)
    void offer(Trader trader, Offer offer) {
        trader.offer = offer;
    }

    @Command
    void aim(Trader trader, Aim aim, Past past) {
        trader.cart = aim.cart;
        if (aim.thief != null) aim.thief.isSeen = false;
        require(past.tick() <= tick()
                && past.near(Cart.class, trader.x, trader.y, 50).size() <= 1);
    }

    @Command(perSecond = 2)
    void cry(Trader trader) {
        events().toAll(new Cry(trader.papers.name, trader));
        throw new Refusal("hush");
    }

    private static boolean fits(String text, int maxBytes) {
        return text.getBytes(UTF_8).length <= maxBytes;
    }

    private static void require(boolean holds) {
        if (!holds) throw new AssertionError("The game was handed a value that its declaration rules out");
    }
}
