// Written by `cargo run -p enfilade-bindgen write` from crates/enfilade-ffi/src/api. Do not edit.

/**
 * Enfilade, a projectile-combat engine for games. Times are in seconds and angles in degrees, and y is up.
 *
 * - Each call gives an EnfStatus, and writes what it gives to `result`, or zeros if it fails. A call that fails
 *   changes nothing. If `failure` points at a null pointer, that is given the cause, which you then free. It may be
 *   null itself; and a cause that is already there stays, so you can make several calls and look once.
 * - Zero is each field's default, so name only the fields that you need. An EnfMaybe is unset by default.
 * - A pointer is null, or points at as many live values as you say. Strings are UTF-8, and end in a zero byte.
 *   Nothing that you pass is kept after the call. Free each object once, and do not use it after that.
 * - A list or string that an object gives is good until that gives another of the same type, or is freed.
 * - There are no globals and no callbacks. Any threads may use an object at once while all take it as const.
 */
#ifndef ENFILADE_H
#define ENFILADE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How a call went. One that fails changes nothing. */
typedef uint8_t EnfStatus;
enum {
    /** It worked. */
    ENF_STATUS_OK = 0,
    /** A value is out of range, or not finite. */
    ENF_STATUS_INVALID = 1,
    /** A handle's subject has been removed or has ended. */
    ENF_STATUS_STALE = 2,
    /** Nothing has this name. */
    ENF_STATUS_UNKNOWN = 3,
    /** The pool has no room for this kind of projectile. */
    ENF_STATUS_POOL_FULL = 4,
    /** Stored bytes cannot be opened. */
    ENF_STATUS_STORED = 5,
    /** A file or text was refused. The diagnostics list its faults. */
    ENF_STATUS_LOAD = 6,
    /** A pointer was null, or an object had been disposed of. */
    ENF_STATUS_NULL = 7,
    /** A bug in Enfilade. Unlike the others, it may have left its object half changed. */
    ENF_STATUS_PANIC = 8,
};

/** One fault in a file. */
typedef struct EnfDiagnostic {
    /** The file's path. */
    const char *file;
    /** From 1; 0 for a fault of the file as a whole. */
    uint32_t line;
    /** From 1, in characters. */
    uint32_t column;
    /** What is wrong. */
    const char *message;
} EnfDiagnostic;

typedef struct EnfDiagnosticList {
    const EnfDiagnostic *items;
    size_t count;
} EnfDiagnosticList;

/** Why a call failed. */
typedef struct EnfFailure {
    /** As the call gave. */
    EnfStatus status;
    /** The cause. For a file, each fault with its source line. */
    const char *message;
    /** For a file, each fault. */
    EnfDiagnosticList diagnostics;
} EnfFailure;

/** A rotation, as a quaternion of any length. Zero is no rotation. A 2D world turns about z. */
typedef struct EnfQuat {
    float x;
    float y;
    float z;
    float w;
} EnfQuat;

/** A point or direction. A 2D world ignores z, and gives it as 0. */
typedef struct EnfVec3 {
    float x;
    float y;
    float z;
} EnfVec3;

/** A box along the axes. */
typedef struct EnfRegion {
    /** Its least corner. */
    EnfVec3 min;
    /** Its greatest corner. */
    EnfVec3 max;
} EnfRegion;

typedef struct EnfMaybeRegion {
    bool is_set;
    EnfRegion value;
} EnfMaybeRegion;

/** A playfield. */
typedef struct EnfField {
    /** Its bottom left. */
    EnfVec3 min;
    /** Its top right. */
    EnfVec3 max;
    /** How far outside it a projectile may go before it expires. */
    float margin;
} EnfField;

typedef struct EnfMaybeField {
    bool is_set;
    EnfField value;
} EnfMaybeField;

typedef struct EnfMaybeDouble {
    bool is_set;
    double value;
} EnfMaybeDouble;

/** What a world is made with. */
typedef struct EnfSettings {
    /** 2, which is the default, or 3. */
    uint32_t dimensions;
    /** The most projectiles alive at once; 100,000 by default. */
    uint32_t capacity;
    /** Ticks a second; 60 by default. */
    double tick_rate;
    /** Acts on projectiles, not on bodies. */
    EnfVec3 gravity;
    /** The velocity of the air, toward which drag pulls physical projectiles. */
    EnfVec3 wind;
    /** A projectile that leaves them expires. */
    EnfMaybeRegion bounds;
    /** In place of bounds. */
    EnfMaybeField field;
    /** The difficulty that patterns read, from 0 to 1; 0.5 by default. */
    EnfMaybeDouble rank;
    /** For debugging: every random draw of a pattern gives this. */
    EnfMaybeDouble fixed_random;
    /** The seconds for which it remembers where bodies were, for lag compensation. */
    double history;
    /** Every random draw follows from it. */
    uint64_t seed;
    /** Report each projectile's launch. */
    bool report_launches;
    /** Report each projectile's expiry. */
    bool report_expiries;
} EnfSettings;

/** Refers to a body. Zero is none. Once the body is removed it is stale, and using it is an error. */
typedef uint64_t EnfBodyHandle;

/** Refers to a gun. Zero is none. */
typedef uint64_t EnfGunHandle;

/** Refers to an emitter. Zero is none. */
typedef uint64_t EnfEmitterHandle;

/** A name, as its hash: a definition, team, set, surface, zone, sprite or effect. Zero is none. */
typedef uint64_t EnfTag;

/** The kinds of shape. */
typedef uint8_t EnfShapeKind;
enum {
    /** For a body, no shape but its zones. Elsewhere, a point. */
    ENF_SHAPE_NONE = 0,
    /** No size at all. */
    ENF_SHAPE_POINT = 1,
    /** A circle or sphere, of `radius`. */
    ENF_SHAPE_BALL = 2,
    /** A box, of `size`. */
    ENF_SHAPE_BOX = 3,
    /** An upright capsule, of `radius` and `height`. */
    ENF_SHAPE_CAPSULE = 4,
};

/** A solid shape, centred on its owner's position. */
typedef struct EnfShape {
    /** Says which of the rest count. */
    EnfShapeKind kind;
    /** Of a ball, or of a capsule's ends. */
    float radius;
    /** A capsule's full height, ends included. */
    float height;
    /** A box's full sizes. */
    EnfVec3 size;
} EnfShape;

typedef struct EnfMaybeUint32 {
    bool is_set;
    uint32_t value;
} EnfMaybeUint32;

/** Anything that moves, can be aimed at, or can be hurt. */
typedef struct EnfBody {
    /** With neither this nor zones, nothing hits it. */
    EnfShape shape;
    /** Where it is. */
    EnfVec3 position;
    /** How it is turned. */
    EnfQuat rotation;
    /** Moves it in each tick for which it has not been told where to go. */
    EnfVec3 velocity;
    /** Turns it likewise, in degrees a second: anticlockwise in 2D, about +y in 3D. */
    float spin;
    /** Indestructible by default. */
    float health;
    /** With a mass, impulses change its velocity. */
    float mass;
    /** A projectile that comes this near to its shapes is reported as a graze, once. */
    float graze;
    /** Its weight for weapons that choose by priority. */
    float priority;
    /** Matched against a projectile's mask; 1 by default. */
    EnfMaybeUint32 layers;
    /** It stops and bounces shots, blocks sight and shields splash, as a wall does. */
    bool solid;
    /** It reports each projectile that enters it, once, and stops none. */
    bool sensor;
    /** Shots from its own team pass it by. */
    EnfTag team;
    /** Reported by hits on it. */
    EnfTag surface;
    /** Yours, reported in its events. */
    uint64_t user;
} EnfBody;

