// The C side; see src/side.rs.

#include <enfilade.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FILLING = 600, MOST_NUMBERS = 400000, MOST_SHOTS = 200000 };

static float places[MOST_NUMBERS], launches[MOST_SHOTS][5];
static EnfShot shots[MOST_SHOTS];

static size_t read_file(const char *path, void *items, size_t size, size_t most) {
    FILE *file = fopen(path, "rb");
    if (!file) exit(1);
    size_t count = fread(items, size, most, file);
    fclose(file);
    return count;
}

int main(void) {
    EnfFailure *failure = NULL;
    EnfScene *scene;
    EnfWorld *world;
    EnfSettings settings;
    EnfBodyHandleList bodies;
    enf_scene_load("scene.toml", &scene, &failure);
    enf_scene_make_world(scene, &world, &failure);
    enf_world_settings(world, &settings, &failure);
    enf_world_bodies(world, 0, &bodies, &failure);
    size_t numbers = 2 * bodies.count, all_numbers = read_file("places.f32", places, sizeof *places, MOST_NUMBERS);
    size_t shot_count = read_file("launches.f32", launches, sizeof *launches, MOST_SHOTS);
    for (size_t i = 0; i < shot_count; i++) {
        const float *it = launches[i];
        shots[i] = (EnfShot){.projectile = enf_tag("bullet"), .position = {it[0], it[1], 0},
                             .velocity = {it[2], it[3], 0}, .turn_rate = {true, it[4]}, .owner = bodies.items[0]};
    }

    size_t frames, frame = 0, next = 0;
    uint64_t hits = 0, drawn = 0, checksum;
    while (!failure && scanf("%zu", &frames) == 1) {
        for (size_t done = 0; done < frames; done++) {
            uint32_t live;
            EnfProjectileHandleList launched;
            EnfWorldEventList events;
            EnfDrawing drawing;
            frame++;
            enf_world_projectile_count(world, &live, &failure);
            size_t goal = settings.capacity * (frame < FILLING ? frame : FILLING) / FILLING;
            size_t wanted = goal > live ? goal - live : 0;
            if (wanted > shot_count) wanted = shot_count;
            if (next + wanted > shot_count) next = 0;
            enf_world_launch_batch(world, shots + next, wanted, &launched, &failure);
            next += wanted;
            const float *now = places + frame * numbers % all_numbers;
            enf_world_move_bodies(world, bodies.items, bodies.count, now, numbers, &failure);
            enf_world_step(world, &failure);
            enf_world_events(world, &events, &failure);
            for (size_t i = 0; i < events.count; i++) {
                if (events.items[i].kind == ENF_EVENT_HIT) hits += events.items[i].serial;
            }
            enf_world_draw(world, NULL, &drawing, &failure);
            drawn += drawing.count;
        }
        if (frames == 0) {
            enf_world_checksum(world, &checksum, &failure);
            printf("%016" PRIx64 " %" PRIu64 " %" PRIu64, checksum, hits, drawn);
        }
        puts("");
        fflush(stdout);
    }
    if (failure) fprintf(stderr, "%s\n", failure->message);
    return failure != NULL;
}
