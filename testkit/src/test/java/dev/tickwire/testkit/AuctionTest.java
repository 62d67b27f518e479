package dev.tickwire.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tickwire.Game;
import dev.tickwire.Identity;
import dev.tickwire.InstanceHandle;
import dev.tickwire.Refusal;
import dev.tickwire.Setup;
import dev.tickwire.client.JoinException;
import dev.tickwire.client.Status;
import dev.tickwire.client.Wire;
import dev.tickwire.testkit.Auction.Bid;
import dev.tickwire.testkit.Auction.Bidder;
import dev.tickwire.testkit.Auction.Join;
import dev.tickwire.testkit.Auction.Sold;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The tests of docs/testing.md. */
class AuctionTest {
    private final TestServer server = TestServer.of(Auction.game().build());

    @Test
    void theHighestSealedBidWins() {
        TestClient ada = server.join(new Join("Ada"));
        TestClient bob = server.join(new Join("Bob"));

        assertTrue(ada.send("bid", new Bid(30)).ok());
        assertEquals("too few coins", bob.send("bid", new Bid(500)).reason());
        assertFalse(bob.viewOf(ada).names().contains("bid"));

        server.advance(Duration.ofSeconds(10));
        assertEquals(70, ada.me().getInt("coins"));
        assertEquals(List.of(new Sold(server.playerOf(ada, Bidder.class), 30)), bob.events(Sold.class));
    }

    @Test
    void aRichBidderMayBidMore() {
        TestClient ada = server.join(new Join("Ada"));
        server.playerOf(ada, Bidder.class).coins = 1000;
        ada.send("bid", new Bid(500));

        server.instance(Auction.class).sell();
        server.sync();
        assertEquals(500, ada.me().getInt("coins"));
    }

    @Test
    void aBidOutlastsADropAndAReload() {
        TestClient ada = server.join(new Join("Ada"));
        ada.drop();
        var bid = ada.startSending("bid", new Bid(30));
        ada.resume();
        server.sync();
        assertTrue(bid.getNow(null).ok());

        ada.reload();
        assertEquals(30, ada.me().getInt("bid"));

        ada.drop();
        server.advance(Duration.ofSeconds(30));
        ada.resume();
        assertEquals(Status.SEAT_LOST, ada.status());
    }

    @Test
    void anInviteCodeLetsOthersPlayAndWatch() {
        TestClient ada = server.client().createRoom().join(new Join("Ada"));
        String code = ada.latest().instance().getString("code");
        server.client().room(code).join(new Join("Bob"));
        TestClient cy = server.client().room(code).spectate().join(new Join("Cy"));

        assertEquals(2, cy.latest().players().size());
        assertEquals(List.of(), server.listing());
    }

    @Test
    void onlyMembersGetTheSeatsThatTheBackendKeeps() {
        Game game = Auction.game()
                .admission(applicant -> {
                    if (!applicant.token().startsWith("member:")) throw new Refusal(4100, "members only");
                    return CompletableFuture.completedFuture(Identity.of(applicant.token()));
                })
                .build();
        TestServer club = TestServer.of(game);
        InstanceHandle sale = club.create(Setup.reservedOnly().reserve("member:ada"));

        TestClient ada = club.client().token("member:ada").join(new Join("Ada"));
        JoinException refused = assertThrows(JoinException.class, () -> club.join(new Join("Eve")));

        assertEquals(sale.id(), ada.instanceId());
        assertEquals(4100, refused.code());
        assertEquals("members only", refused.reason());
    }

    @ParameterizedTest
    @EnumSource(Wire.class)
    void noByteGivesABidAway(Wire wire) {
        assertEquals(sentToBob(wire, 30), sentToBob(wire, 99));
    }

    private static List<String> sentToBob(Wire wire, int adasBid) {
        TestServer run =
                TestServer.builder(Auction.game().build()).wire(wire).seed(7).start();
        TestClient ada = run.join(new Join("Ada"));
        TestClient bob = run.join(new Join("Bob"));
        ada.send("bid", new Bid(adasBid));
        run.advance(Duration.ofSeconds(9));
        return bob.received();
    }
}