typedef struct EnfMaybeFloat {
    bool is_set;
    float value;
} EnfMaybeFloat;

/** A named part of a body, such as a head. */
typedef struct EnfZone {
    /** Reported by hits on it. */
    EnfTag name;
    /** Its shape. */
    EnfShape shape;
    /** In the body's frame. */
    EnfVec3 position;
    /** In the body's frame. */
    EnfQuat rotation;
    /** Of the damage of hits on it; 1 by default. */
    EnfMaybeFloat multiplier;
    /** In place of the body's. */
    EnfTag surface;
} EnfZone;

/** How a body stands up to one type of damage. */
typedef struct EnfArmour {
    /** A projectile's damage type. */
    EnfTag damage_type;
    /** The share that it stops. A negative share is a weakness. */
    float share;
} EnfArmour;

/** A body's state. */
typedef struct EnfBodyInfo {
    /** Where it is, or where it was destroyed. */
    EnfVec3 position;
    /** How it is turned. */
    EnfQuat rotation;
    /** What moves it when it has not been told where to go. */
    EnfVec3 velocity;
    /** Not set if it is indestructible. At 0 nothing hits it, but its handle is good until it is removed. */
    EnfMaybeFloat health;
    /** Whether it can be hit and aimed at. */
    bool enabled;
    /** Its team. */
    EnfTag team;
    /** Its user value. */
    uint64_t user;
} EnfBodyInfo;

typedef struct EnfBodyHandleList {
    const EnfBodyHandle *items;
    size_t count;
} EnfBodyHandleList;

/** A shape, somewhere in the world. */
typedef struct EnfArea {
    /** Its shape. */
    EnfShape shape;
    /** Its centre. */
    EnfVec3 position;
    /** How it is turned. */
    EnfQuat rotation;
} EnfArea;

typedef struct EnfAreaList {
    const EnfArea *items;
    size_t count;
} EnfAreaList;

/** A zone's place in its body's frame. */
typedef struct EnfZonePose {
    /** Where it is. */
    EnfVec3 position;
    /** How it is turned. */
    EnfQuat rotation;
} EnfZonePose;

/** Level geometry, which stands still: all but its shape. */
typedef struct EnfWall {
    /** Where it is. */
    EnfVec3 position;
    /** How it is turned. */
    EnfQuat rotation;
    /** Matched against a projectile's mask; 1 by default. */
    EnfMaybeUint32 layers;
    /** Reported by hits on it, and looked up in a projectile's surfaces. */
    EnfTag surface;
    /** Yours, reported in its events. */
    uint64_t user;
} EnfWall;

/** Refers to a wall. Zero is none. */
typedef uint64_t EnfWallHandle;

/** The same force throughout a box, or everywhere. */
typedef struct EnfUniformForce {
    /** The force. */
    EnfVec3 force;
    /** Where it acts. */
    EnfMaybeRegion bounds;
} EnfUniformForce;

/** Refers to a force field. Zero is none. */
typedef uint64_t EnfForceHandle;

/** A push from a point, and a swirl around it. */
typedef struct EnfRadialForce {
    /** Its centre. */
    EnfVec3 position;
    /** How far it acts. */
    float radius;
    /** Away from the centre; negative to attract. */
    float push;
    /** Around the centre: anticlockwise in 2D, about +y in 3D. */
    float swirl;
    /** Both weaken steadily, to nothing at the radius. */
    bool fades;
} EnfRadialForce;

/** sRGB red, green, blue and alpha, each from 0 to 255. */
typedef struct EnfColour {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
} EnfColour;

typedef struct EnfMaybeColour {
    bool is_set;
    EnfColour value;
} EnfMaybeColour;

/** One projectile to launch. */
typedef struct EnfShot {
    /** The name of its definition. */
    EnfTag projectile;
    /** Where it starts. */
    EnfVec3 position;
    /** How fast, and which way. */
    EnfVec3 velocity;
    /** Which way it points if its velocity is zero; +x by default. */
    EnfVec3 heading;
    /** In place of its definition's. */
    EnfMaybeFloat turn_rate;
    /** In place of its definition's. */
    EnfMaybeFloat acceleration;
    /** In place of its definition's. */
    EnfMaybeColour colour;
    /** The clock that it runs on. */
    uint8_t clock;
    /** Fires it as of this many seconds ago, as far back as the world's history goes. */
    float rewind;
    /** The body that fired it. */
    EnfBodyHandle owner;
    /** By default its owner's. */
    EnfTag team;
    /** What it homes on. */
    EnfBodyHandle target;
    /** Yours, reported in its events and passed on to its children. */
    uint64_t user;
} EnfShot;

/** Refers to a projectile. Zero is none. Once the projectile has ended it is stale. */
typedef uint64_t EnfProjectileHandle;

typedef struct EnfProjectileHandleList {
    const EnfProjectileHandle *items;
    size_t count;
} EnfProjectileHandleList;

/** A projectile's state. */
typedef struct EnfProjectileInfo {
    /** Which it is. */
    EnfProjectileHandle handle;
    /** Its place in the world's launch order, from 1. */
    uint64_t serial;
    /** The name of its definition. */
    EnfTag definition;
    /** The body that fired it. */
    EnfBodyHandle owner;
    /** The gun that fired it, or its parent. */
    EnfGunHandle gun;
    /** The emitter that fired it, or its parent. */
    EnfEmitterHandle emitter;
    /** Its user value. */
    uint64_t user;
    /** The body that it homes on. */
    EnfBodyHandle target;
    /** Its team. */
    EnfTag team;
    /** In seconds on its clock; negative while it waits out a delay. */
    double age;
    /** Where it is. */
    EnfVec3 position;
    /** How fast it goes; within its frame, if it is attached. */
    EnfVec3 velocity;
    /** The unit vector that it points along. */
    EnfVec3 heading;
    /** Along its heading; negative if it flies backward. */
    float speed;
    /** Degrees a second. */
    float turn_rate;
    /** Along its heading. */
    float acceleration;
    /** Its tint. */
    EnfColour colour;
    /** The clock that it runs on. */
    uint8_t clock;
    /** It has come to rest, or has stuck to something. */
    bool at_rest;
} EnfProjectileInfo;

typedef struct EnfProjectileInfoList {
    const EnfProjectileInfo *items;
    size_t count;
} EnfProjectileInfoList;

typedef struct EnfMaybeVec3 {
    bool is_set;
    EnfVec3 value;
} EnfMaybeVec3;

typedef struct EnfMaybeBodyHandle {
    bool is_set;
    EnfBodyHandle value;
} EnfMaybeBodyHandle;

typedef struct EnfMaybeTag {
    bool is_set;
    EnfTag value;
} EnfMaybeTag;

/** Changes to a projectile. What is not set stays as it is. */
typedef struct EnfChange {
    /** Puts it here, with no sweep. */
    EnfMaybeVec3 position;
    /** A direction of any length but zero. */
    EnfMaybeVec3 heading;
    /** Along its heading. */
    EnfMaybeFloat speed;
    /** Added to its momentum. Only a physical projectile takes one. */
    EnfMaybeVec3 impulse;
    /** Degrees a second. */
    EnfMaybeFloat turn_rate;
    /** Along its heading. */
    EnfMaybeFloat acceleration;
    /** Its tint. */
    EnfMaybeColour colour;
    /** The body to home on, or zero for none. */
    EnfMaybeBodyHandle target;
    /** Its team, or zero for none. */
    EnfMaybeTag team;
    /** The body in whose frame it flies from now on, or zero to let go. */
    EnfMaybeBodyHandle anchor;
} EnfChange;

