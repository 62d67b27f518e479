package dev.tickwire.internal.engine;

/**
 * The terms on which a connection takes a seat that has had another.
 *
 * @param carriesOn whether the count of commands goes on, as for the same client
 * @param ousterCode what to close the other with, if it still looks alive
 * @param goneCode what to close this one with, if the seat has gone by the time that the instance hears of it
 */
record Comeback(boolean carriesOn, int ousterCode, int goneCode) {}
