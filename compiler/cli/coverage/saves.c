// Takes rules' counts from saves. The runtime's loader reads each into an outline of the program, which has its rules'
// names and no data. So the loader drops the save's data, and no change of a type can make it refuse.
#include <stdio.h>
#include <string.h>
#include <tenet/loading.h>

#include "base/interner.h"
#include "base/map.h"
#include "cli/coverage/coverage.h"
#include "cli/system/system.h"

static tn_module outline_of(Arena *arena, const tn_module *module) {
    tn_ruleset_info *rulesets = NEW_ARRAY(arena, tn_ruleset_info, (int)module->ruleset_count);
    for (uint32_t i = 0; i < module->ruleset_count; i++) {
        const tn_ruleset_info *whole = &module->rulesets[i];
        rulesets[i] = (tn_ruleset_info){.name = whole->name,
                                        .was = whole->was,
                                        .first_rule = whole->first_rule,
                                        .rule_count = whole->rule_count,
                                        .rule_names = whole->rule_names,
                                        .former_hashes = whole->former_hashes};
    }
    return (tn_module){.name = module->name,
                       .rulesets = rulesets,
                       .ruleset_count = module->ruleset_count,
                       .rule_count = module->rule_count,
                       .strings = module->strings,
                       .string_count = module->string_count,
                       .string_slots = module->string_slots,
                       .narrow_string_slots = module->narrow_string_slots,
                       .string_slot_count = module->string_slot_count};
}

static void ignore_note(void *user, const char *note) { (void)user, (void)note; }

// The loader keeps the message.
static void ignore_error(void *user, tn_status status, const char *message) { (void)user, (void)status, (void)message; }

// Two programs may well have a ruleset of one name, and an earlier build may have had quite other rules.
static void warn_if_no_rule_is_left(const tn_loader *loader, const char *path) {
    for (uint32_t i = 0; i < loader->rules.count; i++)
        if (loader->rules.items[i].number != TN_NO_INDEX) return;
    if (loader->rules.count)
        fprintf(stderr, "tenet: warning: `%s` may be from another program: this one has none of its rules\n", path);
}

static void add_history(const tn_world *loaded, TallyList tallies) {
    Tally *tally = tallies.items;
    for (uint32_t i = 0; i < loaded->module->ruleset_count; i++) {
        for (uint32_t id = 1; id <= loaded->module->rulesets[i].rule_count; id++, tally++) {
            add_runs(tally, loaded->rulesets[i].history[id].times);
            tally->save_count += loaded->rulesets[i].history[id].times > 0;
        }
    }
}

static ExitStatus add_bytes(const tn_module *outline, const char *path, FileContents save, TallyList tallies) {
    tn_world *world = tn_world_new(outline, &(tn_config){.print = ignore_note, .error = ignore_error});
    if (!world) return complain(STATUS_FAULT, "out of memory");
    tn_loader loader = {.live = world, .module = outline, .call = "tn_load"};
    tn_read_save(&loader, (const unsigned char *)save.bytes, save.size);
    if (!loader.kept_ruleset_count)
        tn_reject(&loader, "the save is from another program: it has none of this one's rulesets");
    if (loader.status == TN_OK) {
        warn_if_no_rule_is_left(&loader, path);
        add_history(loader.w, tallies);
    }
    tn_status status = tn_finish_loading(&loader, 0);
    tn_world_free(world);
    return status == TN_OK ? STATUS_OK : complain(STATUS_FAULT, "cannot use `%s`: %s", path, loader.message);
}

static ExitStatus add_file(Arena *arena, const tn_module *outline, const char *path, TallyList tallies) {
    EntryStatus entry = system_entry_status(path);
    if (entry.kind == ENTRY_FOLDER || entry.kind == ENTRY_SPECIAL)
        return complain(STATUS_FAULT, "cannot read `%s`: it is not an ordinary file", path);
    if (entry.size > SIZE_MAX / 2) return complain(STATUS_FAULT, "cannot read `%s`: it is too large", path);
    FileContents save = system_read_start(arena, path, (size_t)entry.size);
    if (save.status != READ_OK) return complain(STATUS_FAULT, "cannot read `%s`: %s", path, save.reason);
    return add_bytes(outline, path, save, tallies);
}

int add_saves(Arena *arena, const OutputFile *pack, StringList paths, TallyList tallies) {
    tn_world *program = tn_world_open(pack->text, pack->size, NULL);
    if (!program) return -1;
    tn_module outline = outline_of(arena, program->module);
    Interner identities = {0};
    Map seen = {0};
    int count = 0;
    bool has_failed = false;
    FOR_EACH(const char *, path, paths) {
        const char *identity = system_file_identity(arena, *path);
        if (identity && !map_add(arena, &seen, interner_add(arena, &identities, identity, strlen(identity)))) continue;
        Arena scratch = {.most_size = arena->most_size, .on_exhausted = arena->on_exhausted};
        has_failed |= add_file(&scratch, &outline, *path, tallies) != STATUS_OK;
        arena_free(&scratch);
        count++;
    }
    tn_world_free(program);
    return has_failed ? -1 : count;
}
