package dev.tickwire.simulation;

/** What can happen in a game, whichever formats its clients speak. */
enum Deed {
    SPAWN,
    DESTROY,
    RESPAWN,
    SPAWN_AND_DESTROY,
    LEAVE_AND_DIE,
    CHANGE,
    GLIDE,
    TELEPORT,
    MOVE_TO_EDGE,
    HIDE_OR_SHOW,
    SWITCH_TEAM,
    SET_VIEW,
    FOLLOW,
    EVENT_TO_ALL,
    EVENT_TO_ONE,
    EVENT_NEAR,
    EVENT_TO_HOLDERS,
    KICK,
    END,
    JOIN,
    DROP,
    RESUME,
    LEAVE,
    GRACE_OVER,
    DISPOSE
}
