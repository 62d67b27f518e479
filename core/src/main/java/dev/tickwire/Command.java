package dev.tickwire;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets clients call a method of an {@link Instance}, by its name. The method is {@code void}, and takes the player who
 * sent it and, optionally, a record of params and then a {@link Past}. Commands run at the start of a tick, in the order in which they came.
 *
 * <p>Throw a {@link Refusal} to tell the sender no. Any other exception is logged, and the sender is told only that the
 * command failed. Neither undoes what the method has already changed.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Command {
    /** How often one player may send this, in bursts of up to a second's worth. Further ones are refused. */
    double perSecond() default Double.POSITIVE_INFINITY;

    /**
     * How many of these one player gets in a tick, from 1 to 4, or 0 for any number. A further one waits for the next
     * tick, and so do the commands behind it. So a command that is one step of movement can't be used to go faster.
     */
    int perTick() default 0;

    /** Whether only a player's newest of these in each tick runs, as suits an aim. The older ones count as applied. */
    boolean latest() default false;

    /** If there are any, a sender's {@link Identity} must have one of them. Others are refused. */
    String[] roles() default {};

    /** Whether {@linkplain Arrival#isSpectator spectators} may send this too. If not, they are refused. */
    boolean spectators() default false;
}