/** The kinds of thing that can be struck. */
typedef uint8_t EnfTargetKind;
enum {
    /** Nothing. */
    ENF_TARGET_NONE = 0,
    /** A body. */
    ENF_TARGET_BODY = 1,
    /** A projectile with health. */
    ENF_TARGET_PROJECTILE = 2,
    /** A wall. */
    ENF_TARGET_WALL = 3,
    /** Something in your own collision world. */
    ENF_TARGET_HOST = 4,
};

/** Something that can be struck. Its kind says which of the rest is set. */
typedef struct EnfTarget {
    /** What it is. */
    EnfTargetKind kind;
    /** The body. */
    EnfBodyHandle body;
    /** The projectile. */
    EnfProjectileHandle projectile;
    /** The wall. */
    EnfWallHandle wall;
    /** The id that you gave in an answer. */
    uint64_t host;
} EnfTarget;

/** A place on a target's surface. */
typedef struct EnfContact {
    /** Whose surface; of no kind for a miss. */
    EnfTarget target;
    /** The target's user value. */
    uint64_t target_user;
    /** The place. */
    EnfVec3 position;
    /** The target's normal there. */
    EnfVec3 normal;
    /** The name of the body's zone. */
    EnfTag zone;
    /** The surface's tag. */
    EnfTag surface;
} EnfContact;

/** A circle that grows, and cancels what it has reached at the start of each tick. */
typedef struct EnfWave {
    /** Its centre. */
    EnfVec3 position;
    /** How fast its radius grows. */
    float speed;
    /** The radius at which it ends. */
    float radius;
    /** The team whose projectiles it leaves alone. */
    EnfTag sparing;
    /** The seconds before it starts. */
    double delay;
} EnfWave;

/** Who aims a gun. */
typedef uint8_t EnfAimMode;
enum {
    /** It fires where it is pointed. */
    ENF_AIM_MODE_MANUAL = 0,
    /** It fires at the candidate nearest to where it is pointed, or with none, there. */
    ENF_AIM_MODE_ASSISTED = 1,
    /** It fires at the best candidate, and holds fire without one. Its trigger starts down. */
    ENF_AIM_MODE_AUTOMATIC = 2,
};

/** The angles that a turret keeps between, in degrees. */
typedef struct EnfLimits {
    /** The lesser. */
    float least;
    /** The greater. */
    float most;
} EnfLimits;

typedef struct EnfMaybeLimits {
    bool is_set;
    EnfLimits value;
} EnfMaybeLimits;

/** A mount that takes time to turn. Its angles are in degrees from the gun's direction. */
typedef struct EnfTurret {
    /** Degrees a second. */
    float turn_rate;
    /** By default it turns all the way round. */
    EnfMaybeLimits arc;
    /** Its first angle. */
    float angle;
    /** In 3D; by default from -90 to 90. */
    EnfMaybeLimits pitch;
    /** Degrees a second; by default the turn rate. */
    float pitch_rate;
} EnfTurret;

typedef struct EnfMaybeTurret {
    bool is_set;
    EnfTurret value;
} EnfMaybeTurret;

/** What a tower's event says to play. */
typedef struct EnfTowerCue {
    /** The name of a clip. */
    EnfTag clip;
    /** The name of a sound. */
    EnfTag sound;
} EnfTowerCue;

/** Makes a gun a tower, which fires only once it has deployed. */
typedef struct EnfTower {
    /** The seconds that it takes to deploy. */
    double deploy;
    /** The seconds that it takes to stow. */
    double stow;
    /** Played as it falls idle. */
    EnfTowerCue on_idle;
    /** Played as it starts to deploy. */
    EnfTowerCue on_deploy;
    /** Played as it starts to fire. */
    EnfTowerCue on_firing;
    /** Played as it starts to stow. */
    EnfTowerCue on_stow;
    /** Played as it dies. */
    EnfTowerCue on_dead;
} EnfTower;

typedef struct EnfMaybeTower {
    bool is_set;
    EnfTower value;
} EnfMaybeTower;

typedef struct EnfMaybeUint64 {
    bool is_set;
    uint64_t value;
} EnfMaybeUint64;

/** A weapon on a mount. */
typedef struct EnfGun {
    /** The name of what it fires. */
    EnfTag weapon;
    /** The body that carries and owns it, and whose team it takes. */
    EnfBodyHandle carrier;
    /** Its pivot; in the carrier's frame, if it has one. */
    EnfVec3 position;
    /** Where its mount points; in the carrier's frame, if it has one. +x by default. */
    EnfVec3 direction;
    /** The muzzle's distance from the pivot. */
    float barrel;
    /** Who aims it. */
    EnfAimMode aim;
    /** The clock that it and its shots run on. */
    uint8_t clock;
    /** Without one it aims at once. */
    EnfMaybeTurret turret;
    /** Makes it a tower. */
    EnfMaybeTower tower;
    /** In place of its carrier's. */
    EnfTag team;
    /** Keys its random spread, so that guns in two worlds can agree. */
    EnfMaybeUint64 id;
    /** Yours, reported in its events and passed on to its shots. */
    uint64_t user;
} EnfGun;

typedef struct EnfGunHandleList {
    const EnfGunHandle *items;
    size_t count;
} EnfGunHandleList;

/** What a gun is doing. */
typedef uint8_t EnfGunState;
enum {
    /** Nothing, though it may be reloading or overheated. */
    ENF_GUN_STATE_IDLE = 0,
    /** Waiting before a shot. */
    ENF_GUN_STATE_CHARGING = 1,
    /** About to fire. This takes no time. */
    ENF_GUN_STATE_WILL_FIRE = 2,
    /** Cooling down after a shot, or firing a beam. */
    ENF_GUN_STATE_FIRED = 3,
};

/** What a tower is doing. */
typedef uint8_t EnfTowerState;
enum {
    /** Waiting for a target. */
    ENF_TOWER_STATE_IDLE = 0,
    /** Unfolding. */
    ENF_TOWER_STATE_DEPLOY = 1,
    /** Free to fire. */
    ENF_TOWER_STATE_FIRING = 2,
    /** Folding away. */
    ENF_TOWER_STATE_STOW = 3,
    /** Its carrier has been destroyed or removed. */
    ENF_TOWER_STATE_DEAD = 4,
};

typedef struct EnfMaybeTowerState {
    bool is_set;
    EnfTowerState value;
} EnfMaybeTowerState;

/** A gun's state. */
typedef struct EnfGunInfo {
    /** The name of what it fires. */
    EnfTag weapon;
    /** The body that carries it. */
    EnfBodyHandle carrier;
    /** What it is doing. */
    EnfGunState state;
    /** What its tower is doing. */
    EnfMaybeTowerState tower;
    /** How far through its charge or cooldown it is, from 0 to 1. */
    float progress;
    /** The seconds of cooldown that it has left. */
    double cooldown_left;
    /** What it is tracking. */
    EnfTarget target;
    /** Its pivot in the world; not set once its carrier is gone. */
    EnfMaybeVec3 pivot;
    /** The unit vector that its barrel points along. */
    EnfVec3 aim;
    /** Its turret's angle. */
    float turret_angle;
    /** Its turret's pitch. */
    float turret_pitch;
    /** Where its beam starts, while that burns. */
    EnfMaybeVec3 beam_start;
    /** Where its beam ends, while that burns. */
    EnfMaybeVec3 beam_end;
    /** In its magazine; 4,294,967,295 if it has none. */
    uint32_t rounds;
    /** Besides those; 4,294,967,295 is unlimited. */
    uint32_t reserve;
    /** How far through a reload it is, from 0 to 1. */
    EnfMaybeFloat reloading;
    /** From 0 to 1. */
    float heat;
    /** From cold at 0 to its full rate at 1. */
    float spin;
    /** The full angle within which its next shot would stray. */
    float spread;
    /** The degrees by which its aim has climbed. */
    float recoil;
    /** The shots that it has fired. */
    uint64_t shots;
    /** Its user value. */
    uint64_t user;
} EnfGunInfo;

