/* Plays a fixed script on harbour.tenet, and prints a hash of every frame's state and of all that was printed. Numbers
 * are hashed by value, so padding, pointer size and byte order play no part. With the arguments PACK FRAME, the
 * world runs that pack from that frame on. With one more, or with only one, it also prints the lines, to show where two
 * platforms part. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harbour.h"

enum { FRAMES = 1500, MOST_WINNERS = 8, MOST_PACK_BYTES = 1 << 16 };

typedef struct {
    uint64_t hash;
    unsigned long lines, errors;
    bool is_verbose;
} Record;

/* FNV-1a. */
static void add_number(Record *record, uint64_t value) {
    for (int shift = 0; shift < 64; shift += 8)
        record->hash = (record->hash ^ (value >> shift & 0xFF)) * UINT64_C(0x100000001B3);
}

static void add_real(Record *record, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    add_number(record, bits);
}

static void add_text(Record *record, const char *text) {
    add_number(record, strlen(text));
    for (; *text; text++) add_number(record, (unsigned char)*text);
}

static void on_print(void *user, const char *line) {
    Record *record = user;
    add_text(record, line);
    record->lines++;
    if (record->is_verbose) puts(line);
}

static void on_error(void *user, tn_status status, const char *message) {
    ((Record *)user)->errors++;
    fprintf(stderr, "error %d: %s\n", (int)status, message);
}

static void add_hull(Record *record, tn_world *w, tn_entity ship, const harbour_Hull *hull) {
    add_number(record, ship);
    add_real(record, hull->at.x);
    add_real(record, hull->at.y);
    add_real(record, hull->heading.x);
    add_real(record, hull->heading.y);
    add_real(record, hull->draught);
    add_number(record, (uint64_t)hull->planks);
    add_number(record, hull->swamped);
    add_real(record, harbour_Hull_swamped_remaining(w, ship));
}

static void add_entities(Record *record, tn_world *w) {
    for (harbour_Hulls it = harbour_Hulls_begin(w); harbour_Hulls_next(&it);)
        for (int32_t i = 0; i < it.count; i++) add_hull(record, w, it.entities[i], &it.Hull[i]);
    for (harbour_Cargoes it = harbour_Cargoes_begin(w); harbour_Cargoes_next(&it);) {
        for (int32_t i = 0; i < it.count; i++) {
            add_number(record, it.entities[i]);
            add_number(record, it.Cargo[i].crates);
            add_number(record, (uint64_t)it.Cargo[i].worth);
            for (int page = 0; page < 3; page++) add_number(record, it.Cargo[i].ledger[page]);
        }
    }
    for (harbour_Rumours it = harbour_Rumours_begin(w); harbour_Rumours_next(&it);) {
        for (int32_t i = 0; i < it.count; i++) {
            add_number(record, it.entities[i]);
            add_text(record, tn_text(w, it.Rumour[i].text));
            add_number(record, (uint64_t)it.Rumour[i].about);
        }
    }
    for (harbour_Berths it = harbour_Berths_begin(w); harbour_Berths_next(&it);)
        for (int32_t i = 0; i < it.count; i++) add_number(record, it.entities[i]);
}

static void add_port(Record *record, tn_world *w) {
    const harbour_Port *port = harbour_Port_get(w);
    add_real(record, tn_now(w));
    add_real(record, port->tide);
    add_real(record, port->wind);
    add_number(record, port->dues);
    add_number(record, (uint64_t)port->launched);
    add_number(record, (uint64_t)port->sunk);
    add_number(record, (uint64_t)port->alarm);
}

/* The winners show the rules' cooldowns, and the match their random stream. */
static void hail(Record *record, tn_world *w, tn_entity ship) {
    harbour_Hail_query query = harbour_Hail_default();
    query.ship = ship;
    query.topic = HARBOUR_Topic_idle;
    tn_candidate winners[MOST_WINNERS];
    int32_t count = harbour_Hail_winners(w, &query, winners, MOST_WINNERS);
    for (int32_t i = 0; i < count && i < MOST_WINNERS; i++) {
        add_number(record, (uint64_t)winners[i].rule);
        add_number(record, (uint64_t)winners[i].score);
        add_number(record, winners[i].holder);
    }
    tn_string line = 0;
    add_number(record, (uint64_t)harbour_Hail_match(w, &query, &line));
    on_print(record, tn_text(w, line));
}

/* Zeros, ties in rounding, the ends of ranges and subnormals, and through them NaN and the infinities. */
static void appraise_edges(Record *record, tn_world *w) {
    static const double wides[] = {0, -0.0, 0.1, -2.5, 1e21, 9007199254740993.0, 1.7e308, 5e-324, -1e-7};
    static const float narrows[] = {0, 0.5f, -1.5f, 16777216.0f, 3.4e38f, 1e-45f};
    static const int64_t wholes[] = {0, -1, INT64_MIN, INT64_MAX, INT64_C(1234567890123456789)};
    for (size_t i = 0; i < sizeof wides / sizeof *wides; i++) {
        for (size_t j = 0; j < sizeof narrows / sizeof *narrows; j++) {
            uint64_t result = 0;
            harbour_appraise(w, wides[i], narrows[j], wholes[(i + j) % (sizeof wholes / sizeof *wholes)], &result);
            add_number(record, result);
        }
    }
}

static bool reload(tn_world *w, const char *path) {
    static unsigned char bytes[MOST_PACK_BYTES];
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    return fclose(file) == 0 && tn_reload(w, bytes, size) == TN_OK;
}

int main(int argc, char **argv) {
    long first_interpreted = argc > 2 ? strtol(argv[2], NULL, 10) : FRAMES;
    Record record = {UINT64_C(0xCBF29CE484222325), 0, 0, argc % 2 == 0};
    tn_config config = {0};
    config.seed = UINT64_C(0xFEDCBA9876543210);
    config.user = &record;
    config.print = on_print;
    config.error = on_error;
    tn_world *w = harbour_world_new(&config);
    if (!w) return 1;

    tn_entity visitor = TN_NONE;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == first_interpreted && !reload(w, argv[1])) record.errors++;
        if (frame % 200 == 0) {
            tn_destroy(w, visitor);
            visitor = tn_spawn_named(w, "Barge");
        }
        if (frame % 45 == 0) {
            harbour_Squall squall = {4.75f};
            add_number(&record, (uint64_t)harbour_Squall_send(w, visitor, &squall));
            add_real(&record, squall.force);
        }
        if (frame % 10 == 0) hail(&record, w, visitor);
        tn_update(w, 1.0 / (24 + frame % 37));
        add_entities(&record, w);
        add_port(&record, w);
    }
    appraise_edges(&record, w);

    harbour_Port port = *harbour_Port_get(w);
    tn_world_free(w);
    printf("%08lx%08lx: %ld launched, %ld sunk, %lu lines\n", (unsigned long)(record.hash >> 32),
           (unsigned long)(record.hash & 0xFFFFFFFF), (long)port.launched, (long)port.sunk, record.lines);
    return record.errors != 0;
}
