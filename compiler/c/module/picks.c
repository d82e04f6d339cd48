// The tables of picks. A game has thousands, which differ in little but their entries, so they share their forms.
#include "c/module/descriptor.h"

typedef struct {
    Emitter *emitter;
    StringList picks, forms, keys; // the items of each table
    const char *keys_name;
    Map known_forms; // from an interned initializer to its place, as C
    Map known_odds;  // from an interned list to its array
} PickTables;

static const char *describe_odds(PickTables *tables, const Pick *pick) {
    Emitter *emitter = tables->emitter;
    bool is_even = true;
    FOR_EACH(int, each, pick->odds) is_even &= *each == 1;
    if (is_even) return NULL;
    StringList odds = {0};
    FOR_EACH(int, each, pick->odds) PUSH(emitter->arena, odds, format(emitter, "%d", *each));
    const char *key = intern(emitter->context, join(emitter, odds, ","));
    if (!map_get(&tables->known_odds, key))
        map_put(emitter->arena, &tables->known_odds, key, add_array(emitter, "uint32_t", "odds", odds));
    return map_get(&tables->known_odds, key);
}

static void set_keys(Descriptor *form, const char *entries, const PickKeys *keys) {
    Emitter *emitter = form->emitter;
    set_field(form, "keys.entries", entries);
    if (keys->block) set_field(form, "keys.block", c_hash(emitter, keys->block));
    set_field(form, "keys.place", c_hash(emitter, keys->place));
    set_number(form, "keys.twin", keys->twin);
    set_flag(form, "keys.is_unique", keys->is_unique);
}

// Gives its place.
static const char *add_form(PickTables *tables, const PickImage *image) {
    Emitter *emitter = tables->emitter;
    const Pick *pick = image->pick;
    Descriptor form = {.emitter = emitter};
    set_field(&form, "mode",
              pick->mode == PICK_RANDOM  ? "TN_PICK_RANDOM"
              : pick->mode == PICK_CYCLE ? "TN_PICK_CYCLE"
                                         : "TN_PICK_SHUFFLE");
    set_flag(&form, "has_else", pick->has_else);
    set_number(&form, "count", pick->odds.count);
    set_number(&form, "enumeration", image->enumeration);
    set_field(&form, "odds", describe_odds(tables, pick));
    set_number(&form, "ordinal", pick->ordinal);
    set_number(&form, "ledger", image->ledger);
    if (image->keys.entries) set_keys(&form, tables->keys_name, &image->keys);
    const char *key = intern(emitter->context, join(emitter, form.fields, ","));
    if (!map_get(&tables->known_forms, key)) {
        map_put(emitter->arena, &tables->known_forms, key, format(emitter, "%d", tables->forms.count));
        add_descriptor(&tables->forms, &form);
    }
    return map_get(&tables->known_forms, key);
}

static void add_pick(PickTables *tables, const PickImage *image) {
    Emitter *emitter = tables->emitter;
    PUSH(emitter->arena, tables->picks,
         format(emitter, "{%s, %d, %d, %d}", add_form(tables, image), (int)image->state, (int)image->owner,
                tables->keys.count));
    for (int i = 0; image->keys.entries && i < image->pick->odds.count; i++)
        PUSH(emitter->arena, tables->keys, c_hash(emitter, image->keys.entries[i]));
}

static void describe_owners(Descriptor *module) {
    Emitter *emitter = module->emitter;
    StringList names = {0};
    StringList former_names = {0};
    bool has_former_names = false;
    FOR_EACH(const Declared *, owner, emitter->image->pick_owners) {
        const char *was = c_former_names(emitter, *owner);
        PUSH(emitter->arena, names, (*owner)->name);
        PUSH(emitter->arena, former_names, was ? was : "NULL");
        has_former_names |= was != NULL;
    }
    set_field(module, "pick_owners", add_texts(emitter, "pick_owners", names));
    if (has_former_names)
        set_field(module, "former_pick_owners", add_array(emitter, "char *const", "former_pick_owners", former_names));
    set_number(module, "pick_owner_count", names.count);
}

void describe_picks(Descriptor *module) {
    Emitter *emitter = module->emitter;
    PickTables tables = {.emitter = emitter, .keys_name = private_name(emitter, "pick_keys")};
    FOR_EACH(const PickImage, pick, emitter->image->picks) add_pick(&tables, pick);
    if (tables.keys.count)
        add_initialized(emitter->current, format(emitter, "static const uint64_t %s[]", tables.keys_name), tables.keys);
    set_field(module, "pick_forms", add_array(emitter, "tn_pick_form", "pick_forms", tables.forms));
    if (tables.picks.count) line(emitter->current, "/* form, state, owner, first_key */");
    set_table(module, "tn_pick_info", "picks", "pick_count", tables.picks);
    set_number(module, "pick_words", emitter->image->pick_words);
    describe_owners(module);
}
