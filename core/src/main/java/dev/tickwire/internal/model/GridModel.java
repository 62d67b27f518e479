package dev.tickwire.internal.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** A grid in which the objects of some types are counted. */
public record GridModel(String name, double cellSize, List<ObjectModel> types, Area area) {
    private static final int MAX_CELLS = 65_536;

    /** A grid as a game's builder was told of it. */
    public record Request(String name, double cellSize, List<Class<?>> types) {}

    static List<GridModel> read(List<Request> requests, Map<Class<?>, ObjectModel> spawnable, Faults faults) {
        List<GridModel> grids = new ArrayList<>();
        for (Request request : requests) {
            String culprit = "The grid \"%s\"".formatted(request.name);
            List<ObjectModel> types = new ArrayList<>();
            for (Class<?> type : new LinkedHashSet<>(request.types)) {
                ObjectModel model = spawnable.get(type);
                String counts = "counts " + type.getSimpleName();
                if (model == null) {
                    faults.add(
                            culprit,
                            counts + ", which the game doesn't list",
                            "Give it the player's class or those in entities()");
                } else if (!model.isBounded()) {
                    faults.add(
                            culprit,
                            counts + ", which has no bounded position",
                            "Give that an X and a Y, each with a @Range");
                } else if (model.hides()) {
                    faults.add(
                            culprit,
                            counts + ", and so would tell everyone where those are that visibleTo hides",
                            "Leave that class out");
                } else {
                    types.add(model);
                }
            }
            types.sort(Comparator.comparing(ObjectModel::name));
            if (request.types.isEmpty()) faults.add(culprit, "counts nothing", "Give it one class or more");
            GridModel grid = new GridModel(request.name, request.cellSize, List.copyOf(types), Area.around(types));
            grid.check(culprit, grids, faults);
            grids.add(grid);
        }
        return List.copyOf(grids);
    }

    private void check(String culprit, List<GridModel> others, Faults faults) {
        faults.checkName(culprit, name);
        if (name.isEmpty()) faults.add(culprit, "has no name", "Give it one");
        if (!(cellSize > 0 && Double.isFinite(cellSize))) {
            faults.add(culprit, "has cells of size " + cellSize, "Give a finite number above 0");
        } else if (cellCount() > MAX_CELLS) {
            faults.add(
                    culprit,
                    "has %d cells".formatted(cellCount()),
                    "Make them larger, so that there are %d at most".formatted(MAX_CELLS));
        }
        for (GridModel other : others) {
            if (other.name.equals(name)
                    || (other.cellSize == cellSize && !types.isEmpty() && other.types.equals(types))) {
                faults.add(culprit, "has the name, or the cells and types, of another", "Remove or change one");
            }
        }
    }

    public long cellCount() {
        return area.columns(cellSize) * area.rows(cellSize);
    }
}
