package dev.tickwire.simulation;

import dev.tickwire.client.GameObject;

/** An object that a client holds, and the portrait that it was last found to match. */
record Sighting(GameObject object, Portrait portrait, Portrait.Standing standing) {
    Life life() {
        return portrait.life();
    }
}
