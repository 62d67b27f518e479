/**
 * A deterministic simulation of the real engine, sessions and Java client.
 *
 * <p>A seed picks the {@code Rules} of a game, the {@code Moves} that its {@code Arena} makes, and the {@code Mishap}s
 * that befall each {@code Page}'s {@code Cable}. After each send the {@code Chronicle} copies the game's plain objects
 * into a {@code Moment}, which travels down each cable behind that send's frame. A {@code Watch} then holds the client
 * to it. None of those reads the engine's replicas or uses its codecs.
 */
@NullMarked
package dev.tickwire.simulation;

import org.jspecify.annotations.NullMarked;