/** Where a player is pointing, and what they want of their weapons. */
typedef struct EnfControls {
    /** Where the ray of their mouse, stick or camera starts. */
    EnfVec3 origin;
    /** The ray's direction. Zero leaves the guns pointed as they were. */
    EnfVec3 direction;
    /** How far along the ray shots converge when nothing nearer is on it; 1,000 by default. */
    float fallback_distance;
    /** The place among the guns of the one in hand. One past the end holds none. */
    uint32_t active_weapon;
    /** The trigger is down. */
    bool fire;
    /** They are asking to reload. */
    bool reload;
} EnfControls;

/** What a weapon does when every shot hits, with no armour, zones or falloff. */
typedef struct EnfWeaponStats {
    /** Of one shot: all its pellets and barrels, with splash, a full charge and the mean of its critical hits. */
    float damage_per_shot;
    /** At its full rate. */
    float shots_per_second;
    /** At its full rate. */
    float burst_damage_per_second;
    /** In the long run, with reloading and overheating. */
    float sustained_damage_per_second;
    /** The furthest that a shot gets. */
    float reach;
} EnfWeaponStats;

/** A pattern, and where it runs. */
typedef struct EnfEmitter {
    /** The name of what it runs. */
    EnfTag pattern;
    /** The body that it rides on, which owns its bullets. It stops when that is destroyed. */
    EnfBodyHandle carrier;
    /** Where it is; in the carrier's frame, if it has one. */
    EnfVec3 position;
    /** Where its angles count from; in the carrier's frame, if it has one. +x by default. */
    EnfVec3 direction;
    /** What it aims at. */
    EnfBodyHandle target;
    /** In place of its carrier's. */
    EnfTag team;
    /** The seconds before it starts. */
    double delay;
    /** The clock that it and its bullets run on. */
    uint8_t clock;
    /** Yours, reported in its events and passed on to its bullets. */
    uint64_t user;
} EnfEmitter;

/** A value for one of a pattern's parameters. */
typedef struct EnfParameter {
    /** Which. */
    EnfTag name;
    /** Its value. */
    double value;
} EnfParameter;

/**
 * The kinds of event, with what each sets. One about a projectile also sets the fields from `projectile` to `user`,
 * and one about a gun sets `gun` and `user`. A contact is the fields from `target` to `surface`.
 */
typedef uint8_t EnfEventKind;
enum {
    /** None of these. */
    ENF_EVENT_OTHER = 0,
    /** A projectile was launched: `position`, and its velocity in `vector`. Only if the settings ask. */
    ENF_EVENT_LAUNCHED = 1,
    /** A projectile struck something: a contact, `damage`, `critical`, and the impulse in `vector`. */
    ENF_EVENT_HIT = 2,
    /** A projectile bounced: a contact, and the impulse in `vector`. */
    ENF_EVENT_BOUNCED = 3,
    /** A projectile came out of something that it had passed into: a contact. */
    ENF_EVENT_EXITED = 4,
    /** A projectile entered a sensor: a contact. */
    ENF_EVENT_SENSED = 5,
    /** A projectile came within a body's graze distance: a contact. */
    ENF_EVENT_GRAZED = 6,
    /** A projectile's splash reached a body: `target`, `damage`, and the impulse in `vector`. */
    ENF_EVENT_SPLASHED = 7,
    /** A projectile's fuse went off: `position`. */
    ENF_EVENT_DETONATED = 8,
    /** A projectile outlived its lifetime or left the bounds: `position`. Only if the settings ask. */
    ENF_EVENT_EXPIRED = 9,
    /** A projectile was cancelled: `position`. */
    ENF_EVENT_CANCELLED = 10,
    /** Damage took a health to 0: `target`, and the `owner` of what destroyed it. */
    ENF_EVENT_DESTROYED = 11,
    /** The pool had no room for a projectile: `definition`. */
    ENF_EVENT_DROPPED = 12,
    /** A projectile's effect should start: `name`, `effect`, `stage`, `position` and `normal`. */
    ENF_EVENT_EFFECT_STARTED = 13,
    /** An effect should stop: the same. */
    ENF_EVENT_EFFECT_STOPPED = 14,
    /** A gun changed state: its new one. */
    ENF_EVENT_GUN = 15,
    /** A gun fired from one barrel: `definition`, `position`, `target`, and its direction in `vector`. */
    ENF_EVENT_VOLLEY = 16,
    /** A gun's beam has been on something for a tick: a contact, and `damage`. */
    ENF_EVENT_BURNED = 17,
    /** A gun began to reload. */
    ENF_EVENT_RELOADING = 18,
    /** A gun finished reloading. */
    ENF_EVENT_RELOADED = 19,
    /** A gun overheated. */
    ENF_EVENT_OVERHEATED = 20,
    /** A gun's tower changed state: its new one, the clip in `name`, and `sound`. */
    ENF_EVENT_TOWER = 21,
    /** A pattern reached an emit step: `name`, `emitter`, `user` and `position`. */
    ENF_EVENT_SIGNAL = 22,
    /** An emitter's pattern has ended: `emitter` and `user`. */
    ENF_EVENT_FINISHED = 23,
    /** A definition ran away with itself and was stopped: `definition` and `fault`. */
    ENF_EVENT_FAULT = 24,
};

/** The part of a projectile's life that an effect shows. */
typedef uint8_t EnfEffectStage;
enum {
    /** Its launch. */
    ENF_EFFECT_STAGE_MUZZLE = 0,
    /** Its flight. */
    ENF_EFFECT_STAGE_FLIGHT = 1,
    /** A hit or a detonation. */
    ENF_EFFECT_STAGE_HIT = 2,
};

/** How a definition can run away with itself. */
typedef uint8_t EnfFault;
enum {
    /** None of these. */
    ENF_FAULT_NONE = 0,
    /** It launched too many projectiles in one tick. */
    ENF_FAULT_TOO_MANY_LAUNCHES = 1,
    /** It ran too many operations in one tick, as a loop with no wait does. */
    ENF_FAULT_ENDLESS = 2,
    /** It nested its calls or branches too deeply. */
    ENF_FAULT_TOO_DEEP = 3,
    /** It computed a value that is not finite, or is out of range. */
    ENF_FAULT_BAD_NUMBER = 4,
    /** Its bullets fired bullets until the pool was full. */
    ENF_FAULT_FILLED_THE_POOL = 5,
    /** The tick had too many hits, timers or shots. */
    ENF_FAULT_TOO_MUCH_WORK = 6,
};

/** Something that happened. What its kind does not set is zero. */
typedef struct EnfWorldEvent {
    /** What it was. */
    EnfEventKind kind;
    /** Whether it was a critical hit. */
    bool critical;
    /** A gun's new state. */
    EnfGunState gun_state;
    /** A tower's new state. */
    EnfTowerState tower_state;
    /** Which of a definition's effects it is. */
    EnfEffectStage stage;
    /** What a definition did wrong. */
    EnfFault fault;
    /** The tick that it happened in, counting from 0. */
    uint64_t tick;
    /** Its moment, in seconds since the world began. */
    double time;
    /** The projectile, which may have ended. */
    EnfProjectileHandle projectile;
    /** The projectile's place in the world's launch order, from 1. */
    uint64_t serial;
    /** The name of the projectile's definition, or of a volley's weapon. */
    EnfTag definition;
    /** The body that fired the projectile. */
    EnfBodyHandle owner;
    /** The gun, or the one that fired the projectile. */
    EnfGunHandle gun;
    /** The emitter, or the one that fired the projectile. */
    EnfEmitterHandle emitter;
    /** The user value of the projectile, gun or emitter. */
    uint64_t user;
    /** What was met, destroyed or aimed at. */
    EnfTarget target;
    /** The user value of what was met or destroyed. */
    uint64_t target_user;
    /** Where. */
    EnfVec3 position;
    /** The target's normal there. */
    EnfVec3 normal;
    /** The name of the body's zone. */
    EnfTag zone;
    /** The surface's tag. */
    EnfTag surface;
    /** A velocity, impulse or direction. */
    EnfVec3 vector;
    /** After falloff, zone, armour and any critical hit, but not cut to the health that was left. */
    float damage;
    /** Of an effect, a signal or a tower's clip. */
    EnfTag name;
    /** Of a tower's sound. */
    EnfTag sound;
    /** The same in an effect's start and its stop, and in no other showing. */
    uint64_t effect;
} EnfWorldEvent;

