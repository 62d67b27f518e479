package dev.tickwire.internal.session;

import dev.tickwire.internal.engine.Ticket;
import dev.tickwire.internal.wire.CloseCode;
import dev.tickwire.internal.wire.ProtocolException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A packed client's way to keep its seat: a {@code join.}, {@code resume.} or {@code claim.} subprotocol. */
final class SeatSecret {
    private static final Pattern OFFER = Pattern.compile("(join|resume|claim)\\.(.*)");
    private static final Pattern PARTS = Pattern.compile("([\\w-]{22})\\.([\\w-]{1,22})\\.([0-9]{1,15})");

    private SeatSecret() {}

    /** Reads a request's, or throws a {@link ProtocolException} that doesn't quote it. */
    static Ticket of(Caller caller) {
        List<Matcher> offers = caller.subprotocols().stream()
                .map(OFFER::matcher)
                .filter(Matcher::matches)
                .toList();
        if (offers.isEmpty()) return Ticket.NONE;
        Ticket.Purpose purpose = Ticket.Purpose.valueOf(offers.get(0).group(1).toUpperCase(Locale.ROOT));
        Matcher parts = PARTS.matcher(offers.get(0).group(2));
        if (offers.size() > 1 || !parts.matches()) {
            throw new ProtocolException(
                    purpose == Ticket.Purpose.JOIN ? CloseCode.REFUSED : CloseCode.SEAT_GONE,
                    "offer one join., resume. or claim. subprotocol, with a secret of 22 characters, a client and an attempt");
        }
        return new Ticket.Secret(purpose, parts.group(1), parts.group(2), Long.parseLong(parts.group(3)));
    }
}
