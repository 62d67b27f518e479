package dev.tickwire.acceptance.fuzz;

import java.util.List;

/** A parser, with what it takes to call it as the product does. */
public interface Target {
    /** Returns inputs that the parser takes. */
    List<byte[]> seeds();

    /** Returns false for the parser's own way of refusing. Whatever it throws is a finding. */
    boolean accepts(byte[] input) throws Exception;
}