typedef struct EnfWorldEventList {
    const EnfWorldEvent *items;
    size_t count;
} EnfWorldEventList;

typedef struct EnfUint64List {
    const uint64_t *items;
    size_t count;
} EnfUint64List;

/** The floats of one instance. An engine's layout places a mesh of size 1 that points along +x. */
typedef uint8_t EnfLayout;
enum {
    /**
     * The fastest: position, unit direction and full size, then a float whose bytes are RGBA, padded to 8 floats in
     * 2D and 12 in 3D.
     */
    ENF_LAYOUT_COMPACT = 0,
    /** 16 floats, a matrix by columns, as Unity's Matrix4x4 and three.js's instance matrices. Colours come apart. */
    ENF_LAYOUT_MATRICES = 1,
    /** As the buffer of Godot's MultiMesh with colours: a transform by rows, then RGBA. 12 floats in 2D, 16 in 3D. */
    ENF_LAYOUT_MULTI_MESH = 2,
};

/** What to draw. */
typedef struct EnfDrawOptions {
    /** Of each instance. */
    EnfLayout layout;
    /** Give each instance's handle, age and user value too. */
    bool details;
    /** How far through the last tick, from 0 to 1. By default its end, or after enf_world_advance(), the time left over. */
    EnfMaybeFloat share;
} EnfDrawOptions;

typedef struct EnfFloatList {
    const float *items;
    size_t count;
} EnfFloatList;

/** Instances that one draw call can take. */
typedef struct EnfBatch {
    /** The name of their sprite. */
    EnfTag sprite;
    /** The name of their mesh. */
    EnfTag mesh;
    /** The place of the first among the instances. */
    uint32_t first;
    /** How many there are. */
    uint32_t count;
    /** Higher layers are drawn later. */
    int32_t layer;
    /** They add their light to what is behind them. */
    bool additive;
    /** They are waiting out a delay, or are lasers in their warning, and cannot hurt yet. */
    bool harmless;
} EnfBatch;

typedef struct EnfBatchList {
    const EnfBatch *items;
    size_t count;
} EnfBatchList;

/** More about an instance. */
typedef struct EnfDetail {
    /** Its projectile. */
    EnfProjectileHandle handle;
    /** Its user value. */
    uint64_t user;
    /** In seconds; negative while it waits out a delay. */
    float age;
} EnfDetail;

typedef struct EnfDetailList {
    const EnfDetail *items;
    size_t count;
} EnfDetailList;

/** Everything to draw. */
typedef struct EnfDrawing {
    /** The number of instances. */
    uint32_t count;
    /** The floats that each has. */
    uint32_t stride;
    /** The instances, batch by batch. */
    EnfFloatList instances;
    /** Only beside matrices: sRGB red, green, blue and alpha for each, from 0 to 1. */
    EnfFloatList colours;
    /** In drawing order. */
    EnfBatchList batches;
    /** One for each instance, if asked for. */
    EnfDetailList details;
} EnfDrawing;

/** Asks for the first thing in your collision world that a shape meets on a straight way. */
typedef struct EnfQuery {
    /** Where its centre starts. */
    EnfVec3 from;
    /** Where its centre ends. */
    EnfVec3 to;
    /** A point asks for a ray cast. */
    EnfShape shape;
    /** How the shape is turned, all the way. */
    EnfQuat rotation;
    /** The projectile's mask. */
    uint32_t mask;
    /** The id of something to pass over, as the projectile is on its way through it. */
    EnfMaybeUint64 ignore;
} EnfQuery;

typedef struct EnfQueryList {
    const EnfQuery *items;
    size_t count;
} EnfQueryList;

/** What a query met. */
typedef struct EnfAnswer {
    /** It met something. Otherwise the rest is ignored. */
    bool hit;
    /** The share of the way that came before it, from 0 to 1. Give 0 for a shape that starts inside. */
    float share;
    /** On its surface. */
    EnfVec3 point;
    /** Its normal there. */
    EnfVec3 normal;
    /** How far the way goes on inside it. Only for surfaces that a projectile passes through. */
    float thickness;
    /** Its surface's tag. */
    EnfTag surface;
    /** Yours, reported as the target of events. */
    uint64_t id;
} EnfAnswer;

typedef struct EnfUint8List {
    const uint8_t *items;
    size_t count;
} EnfUint8List;

/** Definitions of projectiles, weapons and patterns. It never changes, and serves any number of worlds. */
typedef struct EnfArsenal EnfArsenal;

/** Frees it, unless it is null. */
void enf_arsenal_free(EnfArsenal *object);

/** An arsenal, and the settings and placements for a 2D or 3D world. */
typedef struct EnfScene EnfScene;

/** Frees it, unless it is null. */
void enf_scene_free(EnfScene *object);

/** Loads files that you hand it, or those of a mod. */
typedef struct EnfLoader EnfLoader;

/** Frees it, unless it is null. */
void enf_loader_free(EnfLoader *object);

/** Projectiles, and everything that fires them or that they can hit, in 2D or 3D. */
typedef struct EnfWorld EnfWorld;

/** Frees it, unless it is null. */
void enf_world_free(EnfWorld *object);

/** The whole state of a world at one moment, for rollback. Save into it again: it reuses its memory. */
typedef struct EnfSnapshot EnfSnapshot;

/** Frees it, unless it is null. */
void enf_snapshot_free(EnfSnapshot *object);

/** Frees it, unless it is null. */
void enf_failure_free(EnfFailure *failure);

/** The tag for a name, which is the same in every world and release; zero if it is null or not UTF-8. */
EnfTag enf_tag(const char *name);

/** A 2D rotation, anticlockwise. It has the same bits on every CPU, which your own trigonometry may not. */
EnfStatus enf_rotation_from_degrees(float degrees, EnfQuat *result, EnfFailure **failure);

/** A 3D rotation, in degrees: a roll about +x, then a pitch that lifts +x toward +y, then a yaw about +y. */
EnfStatus enf_rotation_from_angles(float yaw, float pitch, float roll, EnfQuat *result, EnfFailure **failure);

/** Loads the definitions of a TOML file, and of those that it includes. */
EnfStatus enf_arsenal_load(const char *path, EnfArsenal **result, EnfFailure **failure);

/** Reads the definitions in TOML text that names no other file. */
EnfStatus enf_arsenal_parse(const char *toml, EnfArsenal **result, EnfFailure **failure);

/** Loads a TOML file, with the definitions of those that it includes. */
EnfStatus enf_scene_load(const char *path, EnfScene **result, EnfFailure **failure);

/** Reads TOML text that names no other file. */
EnfStatus enf_scene_parse(const char *toml, EnfScene **result, EnfFailure **failure);

/** Makes a world with everything in place. The handles of its placements are the same each time. */
EnfStatus enf_scene_make_world(const EnfScene *scene, EnfWorld **result, EnfFailure **failure);

