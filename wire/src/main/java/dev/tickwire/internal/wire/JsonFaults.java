package dev.tickwire.internal.wire;

import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;

/** Words the faults in a JSON file for whoever saved it. */
public final class JsonFaults {
    private JsonFaults() {}

    /** Leaves out Jackson's advice on its own settings, which is for a programmer. */
    public static String describe(String what, JacksonException fault) {
        TokenStreamLocation at = fault.getLocation();
        String cause = String.valueOf(fault.getOriginalMessage())
                .replaceFirst(
                        ": enable `.*| \\((not recognized|for root starting|start marker|consider enabling).*", "");
        return "the " + what + " is not JSON" + (at == null ? "" : " at line " + at.getLineNr()) + ": " + cause;
    }
}
