package dev.tickwire.examples.dice;

import static dev.tickwire.Sync.Role.TICK;

import dev.tickwire.Arrival;
import dev.tickwire.Command;
import dev.tickwire.Creation;
import dev.tickwire.Departure;
import dev.tickwire.Game;
import dev.tickwire.Instance;
import dev.tickwire.MaxSize;
import dev.tickwire.Range;
import dev.tickwire.Refusal;
import dev.tickwire.Scheduled;
import dev.tickwire.Sync;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One table of Liar's Dice. Nothing happens on a tick: commands and one timer move the game on. */
public final class Table extends Instance<Table.Join, Gambler> {
    static final Duration PUBLIC_WAIT = Duration.ofSeconds(20);
    static final Duration REVEAL_LENGTH = Duration.ofSeconds(8);

    /** The game. The build hands this to {@code tickwire generate} for the page's client and types. */
    public static Game game() {
        return game(Shaker.FAIR);
    }

    static Game game(Shaker shaker) {
        return Game.builder("dice", Table.class, () -> new Table(shaker))
                .entities(Remark.class)
                .events(TimedOut.class)
                .tickRate(10)
                .seats(Rules.STANDARD.seats())
                .spectators(20)
                .invites(host -> Objects.requireNonNullElse(host.fields().rules(), Rules.STANDARD))
                .grace(Duration.ofMinutes(2)) // Long enough to leave a phone's browser and send the invitation.
                .build();
    }

    enum Phase {
        WAITING,
        BIDDING,
        REVEAL
    }

    /** Only a host's rules are read. */
    record Join(
            @MaxSize(bytes = Gambler.NAME_BYTES) String name,
            @Nullable Rules rules) {}

    record Say(@MaxSize(bytes = Remark.TEXT_BYTES) String text) {}

    /** Tells a player that a move was made for it. */
    record TimedOut() {}

    /** What the lobby's listing says of a public table. */
    record Sign(String host, int round) {}

    @Sync Rules rules = Rules.STANDARD;
    @Sync @MaxSize(bytes = 8) @Nullable
    String code;

    @Sync @Range(min = 0, max = 255) int spectators;
    @Sync Phase phase = Phase.WAITING;
    @Sync(as = TICK) long endsAt; // A page counts down to this by itself, so a running clock costs no bytes.

    @Sync @Range(min = 0, max = Bid.MAX_COUNT) int round;
    @Sync @Range(min = 0, max = Rules.MAX_SEATS - 1) int turn;
    @Sync @Range(min = 0, max = Rules.MAX_SEATS - 1) int bidder;
    @Sync @Nullable
    Bid bid;

    @Sync @Nullable
    Showdown showdown;

    @Sync @MaxSize(bytes = Gambler.NAME_BYTES) @Nullable
    String winner;

    private final Chairs chairs = new Chairs(this);
    private final Chat chat = new Chat(this);
    private final Shaker shaker;
    private @Nullable Scheduled timer;
    private int guests;

    private Table(Shaker shaker) {
        this.shaker = shaker;
    }

    // Coming and going.

    @Override
    protected void onCreate(Creation creation) {
        rules = creation.settings(Rules.class).orElse(Rules.STANDARD);
        code = creation.room().orElse(null);
        seats().resize(rules.seats());
        waitForPlayers();
    }

    @Override
    protected Gambler onJoin(Arrival<Join> arrival) {
        String name = Chat.tidy(arrival.fields().name());
        if (name.isEmpty()) name = "Guest " + ++guests;
        if (arrival.isSpectator()) {
            spectators++;
            return new Gambler(name, 0);
        }
        Gambler gambler = chairs.seat(name);
        if (gambler.host) advertise(name);
        chat.announce(name + " sits down.");
        return gambler;
    }

    @Override
    protected void onDrop(Gambler gambler) {
        gambler.away = true;
    }

    @Override
    protected void onResume(Gambler gambler) {
        gambler.away = false;
    }

    @Override
    protected void onLeave(Gambler gambler, Departure departure) {
        if (seats().isSpectator(gambler)) {
            spectators--;
            return;
        }
        if (gambler.host) chairs.people().findFirst().ifPresent(heir -> heir.host = true);
        advertise();
        if (phase == Phase.WAITING) {
            chat.announce(gambler.name + " leaves.");
            return;
        }
        Gambler bot = chairs.seatBot(gambler.chair);
        bot.inherit(gambler);
        if (hasTurn(bot)) giveTurn(bot);
        chat.announce(gambler.name + " leaves, and " + bot.name + " takes over.");
    }