/** Makes an arsenal of its definitions. */
EnfStatus enf_scene_make_arsenal(const EnfScene *scene, EnfArsenal **result, EnfFailure **failure);

/** What its worlds are made with. */
EnfStatus enf_scene_settings(const EnfScene *scene, EnfSettings *result, EnfFailure **failure);

/** Changes what its worlds are made with, such as their seed. The dimensions stay. */
EnfStatus enf_scene_set_settings(EnfScene *scene, const EnfSettings *settings, EnfFailure **failure);

/** The handle of a named body. */
EnfStatus enf_scene_body(const EnfScene *scene, const char *name, EnfBodyHandle *result, EnfFailure **failure);

/** The handle of a named gun. */
EnfStatus enf_scene_gun(const EnfScene *scene, const char *name, EnfGunHandle *result, EnfFailure **failure);

/** The handle of a named emitter. */
EnfStatus enf_scene_emitter(const EnfScene *scene, const char *name, EnfEmitterHandle *result,
    EnfFailure **failure);

/** The text in its files that a tag stands for; empty if there is none. */
EnfStatus enf_scene_text_of(EnfScene *scene, EnfTag tag, const char **result, EnfFailure **failure);

/** A loader that reads from disk until it is given a file. */
EnfStatus enf_loader_new(EnfLoader **result, EnfFailure **failure);

/** A loader for files that you do not trust. Its paths are from the folder, and it reads nothing outside that. */
EnfStatus enf_loader_for_mod(const char *folder, EnfLoader **result, EnfFailure **failure);

/** Gives it a file, or a newer version of one. From now on it reads only the files that it has been given. */
EnfStatus enf_loader_add_file(EnfLoader *loader, const char *path, const uint8_t *bytes, size_t bytes_count,
    EnfFailure **failure);

/** Loads the definitions of a TOML file, and of those that it includes. */
EnfStatus enf_loader_load_arsenal(EnfLoader *loader, const char *path, EnfArsenal **result, EnfFailure **failure);

/** Loads a scene. */
EnfStatus enf_loader_load_scene(EnfLoader *loader, const char *path, EnfScene **result, EnfFailure **failure);

/**
 * Loads a scene, a file of patterns or a BulletML file, ready to play. Where nothing in it fires, its main
 * pattern gets an emitter, aimed at a body called "player".
 */
EnfStatus enf_loader_preview(EnfLoader *loader, const char *path, EnfScene **result, EnfFailure **failure);

/**
 * An empty world.
 * May be zero or null: `settings`.
 */
EnfStatus enf_world_new(const EnfArsenal *arsenal, const EnfSettings *settings, EnfWorld **result,
    EnfFailure **failure);

/** Runs one tick. */
EnfStatus enf_world_step(EnfWorld *world, EnfFailure **failure);

/**
 * Runs as many ticks as these seconds and those left over from earlier calls make up, and says how many.
 * enf_world_events() then has those of them all, and enf_world_draw() is interpolated by what is left.
 */
EnfStatus enf_world_advance(EnfWorld *world, double seconds, uint32_t *result, EnfFailure **failure);

/** The number of ticks that have run. */
EnfStatus enf_world_tick(const EnfWorld *world, uint64_t *result, EnfFailure **failure);

/** The seconds that have been simulated. */
EnfStatus enf_world_time(const EnfWorld *world, double *result, EnfFailure **failure);

/** What it was made with, and has been changed to since. */
EnfStatus enf_world_settings(const EnfWorld *world, EnfSettings *result, EnfFailure **failure);

/**
 * Gives a running world changed definitions. Guns and emitters carry on by name, and projectiles in flight
 * finish under their old definitions.
 */
EnfStatus enf_world_set_arsenal(EnfWorld *world, const EnfArsenal *arsenal, EnfFailure **failure);

/** Sets how fast one of the 16 clocks runs: 1 is normal, and 0 stops it. */
EnfStatus enf_world_set_clock_scale(EnfWorld *world, uint8_t clock, double scale, EnfFailure **failure);

/**
 * Adds a body, in these target sets.
 * May be zero or null: `sets`, `zones`, `armour`.
 */
EnfStatus enf_world_add_body(EnfWorld *world, const EnfBody *body, const EnfTag *sets, size_t sets_count,
    const EnfZone *zones, size_t zones_count, const EnfArmour *armour, size_t armour_count, EnfBodyHandle *result,
    EnfFailure **failure);

/** Removes a body. Its shots fly on. */
EnfStatus enf_world_remove_body(EnfWorld *world, EnfBodyHandle body, EnfFailure **failure);

/** A body's state. */
EnfStatus enf_world_body(const EnfWorld *world, EnfBodyHandle body, EnfBodyInfo *result, EnfFailure **failure);

/**
 * Every body, destroyed ones too; or those in a target set that are neither destroyed nor disabled.
 * May be zero or null: `set`.
 */
EnfStatus enf_world_bodies(EnfWorld *world, EnfTag set, EnfBodyHandleList *result, EnfFailure **failure);

/** A body's shape and those of its zones, each with its place in the world, for debug drawing. */
EnfStatus enf_world_body_shapes(EnfWorld *world, EnfBodyHandle body, EnfAreaList *result, EnfFailure **failure);

/** Says where a body will be after the next step, which sweeps its way there. */
EnfStatus enf_world_move_body(EnfWorld *world, EnfBodyHandle body, EnfVec3 position, EnfFailure **failure);

/** enf_world_move_body() for many, from 2 numbers for each in 2D and 3 in 3D. If any is refused, none is moved. */
EnfStatus enf_world_move_bodies(EnfWorld *world, const EnfBodyHandle *bodies, size_t bodies_count,
    const float *positions, size_t positions_count, EnfFailure **failure);

/** Says how a body will be turned after the next step, which sweeps the short way round. */
EnfStatus enf_world_turn_body(EnfWorld *world, EnfBodyHandle body, EnfQuat rotation, EnfFailure **failure);

/**
 * Puts a body somewhere at once, with no sweep. What is attached to it goes along.
 * May be zero or null: `rotation`.
 */
EnfStatus enf_world_teleport_body(EnfWorld *world, EnfBodyHandle body, EnfVec3 position, EnfQuat rotation,
    EnfFailure **failure);

/** Says how bodies' zones will be posed after the next step: each body's zones in order. */
EnfStatus enf_world_pose_zones(EnfWorld *world, const EnfBodyHandle *bodies, size_t bodies_count,
    const EnfZonePose *poses, size_t poses_count, EnfFailure **failure);

/** Sets the velocity that moves a body when it has not been told where to go. */
EnfStatus enf_world_set_velocity(EnfWorld *world, EnfBodyHandle body, EnfVec3 velocity, EnfFailure **failure);

/** Sets a body's health. At 0 it is gone, with no event; above 0 it is back. */
EnfStatus enf_world_set_health(EnfWorld *world, EnfBodyHandle body, float health, EnfFailure **failure);

/** enf_world_set_health() for many. If any is refused, none is set. */
EnfStatus enf_world_set_healths(EnfWorld *world, const EnfBodyHandle *bodies, size_t bodies_count,
    const float *healths, size_t healths_count, EnfFailure **failure);

/** Sets the priorities of bodies, for weapons that choose by them. If any is refused, none is set. */
EnfStatus enf_world_set_priorities(EnfWorld *world, const EnfBodyHandle *bodies, size_t bodies_count,
    const float *priorities, size_t priorities_count, EnfFailure **failure);

/** Disables a body, so that it still moves but nothing hits it or aims at it; or enables it again. */
EnfStatus enf_world_set_enabled(EnfWorld *world, EnfBodyHandle body, bool enabled, EnfFailure **failure);

