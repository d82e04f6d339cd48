// Sorts rules' bodies and functions into families.
#include <string.h>

#include "c/families/family.h"

// A few routines cost little to compile, and are plainer to read and to step through as they were written.
enum { LEAST_MEMBERS = 8 };
// In a program with more routines than this, the time to compile them counts for more, and a pair is a family.
enum { MANY_ROUTINES = 500 };

typedef LIST(Family *) FamilyList;

static bool sites_agree(const IrExpr *a, const IrExpr *b) {
    if (a->kind == IR_TEXT) return strcmp(a->text, b->text) == 0;
    return a->kind == IR_ID ? a->id->number == b->id->number : a->scalar.bits == b->scalar.bits;
}

bool site_varies(const Family *family, int site) {
    const IrExpr *first = family->members.items[0].outline.sites.items[site];
    FOR_EACH(const Member, member, family->members)
        if (!sites_agree(first, member->outline.sites.items[site])) return true;
    return false;
}

static FamilyList group_by_outline(Emitter *emitter) {
    FamilyList families = {0};
    Map by_spelling = {0};
    FOR_EACH(IrRoutine *, routine, emitter->image->routines) {
        if (!(*routine)->is_function && !(*routine)->is_body) continue;
        Member member = {*routine, outline_routine(emitter, *routine)};
        if (!member.outline.spelling) continue;
        Family *family = map_entry(emitter->arena, &by_spelling, member.outline.spelling, sizeof *family);
        if (!family->members.count) PUSH(emitter->arena, families, family);
        PUSH(emitter->arena, family->members, member);
    }
    return families;
}

// The callees of one site have one C type, and so have a ruleset's bodies.
static void give_rows_to_callees(Emitter *emitter, const Family *family) {
    IrExprList sites = family->members.items[0].outline.sites;
    for (int site = 0; site < sites.count; site++) {
        if (sites.items[site]->kind != IR_CALL || !site_varies(family, site)) continue;
        FOR_EACH(const Member, member, family->members)
            emitter->kinships[member->outline.sites.items[site]->routine->index].takes_row = true;
    }
}

static void give_rows_to_bodies(Emitter *emitter, const RulesetImage *ruleset) {
    int count = ruleset->ruleset->rules.count;
    bool has_member = false;
    for (int i = 0; i < count; i++)
        has_member |= ruleset->rules[i].body && emitter->kinships[ruleset->rules[i].body->index].family;
    for (int i = 0; has_member && i < count; i++)
        if (ruleset->rules[i].body) emitter->kinships[ruleset->rules[i].body->index].takes_row = true;
}

void find_families(Emitter *emitter) {
    emitter->kinships = NEW_ARRAY(emitter->arena, Kinship, emitter->image->routines.count);
    FamilyList families = group_by_outline(emitter);
    FOR_EACH(Family *, each, families) {
        Family *family = *each;
        if (family->members.count < (emitter->image->routines.count > MANY_ROUTINES ? 2 : LEAST_MEMBERS)) continue;
        family->function = new_definition(emitter, "like_%s", family->members.items[0].routine->name);
        for (int row = 0; row < family->members.count; row++)
            emitter->kinships[family->members.items[row].routine->index] = (Kinship){family, row, true};
        give_rows_to_callees(emitter, family);
    }
    for (int i = 0; i < emitter->program->rulesets.count; i++)
        give_rows_to_bodies(emitter, &emitter->image->rulesets[i]);
}
