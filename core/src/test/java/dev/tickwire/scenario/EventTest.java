package dev.tickwire.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickwire.scenario.Yard.Shout;
import org.junit.jupiter.api.Test;

class EventTest {
    private final Rig<Yard> rig = Rig.yard();
    private final Yard yard = rig.game;

    @Test
    void eachPlayerHearsWhatIsMeantForItOnceAndInOrder() {
        Guest ada = rig.join("Ada");
        Guest bob = rig.join("Bob");
        yard.kid("Bob").x = 500;

        yard.events().near(450, 0, 50, new Shout("near Bob"));
        yard.events().toAll(new Shout("all"));
        yard.events().to(yard.kid("Ada"), new Shout("Ada"));
        yard.events().near(0, 0, 499, new Shout("near Ada"));
        rig.step(50);

        assertThat(ada.shouts()).containsExactly("all", "Ada", "near Ada");
        assertThat(bob.shouts()).containsExactly("near Bob", "all");
        assertThat(ada.all("Shout")).isEmpty();
    }

    @Test
    void aNewcomerHearsWhatIsSaidFromItsOwnJoinOn() {
        rig.join("Ada");
        yard.events().toAll(new Shout("before"));
        yard.whenJoined = name -> {
            Yard.Kid kid = new Yard.Kid(name);
            yard.events().to(kid, new Shout("welcome"));
            yard.events().toAll(new Shout(name + " is here"));
            return kid;
        };

        assertThat(rig.join("Bob").shouts()).containsExactly("welcome", "Bob is here");
    }

    @Test
    void whatWasSaidToABotDoesNotReachTheClientThatTakesItOver() {
        rig.join("Ada");
        Yard.Kid bot = yard.spawn(new Yard.Kid("Bot"));
        yard.events().to(bot, new Shout("for the bot"));
        yard.whenJoined = name -> bot;

        Guest heir = rig.join("Bob");

        assertThat(heir.me()).containsEntry("name", "Bot");
        assertThat(heir.shouts()).isEmpty();
    }

    @Test
    void anUnlistedEventNamesTheFix() {
        rig.join("Ada");

        assertThatThrownBy(() -> yard.events().toAll(new Yard.Walk(1))).hasMessageContaining("Add events(Walk.class)");
    }
}
