package dev.tickwire.client;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Departure;
import dev.tickwire.Entity;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Refusal;
import dev.tickwire.Sync;
import java.time.Duration;
import java.util.Queue;

/** A game in which coins and goods always add up to ten. */
final class Shop extends Instance<Shop.Join, Shop.Customer> {
    record Join(@MaxSize(bytes = 16) String name) {}

    record Buy(int count) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Post(@MaxSize(bytes = 200_000) byte[] poster) {}

    record Greeting(@MaxSize(bytes = 16) String name) {}

    static final class Customer extends Player {
        @Sync @MaxSize(bytes = 16) String name;
        @Sync int goods;
        @Sync(to = Sync.Audience.OWNER) int coins = 10;
    }

    static final class Parcel extends Entity {
        @Sync int count;
    }

    @Sync @MaxSize(bytes = 200_000) byte[] poster = {};

    private final Queue<String> departures;

    private Shop(Queue<String> departures) {
        this.departures = departures;
    }

    static Game game(Queue<String> departures) {
        return Game.builder("shop", Shop.class, () -> new Shop(departures))
                .entities(Parcel.class)
                .events(Greeting.class)
                .tickRate(200)
                .sendRate(100)
                .seats(2)
                .maxInstances(2)
                .roomsOnDemand()
                .build();
    }

    @Override
    protected Customer onJoin(Arrival<Join> arrival) {
        if (arrival.fields().name().isEmpty()) throw new Refusal("give a name");
        Customer customer = new Customer();
        customer.name = arrival.fields().name();
        timers().after(Duration.ZERO, () -> events().toAll(new Greeting(customer.name)));
        return customer;
    }

    @Override
    protected void onLeave(Customer customer, Departure departure) {
        departures.add(customer.name + " " + departure.reason() + " with " + customer.goods);
    }

    @Command
    void buy(Customer customer, Buy buy) {
        if (buy.count() > customer.coins) throw new Refusal("can't afford " + buy.count());
        customer.coins -= buy.count();
        customer.goods += buy.count();
        if (buy.count() > 0) spawn(new Parcel()).count = buy.count();
    }

    @Command
    void post(Customer customer, Post post) {
        poster = post.poster();
    }

    @Command
    void steal(Customer customer) {
        seats().kick(customer, 4100, "thief");
    }
}
