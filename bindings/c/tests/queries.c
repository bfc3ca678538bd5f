// Queries, step counters and the names of tags.

#include <enfilade.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static EnfFailure *failure;
static EnfWorld *world;
static EnfBodyHandle player, sensor, friend, enemy;

static void check(bool holds, int line) {
    if (holds && !failure) return;
    fprintf(stderr, "queries.c:%d failed: %s\n", line, failure ? failure->message : "with no failure");
    exit(1);
}

#define CHECK(holds) check(holds, __LINE__)

static EnfTarget found(const EnfFilter *filter) {
    EnfContact contact;
    enf_world_raycast_filtered(world, (EnfVec3){0, 0, 0}, (EnfVec3){12, 0, 0}, filter, &contact, &failure);
    return contact.target;
}

static void filters(void) {
    CHECK(found(&(EnfFilter){.owner = player}).body == enemy);
    CHECK(found(&(EnfFilter){.team = enf_tag("blue")}).body == enemy);
    CHECK(found(&(EnfFilter){.owner = player, .self_hits = true}).body == player);
    CHECK(found(&(EnfFilter){.owner = player, .friendly_fire = true}).body == friend);
    CHECK(found(&(EnfFilter){.owner = player, .sensors = true}).body == sensor);
    CHECK(found(&(EnfFilter){.owner = player, .ignore = enemy}).kind == ENF_TARGET_WALL);
    CHECK(found(&(EnfFilter){.mask = {true, 0}}).kind == ENF_TARGET_NONE);
}

static void shapes(void) {
    EnfShapeHit hit;
    EnfArea area = {.shape = {.kind = ENF_SHAPE_BALL, .radius = 1}};
    enf_world_shape_cast(world, &area, (EnfVec3){9, 0, 0}, &(EnfFilter){.owner = player}, &hit, &failure);
    CHECK(hit.fraction == 0.5f && hit.contact.target.body == enemy && hit.contact.position.x == 5.5f);

    EnfBodyHandleList bodies;
    area.shape.radius = 4;
    enf_world_bodies_in_area(world, &area, NULL, &bodies, &failure);
    CHECK(bodies.count == 2 && bodies.items[0] == player && bodies.items[1] == friend);
}

static void counters(void) {
    EnfProjectileHandle projectile;
    EnfShot shot = {.projectile = enf_tag("slug"), .position = {.x = 5}, .velocity = {.x = 60}};
    enf_world_launch(world, &shot, &projectile, &failure);
    shot.position.y = 50;
    enf_world_launch(world, &shot, &projectile, &failure);
    enf_world_step(world, &failure);

    EnfStepCounters counts;
    enf_world_counters(world, &counts, &failure);
    CHECK(counts.rows == 2 && counts.sweeps == 1 && counts.hits == 1 && counts.script_steps == 0);
}

static void tag_names(void) {
    char name[32];
    const EnfTag cafe = enf_tag("caf\xc3\xa9");
    CHECK(enf_tag_name(cafe, NULL, 0) == 5);
    CHECK(enf_tag_name(cafe, name, 6) == 5 && strcmp(name, "caf\xc3\xa9") == 0);
    // It never cuts a character in half.
    CHECK(enf_tag_name(cafe, name, 5) == 5 && strcmp(name, "caf") == 0);
    CHECK(enf_tag_name(0, name, sizeof name) == 0 && name[0] == 0);
    CHECK(enf_tag_name(255, name, sizeof name) == 22 && enf_tag(name) == 255);
}

int main(void) {
    EnfScene *scene;
    enf_scene_load("queries.toml", &scene, &failure);
    enf_scene_make_world(scene, &world, &failure);
    enf_scene_body(scene, "player", &player, &failure);
    enf_scene_body(scene, "sensor", &sensor, &failure);
    enf_scene_body(scene, "friend", &friend, &failure);
    enf_scene_body(scene, "enemy", &enemy, &failure);
    filters();
    shapes();
    counters();
    tag_names();
    enf_world_free(world);
    enf_scene_free(scene);
    return 0;
}