    // Commands. A refusal reaches its sender alone, and a spectator may send only those that say so.

    @Command
    void start(Gambler gambler) {
        if (phase != Phase.WAITING) throw new Refusal("The game has begun");
        if (chairs.host().filter(host -> host != gambler && !host.away).isPresent()) {
            throw new Refusal("Only the host can start the game");
        }
        startGame();
    }

    @Command
    void raise(Gambler gambler, Bid raised) {
        if (!hasTurn(gambler)) throw new Refusal("It is not your turn");
        if (!raised.beats(bid)) throw new Refusal("Bid more dice, or as many of a higher face");
        if (raised.count() > chairs.diceInPlay()) throw new Refusal("There aren't that many dice");
        bid = raised;
        bidder = gambler.chair;
        gambler.lastBid = raised;
        giveTurn(chairs.after(turn));
    }

    @Command
    void challenge(Gambler gambler) {
        if (!hasTurn(gambler)) throw new Refusal("It is not your turn");
        if (bid == null) throw new Refusal("There is no bid to call");
        Showdown result = Showdown.of(bid, bidder, gambler.chair, players());
        showdown = result;
        phase = Phase.REVEAL;
        for (Gambler each : players()) each.cupLifted = true; // No die changes, yet all are now sent to everyone.
        countDown(REVEAL_LENGTH, () -> endRound(result));
    }

    /** Cuts the reveal short, once everyone has seen enough. */
    @Command
    void ready(Gambler gambler) {
        if (showdown == null) return;
        gambler.ready = true;
        if (chairs.people().allMatch(each -> each.ready || each.away)) endRound(showdown);
    }

    @Command(perSecond = 2, spectators = true)
    void say(Gambler gambler, Say say) {
        chat.say(gambler, say.text());
    }

    // The course of a game.

    private void waitForPlayers() {
        phase = Phase.WAITING;
        round = 0;
        seats().unlock();
        advertise();
        if (code == null) countDown(PUBLIC_WAIT, this::startGame);
    }

    private void startGame() {
        seats().lock();
        chairs.fillWithBots();
        winner = null;
        for (Gambler gambler : players()) gambler.diceLeft = rules.dice();
        startRound(chairs.at(random().nextInt(rules.seats())));
    }

    private void startRound(Gambler opener) {
        phase = Phase.BIDDING;
        round++;
        advertise();
        for (Gambler gambler : players()) gambler.cover(shaker.roll(gambler, random()));
        giveTurn(opener);
    }

    private void giveTurn(Gambler gambler) {
        turn = gambler.chair;
        Duration limit = gambler.bot ? Bot.thinkingTime(random()) : Duration.ofSeconds(rules.turnSeconds());
        countDown(limit, () -> moveFor(gambler));
    }

    private void moveFor(Gambler gambler) {
        if (!gambler.bot) events().to(gambler, new TimedOut());
        new Bot(gambler.dice, chairs.diceInPlay())
                .raise(bid, random())
                .ifPresentOrElse(raised -> raise(gambler, raised), () -> challenge(gambler));
    }

    private void endRound(Showdown result) {
        stopClock();
        bid = null;
        showdown = null;
        Gambler loser = chairs.at(result.loser());
        if (--loser.diceLeft == 0) chat.announce(loser.name + " is out.");
        List<Gambler> left = chairs.withDice();
        if (left.size() == 1) endGame(left.get(0));
        else startRound(loser.diceLeft > 0 ? loser : chairs.after(loser.chair));
    }

    private void endGame(Gambler last) {
        winner = last.name;
        last.wins++;
        chat.announce(last.name + " wins!");
        chairs.dismissBots();
        for (Gambler gambler : players()) gambler.cover(List.of());
        waitForPlayers();
    }

    private boolean hasTurn(Gambler gambler) {
        return phase == Phase.BIDDING && turn == gambler.chair;
    }

    private void advertise() {
        chairs.host().ifPresent(host -> advertise(host.name));
    }

    private void advertise(String host) {
        seats().setMetadata(new Sign(host, round));
    }

    private void countDown(Duration length, Runnable atItsEnd) {
        stopClock();
        endsAt = tick() + timers().ticksIn(length);
        timer = timers().after(length, atItsEnd);
    }

    private void stopClock() {
        if (timer != null) timer.cancel();
    }
}