/**
 * Changes a body's team. Its shots in flight keep theirs.
 * May be zero or null: `team`.
 */
EnfStatus enf_world_set_team(EnfWorld *world, EnfBodyHandle body, EnfTag team, EnfFailure **failure);

/** Puts a body in these target sets, and no others. */
EnfStatus enf_world_set_sets(EnfWorld *world, EnfBodyHandle body, const EnfTag *sets, size_t sets_count,
    EnfFailure **failure);

/** Adds a solid box of these full sizes. */
EnfStatus enf_world_add_box_wall(EnfWorld *world, const EnfWall *wall, EnfVec3 size, EnfWallHandle *result,
    EnfFailure **failure);

/** Adds a solid circle or sphere. */
EnfStatus enf_world_add_ball_wall(EnfWorld *world, const EnfWall *wall, float radius, EnfWallHandle *result,
    EnfFailure **failure);

/** Adds lines from each point to the next, in 2D, from 2 numbers for each. Repeat the first to close it. */
EnfStatus enf_world_add_polyline_wall(EnfWorld *world, const EnfWall *wall,
    const float *vertices, size_t vertices_count, EnfWallHandle *result, EnfFailure **failure);

/**
 * Adds triangles, in 3D, from 3 numbers for each vertex and 3 indices for each triangle. `surfaces` is empty,
 * or has a tag for each triangle.
 * May be zero or null: `surfaces`.
 */
EnfStatus enf_world_add_mesh_wall(EnfWorld *world, const EnfWall *wall,
    const float *vertices, size_t vertices_count, const uint32_t *indices, size_t indices_count,
    const EnfTag *surfaces, size_t surfaces_count, EnfWallHandle *result, EnfFailure **failure);

/** Removes a wall. What rested on it or stuck to it flies again. */
EnfStatus enf_world_remove_wall(EnfWorld *world, EnfWallHandle wall, EnfFailure **failure);

/** Adds a force on physical projectiles that is the same throughout a box, or everywhere. */
EnfStatus enf_world_add_uniform_force(EnfWorld *world, const EnfUniformForce *force, EnfForceHandle *result,
    EnfFailure **failure);

/** Adds a force on physical projectiles around a point. */
EnfStatus enf_world_add_radial_force(EnfWorld *world, const EnfRadialForce *force, EnfForceHandle *result,
    EnfFailure **failure);

/** Removes a force field. */
EnfStatus enf_world_remove_force(EnfWorld *world, EnfForceHandle force, EnfFailure **failure);

/** Changes the wind. */
EnfStatus enf_world_set_wind(EnfWorld *world, EnfVec3 wind, EnfFailure **failure);

/** Launches a projectile, which first flies in the next step. With no room it fails. */
EnfStatus enf_world_launch(EnfWorld *world, const EnfShot *shot, EnfProjectileHandle *result, EnfFailure **failure);

/**
 * Launches many projectiles, and gives each one's handle, or zero where there was no room. If any shot is
 * invalid, none is launched.
 */
EnfStatus enf_world_launch_batch(EnfWorld *world, const EnfShot *shots, size_t shots_count,
    EnfProjectileHandleList *result, EnfFailure **failure);

/** The number of projectiles alive. */
EnfStatus enf_world_projectile_count(const EnfWorld *world, uint32_t *result, EnfFailure **failure);

/** A projectile's state. */
EnfStatus enf_world_projectile(const EnfWorld *world, EnfProjectileHandle projectile, EnfProjectileInfo *result,
    EnfFailure **failure);

/** Whether a projectile is still alive. */
EnfStatus enf_world_has_projectile(const EnfWorld *world, EnfProjectileHandle projectile, bool *result,
    EnfFailure **failure);

/** Every projectile's state. To draw them, use enf_world_draw(). */
EnfStatus enf_world_projectiles(EnfWorld *world, EnfProjectileInfoList *result, EnfFailure **failure);

/** Changes a projectile. */
EnfStatus enf_world_change_projectile(EnfWorld *world, EnfProjectileHandle projectile, const EnfChange *change,
    EnfFailure **failure);

/** Removes a projectile, with no splash and no children. */
EnfStatus enf_world_remove_projectile(EnfWorld *world, EnfProjectileHandle projectile, EnfFailure **failure);

/**
 * The first body or wall on a straight way. It passes over sensors, and over the shooter and its team.
 * May be zero or null: `shooter`.
 */
EnfStatus enf_world_raycast(const EnfWorld *world, EnfVec3 from, EnfVec3 to, EnfBodyHandle shooter,
    EnfContact *result, EnfFailure **failure);

/** The projectiles whose hitboxes overlap an area, in launch order. */
EnfStatus enf_world_projectiles_in(EnfWorld *world, const EnfArea *area, EnfProjectileHandleList *result,
    EnfFailure **failure);

/**
 * Cancels the projectiles in an area, but for a team's and those that are immune, and says how many.
 * May be zero or null: `sparing`.
 */
EnfStatus enf_world_cancel(EnfWorld *world, const EnfArea *area, EnfTag sparing, uint32_t *result,
    EnfFailure **failure);

/** Starts a wave of cancelling. */
EnfStatus enf_world_add_wave(EnfWorld *world, const EnfWave *wave, EnfFailure **failure);

/** Makes the projectiles in an area a body's own, sends them back, and says how many. */
EnfStatus enf_world_reflect(EnfWorld *world, const EnfArea *area, EnfBodyHandle by, uint32_t *result,
    EnfFailure **failure);

/**
 * Moves the projectiles in an area, but for those of the team `sparing`, to the same places in another world's
 * playfield, where they join `team`. It says how many arrived.
 * May be zero or null: `sparing`, `team`.
 */
EnfStatus enf_world_transfer(EnfWorld *world, const EnfArea *area, EnfWorld *other, EnfTag sparing, EnfTag team,
    uint32_t *result, EnfFailure **failure);

/** Adds a gun. */
EnfStatus enf_world_add_gun(EnfWorld *world, const EnfGun *gun, EnfGunHandle *result, EnfFailure **failure);

/** Removes a gun. Its shots fly on. */
EnfStatus enf_world_remove_gun(EnfWorld *world, EnfGunHandle gun, EnfFailure **failure);

/** Every gun, in the order of adding. */
EnfStatus enf_world_guns(EnfWorld *world, EnfGunHandleList *result, EnfFailure **failure);

/** A gun's state. */
EnfStatus enf_world_gun(const EnfWorld *world, EnfGunHandle gun, EnfGunInfo *result, EnfFailure **failure);

/** Presses or lets go of a gun's trigger. A press and release between two steps still counts. */
EnfStatus enf_world_set_trigger(EnfWorld *world, EnfGunHandle gun, bool down, EnfFailure **failure);

/** Lets go of a gun's trigger, and drops its charge or the rest of its burst unfired. */
EnfStatus enf_world_cancel_fire(EnfWorld *world, EnfGunHandle gun, EnfFailure **failure);

/** Points a gun so that its shots land on a point in the world, allowing for their fall. */
EnfStatus enf_world_point_gun_at(EnfWorld *world, EnfGunHandle gun, EnfVec3 point, EnfFailure **failure);

/** Points a gun along a direction in the world, however its carrier turns. */
EnfStatus enf_world_point_gun_along(EnfWorld *world, EnfGunHandle gun, EnfVec3 direction, EnfFailure **failure);

/** Points a gun along its mount again. */
EnfStatus enf_world_point_gun_ahead(EnfWorld *world, EnfGunHandle gun, EnfFailure **failure);

/** Moves a gun's mount; in its carrier's frame, if it has one. */
EnfStatus enf_world_move_gun(EnfWorld *world, EnfGunHandle gun, EnfVec3 position, EnfVec3 direction,
    EnfFailure **failure);

