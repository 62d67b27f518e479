package dev.tickwire.internal.transport;

import dev.tickwire.internal.guard.Limit;
import dev.tickwire.internal.guard.OverLimit;
import dev.tickwire.internal.guard.Quota;
import java.net.InetAddress;
import java.time.Duration;

/** What each address has taken in all of a server's games. */
final class Quotas {
    private final AddressCounts heldSeats;
    private final AddressCounts rooms;
    private final AddressBuckets guesses;
    private final LimitListener listener;

    Quotas(ConnectionLimits limits, LimitListener listener) {
        heldSeats = new AddressCounts(limits.heldSeatsPerAddress());
        rooms = new AddressCounts(limits.roomsPerAddress());
        guesses = new AddressBuckets(limits.unknownRoomsPerMinute(), Duration.ofMinutes(1));
        this.listener = listener;
    }

    Quota of(Object key, InetAddress address) {
        return new Quota() {
            @Override
            public void checkNewSeat() {
                if (heldSeats.of(key) < heldSeats.limit) return;
                throw OverLimit.tryLater(
                        Limit.HELD_SEATS,
                        "%d seats are being held for this address: return to one, or wait".formatted(heldSeats.limit));
            }

            @Override
            public boolean tryHoldSeat() {
                if (heldSeats.tryTake(key)) return true;
                listener.onLimit(Limit.HELD_SEATS, address);
                return false;
            }

            @Override
            public void releaseSeat() {
                heldSeats.release(key);
            }

            @Override
            public void checkRoomLookup() {
                if (guesses.hasAnyLeft(key, System.nanoTime())) return;
                throw OverLimit.tryLater(
                        Limit.UNKNOWN_ROOMS,
                        "this address has asked for too many rooms that don't exist: wait a moment");
            }

            @Override
            public void noteUnknownRoom() {
                guesses.spend(key, System.nanoTime());
            }

            @Override
            public void takeRoom() {
                if (rooms.tryTake(key)) return;
                throw OverLimit.tryLater(
                        Limit.ROOMS, "this address has created %d rooms that are still open".formatted(rooms.limit));
            }

            @Override
            public void releaseRoom() {
                rooms.release(key);
            }
        };
    }
}
