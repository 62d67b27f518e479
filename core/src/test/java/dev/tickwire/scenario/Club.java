package dev.tickwire.scenario;

import static dev.tickwire.Sync.Audience.OWNER;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Disposal;
import dev.tickwire.Drain;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Player;
import dev.tickwire.Sync;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A game for the tests of seating, which writes down its hooks. */
final class Club extends Instance<Club.Join, Club.Member> {
    record Join(
            @MaxSize(bytes = 16) String name,
            @MaxSize(bytes = 16) String mode) {}

    record Toast(@MaxSize(bytes = 16) String by) {}

    static final class Member extends Player {
        @Sync @MaxSize(bytes = 16) final String name;
        @Sync(to = OWNER) int drinks;

        Member(String name) {
            this.name = name;
        }
    }

    final List<String> log = new ArrayList<>();
    final Map<String, Member> members = new HashMap<>();
    final Map<String, Arrival<Join>> arrivals = new HashMap<>();
    Creation creation;
    Disposal disposal;
    Consumer<Club> whenCreated;
    BiConsumer<Club, Member> whenJoined;
    Consumer<Member> whenLeft = member -> {};

    @Override
    protected void onCreate(Creation given) {
        creation = given;
        log.add("create");
        whenCreated.accept(this);
    }

    @Override
    protected Member onJoin(Arrival<Join> arrival) {
        Member member = new Member(arrival.fields().name());
        whenJoined.accept(this, member);
        members.put(member.name, member);
        arrivals.put(member.name, arrival);
        log.add("join " + member.name);
        return member;
    }

    @Override
    protected void onDrop(Member member) {
        log.add("drop " + member.name);
    }

    @Override
    protected void onResume(Member member) {
        log.add("resume " + member.name);
    }

    @Override
    protected void onLeave(Member member, Departure departure) {
        log.add("leave " + member.name + " " + departure);
        whenLeft.accept(member);
    }

    @Override
    protected void onDrain(Drain drain) {
        log.add("drain " + drain.timeLeft().toSeconds());
    }

    @Override
    protected void onDispose(Disposal given) {
        disposal = given;
        log.add("dispose " + given.reason());
    }

    @Command
    void drink(Member member) {
        member.drinks++;
    }

    @Command(perTick = 1)
    void sip(Member member) {
        member.drinks++;
    }

    @Command(spectators = true)
    void toast(Member member) {
        events().toAll(new Toast(member.name));
    }
}
