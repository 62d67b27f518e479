package dev.tickwire.internal.client;

import java.util.List;

/** What a session needs to know of its game, whether a schema or a catalog told it. */
public record Outline(int tickRate, List<String> entityTypes, List<String> eventTypes) {}
