package dev.tickwire.acceptance.crosslanguage;

import dev.tickwire.Entity;
import dev.tickwire.acceptance.crosslanguage.Type.Axis;
import dev.tickwire.acceptance.crosslanguage.Type.Member;
import dev.tickwire.acceptance.crosslanguage.Type.Real;
import dev.tickwire.acceptance.crosslanguage.Type.Struct;
import java.util.Arrays;
import java.util.List;

/** Moves an object in straight lines, which now and then bend, stop or bounce off the world's edge. */
final class Glide {
    private final Entity entity;
    private final List<Member> axes;
    private final int tickRate;
    private final Dice dice;
    private final double[] unitsPerTick;

    Glide(Entity entity, Struct type, int tickRate, Dice dice) {
        this.entity = entity;
        this.axes = axesOf(type);
        this.tickRate = tickRate;
        this.dice = dice;
        unitsPerTick = new double[axes.size()];
        turn();
    }

    static boolean suits(Struct type) {
        return type.isMovable() && !type.hasFormula();
    }

    void step() {
        if (dice.chance(0.3 / tickRate)) turn();
        for (int i = 0; i < unitsPerTick.length; i++) {
            Member axis = axes.get(i);
            double place = ((Number) GameClasses.get(entity, axis.name())).doubleValue() + unitsPerTick[i];
            if (place < 0 || place > Axis.EXTENT) {
                unitsPerTick[i] = -unitsPerTick[i];
            } else if (((Axis) axis.type()).number() instanceof Real real) {
                GameClasses.set(entity, axis.name(), real.isFloat() ? (Object) (float) place : (Object) place);
            } else {
                GameClasses.set(entity, axis.name(), (int) Math.round(place));
            }
        }
    }

    private void turn() {
        double unitsPerSecond = dice.pick(List.of(0.0, 0.01, 3.0, 20.0, 100.0));
        Arrays.setAll(unitsPerTick, axis -> (2 * dice.fraction() - 1) * unitsPerSecond / tickRate);
    }

    private static List<Member> axesOf(Struct type) {
        return type.members().stream()
                .filter(member -> member.type() instanceof Axis)
                .toList();
    }
}