/** Gives a gun another weapon. Its cooldown, reload and heat run on. */
EnfStatus enf_world_set_weapon(EnfWorld *world, EnfGunHandle gun, EnfTag weapon, EnfFailure **failure);

/** Starts a reload, unless one is under way, the magazine is full, or there is nothing to load. */
EnfStatus enf_world_reload(EnfWorld *world, EnfGunHandle gun, EnfFailure **failure);

/** Sets the rounds that a gun has besides its magazine. An empty gun then reloads. */
EnfStatus enf_world_set_reserve(EnfWorld *world, EnfGunHandle gun, uint32_t rounds, EnfFailure **failure);

/** Keeps a gun from beginning a shot for at least this many seconds, as while it is drawn. */
EnfStatus enf_world_hold_gun(EnfWorld *world, EnfGunHandle gun, double seconds, EnfFailure **failure);

/** Fires a gun's shots as of this many seconds ago, as far back as the world's history goes. */
EnfStatus enf_world_set_rewind(EnfWorld *world, EnfGunHandle gun, double seconds, EnfFailure **failure);

/**
 * Call this each frame with a player's guns. It points them all at what is on the ray, and works the trigger of
 * the one in hand. That waits out the others' cooldowns, so switching never skips one.
 */
EnfStatus enf_world_control(EnfWorld *world, const EnfGunHandle *guns, size_t guns_count,
    const EnfControls *controls, EnfFailure **failure);

/**
 * Defines a weapon as another with changes, in TOML such as "weapon.pellets = 3" or "projectile.pierce = 1",
 * and gives the tag of its name. It can be the base of the next, which is how upgrades stack.
 */
EnfStatus enf_world_derive_weapon(EnfWorld *world, const char *name, EnfTag original, const char *changes,
    EnfTag *result, EnfFailure **failure);

/** A weapon's damage per second and true reach, in this world's gravity. */
EnfStatus enf_world_weapon_stats(const EnfWorld *world, EnfTag weapon, EnfWeaponStats *result,
    EnfFailure **failure);

/**
 * Adds an emitter, which starts its pattern in the next step. It stays after that has finished, until it is
 * stopped.
 * May be zero or null: `parameters`.
 */
EnfStatus enf_world_add_emitter(EnfWorld *world, const EnfEmitter *emitter,
    const EnfParameter *parameters, size_t parameters_count, EnfEmitterHandle *result, EnfFailure **failure);

/** Whether an emitter's pattern is still running. */
EnfStatus enf_world_is_emitting(const EnfWorld *world, EnfEmitterHandle emitter, bool *result,
    EnfFailure **failure);

/** Moves an emitter; in its carrier's frame, if it has one. */
EnfStatus enf_world_move_emitter(EnfWorld *world, EnfEmitterHandle emitter, EnfVec3 position, EnfVec3 direction,
    EnfFailure **failure);

/**
 * Changes what an emitter aims at. Its bullets in flight keep their target.
 * May be zero or null: `target`.
 */
EnfStatus enf_world_set_emitter_target(EnfWorld *world, EnfEmitterHandle emitter, EnfBodyHandle target,
    EnfFailure **failure);

/** Removes an emitter. Its bullets fly on. */
EnfStatus enf_world_stop_emitter(EnfWorld *world, EnfEmitterHandle emitter, EnfFailure **failure);

/** Removes an emitter, and cancels its bullets and theirs, immune or not. */
EnfStatus enf_world_clear_emitter(EnfWorld *world, EnfEmitterHandle emitter, EnfFailure **failure);

/**
 * Sets a variable for one emitter and its bullets, or with none, for all that have no value of their own.
 * May be zero or null: `emitter`.
 */
EnfStatus enf_world_set_variable(EnfWorld *world, EnfTag name, double value, EnfEmitterHandle emitter,
    EnfFailure **failure);

/** Sets the difficulty that patterns read, from 0 to 1. */
EnfStatus enf_world_set_rank(EnfWorld *world, double rank, EnfFailure **failure);

/** What happened in the last enf_world_step() or enf_world_advance(), and in the calls before it, in time order. */
EnfStatus enf_world_events(EnfWorld *world, EnfWorldEventList *result, EnfFailure **failure);

/**
 * An identity for each of those events. When a rollback runs a tick again, what happens again has the same one,
 * so a game can play each effect once.
 */
EnfStatus enf_world_event_ids(EnfWorld *world, EnfUint64List *result, EnfFailure **failure);

/**
 * Everything to draw, ready for instancing.
 * May be zero or null: `options`.
 */
EnfStatus enf_world_draw(EnfWorld *world, const EnfDrawOptions *options, EnfDrawing *result, EnfFailure **failure);

/**
 * Starts a tick against your own collision world, whose contents act as walls. If it gives no queries, the tick
 * is done. Otherwise the world is as it was, and waits for enf_world_resume_step().
 */
EnfStatus enf_world_begin_step(EnfWorld *world, EnfQueryList *result, EnfFailure **failure);

/** Goes on with a tick, given an answer to each of the last queries. If it gives no more, the tick is done. */
EnfStatus enf_world_resume_step(EnfWorld *world, const EnfAnswer *answers, size_t answers_count,
    EnfQueryList *result, EnfFailure **failure);

/** It goes up whenever the same calls may give other bits. Peers must agree on it. */
EnfStatus enf_simulation_version(uint32_t *result, EnfFailure **failure);

/** Opens a saved game, from any platform or language. */
EnfStatus enf_world_from_bytes(const uint8_t *bytes, size_t bytes_count, EnfWorld **result, EnfFailure **failure);

/**
 * A hash of the whole state. Worlds that were given the same calls have the same one, on every CPU and in every
 * language.
 */
EnfStatus enf_world_checksum(const EnfWorld *world, uint64_t *result, EnfFailure **failure);

/** Names the first thing that differs from a snapshot, to find a desync; empty if nothing does. It is slow. */
EnfStatus enf_world_first_difference(EnfWorld *world, const EnfSnapshot *snapshot, const char **result,
    EnfFailure **failure);

/** Makes a snapshot of it as it is now. */
EnfStatus enf_world_make_snapshot(const EnfWorld *world, EnfSnapshot **result, EnfFailure **failure);

/** Copies it into a snapshot. */
EnfStatus enf_world_save(const EnfWorld *world, EnfSnapshot *snapshot, EnfFailure **failure);

/** Goes back to a snapshot. The handles of that moment are good again, and the same calls give the same future. */
EnfStatus enf_world_restore(EnfWorld *world, const EnfSnapshot *snapshot, EnfFailure **failure);

/** A saved game: the whole world, with its definitions and walls, which any later release can open. */
EnfStatus enf_world_to_bytes(EnfWorld *world, EnfUint8List *result, EnfFailure **failure);

/** Starts to keep every call, and a keyframe after each run of this many ticks. */
EnfStatus enf_world_start_recording(EnfWorld *world, uint32_t ticks, EnfFailure **failure);

/** Stops recording, and gives a file for the command "enfilade replay". */
EnfStatus enf_world_stop_recording(EnfWorld *world, EnfUint8List *result, EnfFailure **failure);

/** One gun's waits, ammunition, heat and place in its run of random spreads, for client prediction. */
EnfStatus enf_world_save_gun(EnfWorld *world, EnfGunHandle gun, EnfUint8List *result, EnfFailure **failure);

/** Gives a gun what enf_world_save_gun() gave, in this world or another of the same release. */
EnfStatus enf_world_restore_gun(EnfWorld *world, EnfGunHandle gun, const uint8_t *bytes, size_t bytes_count,
    EnfFailure **failure);

#ifdef __cplusplus
}
#endif

#endif
