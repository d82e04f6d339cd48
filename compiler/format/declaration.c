// Lays out declarations, with their members, rules and handlers.
#include "format/parts.h"

// An attribute stays on the line of what it is about, or above it, as it was written.
static void format_preamble(Formatter *f, Preamble preamble) {
    int first = f->next;
    FOR_EACH(AttributeNode, attribute, preamble.attributes) {
        if (f->pieces[pass_until(f, attribute->name.span.end)].begin < attribute->span.end) {
            join_next(f);
            Enclosure list = begin_brackets(f);
            FOR_EACH(ExprNode *, argument, attribute->arguments) {
                begin_element(f, &list);
                format_expression(f, *argument);
            }
            end_list(f, &list, 0);
        }
        place_piece(f, f->next, 0, first, 0);
        if (f->pieces[f->next].had_newline) f->pieces[f->next].must_start_line = true;
    }
}

static void format_member(Formatter *f, Enclosure *enclosure, const MemberNode *member) {
    begin_element(f, enclosure);
    format_preamble(f, member->preamble);
    format_type(f, member->type);
    if (member->is_optional) join_next(f);
    format_filter(f, member->filter);
    format_value(f, member->initial, f->item);
    pass_until(f, member->span.end);
}

static void format_member_list(Formatter *f, Enclosure list, MemberList members) {
    FOR_EACH(MemberNode *, member, members) format_member(f, &list, *member);
    end_list(f, &list, 0);
}

// Rules

static int format_criterion(Formatter *f, const CriterionNode *criterion) {
    int first = pass_until(f, criterion->span.begin);
    int hinge = format_expression(f, criterion->condition);
    format_suffix(f, criterion->weight, first);
    return hinge;
}

// From the `when` or `prefer`. The criteria fill their lines.
static void format_criteria(Formatter *f, CriterionNodeList criteria) {
    int keyword = f->next;
    int previous = 0;
    FOR_EACH(CriterionNode, criterion, criteria) {
        int first = pass_until(f, criterion->span.begin);
        format_criterion(f, criterion);
        if (previous) fill_after(f, previous, first, keyword);
        previous = first;
    }
}

static void format_limit(Formatter *f, const LimitNode *limit) {
    pass_piece(f);
    if (limit->seconds) format_expression(f, limit->seconds);
    pass_until(f, limit->per.span.end);
}

// They come in any order. False when there is no other.
static bool format_option(Formatter *f, const RuleOptionsNode *options, int head, int *limits_done) {
    int keyword = f->next;
    int hinge = 0;
    switch (next_kind(f)) {
    case TOKEN_PRIORITY: format_expression(f, options->priority); break;
    case TOKEN_ODDS: format_expression(f, options->odds); break;
    case TOKEN_UTILITY: format_expression(f, options->utility); break;
    case TOKEN_TITLE: format_expression(f, options->title); break;
    case TOKEN_ONCE:
    case TOKEN_COOLDOWN: format_limit(f, &options->limits.items[(*limits_done)++]); break;
    case TOKEN_FOR: hinge = format_filter(f, options->holder_filter); break;
    default: return false;
    }
    allow_wrap(f, WRAP_IF_BETTER, keyword, hinge, head);
    return true;
}

// A head that does not fit gives `when`, `prefer` and `=>` a line each.
static void format_rule(Formatter *f, const RuleItemNode *rule) {
    int head = f->next;
    pass_until(f, rule->name.span.end);
    int limits_done = 0;
    while (rule->options && format_option(f, rule->options, head, &limits_done)) continue;
    int clauses = add_group(f, WRAP_ALL, head, 0);
    if (rule->when.count) place_piece(f, f->next, clauses, head, 1);
    format_criteria(f, rule->when);
    if (rule->prefer.count) place_piece(f, f->next, clauses, head, 1);
    format_criteria(f, rule->prefer);
    end_group(f, clauses);
    if (rule->block) {
        format_block(f, rule->block, head);
        return;
    }
    int arrow = f->next;
    int hinge = format_expression(f, rule->result);
    place_piece(f, arrow, add_group(f, WRAP_RESULT, head, bracket_hinge(f, hinge)), head, 1);
}

static void format_items(Formatter *f, RuleItemList items, int head) {
    Enclosure body = begin_body(f, head, 0);
    FOR_EACH(RuleItemNode *, entry, items) {
        const RuleItemNode *item = *entry;
        begin_element(f, &body);
        format_preamble(f, item->preamble);
        int first = f->next;
        if (item->kind == NODE_RULE) {
            format_rule(f, item);
        } else if (item->kind == NODE_GROUP) {
            format_criteria(f, item->when);
            format_items(f, item->items, first);
        } else {
            int value = pass_until(f, item->when.items[0].span.begin);
            int hinge = format_criterion(f, &item->when.items[0]);
            allow_wrap(f, WRAP_IF_BETTER, value, hinge, first);
        }
        pass_until(f, item->span.end);
    }
    end_body(f, &body, false);
}

// Systems

static void format_system_block(Formatter *f, Enclosure *body, const SystemBlockNode *node) {
    begin_element(f, body);
    format_preamble(f, node->preamble);
    int head = f->next;
    format_expression(f, node->period);
    pass_until(f, node->subject.span.end);
    if (node->target.text) {
        int keyword = f->next;
        pass_until(f, node->target.span.end);
        int hinge = format_filter(f, node->filter);
        allow_wrap(f, WRAP_IF_BETTER, keyword, hinge, head);
    }
    format_suffix(f, node->priority, head);
    format_block(f, node->block, head);
}

static void format_system(Formatter *f, const DeclNode *node, int head) {
    while (next_kind(f) != TOKEN_LEFT_BRACE) {
        int keyword = pass_piece(f);
        format_names(f, head);
        allow_wrap(f, WRAP_IF_BETTER, keyword, 0, head);
    }
    Enclosure body = begin_body(f, head, 0);
    // The tree has the variables and the blocks apart.
    int done = 0;
    FOR_EACH(SystemBlockNode *, block, node->blocks) {
        for (; done < node->members.count && node->members.items[done]->span.begin < (*block)->span.begin; done++)
            format_member(f, &body, node->members.items[done]);
        format_system_block(f, &body, *block);
    }
    for (; done < node->members.count; done++) format_member(f, &body, node->members.items[done]);
    end_body(f, &body, false);
}

// Declarations

static void format_signature(Formatter *f, const DeclNode *node) {
    join_next(f);
    format_member_list(f, begin_brackets(f), node->members);
    format_type(f, node->type);
}

static void format_fields(Formatter *f, MemberList fields, int head) {
    Enclosure body = begin_body(f, head, 0);
    FOR_EACH(MemberNode *, field, fields) format_member(f, &body, *field);
    end_body(f, &body, true);
}

static void format_declaration(Formatter *f, const DeclNode *node) {
    format_preamble(f, node->preamble);
    int head = f->next;
    pass_until(f, node->name.span.end);
    switch (node->kind) {
    case NODE_MODULE:
    case NODE_IMPORT:
    case NODE_TEST: break;
    case NODE_CONST:
        format_type(f, node->type);
        format_value(f, node->value, head);
        break;
    case NODE_ENUM: format_member_list(f, begin_body(f, head, 0), node->members); break;
    case NODE_STRUCT:
    case NODE_COMPONENT:
    case NODE_SINGLETON:
    case NODE_RELATION:
    case NODE_EVENT:
        if (next_kind(f) == TOKEN_LEFT_BRACE) format_fields(f, node->members, head);
        break;
    case NODE_PREFAB:
        if (node->parents.count) {
            pass_piece(f);
            format_names(f, head);
        }
        format_arguments(f, begin_body(f, head, 0), node->parts);
        break;
    case NODE_QUERY: format_filter(f, node->filter); break;
    case NODE_FUNCTION: format_signature(f, node); break;
    case NODE_RULESET:
        if (!node->is_extension) format_signature(f, node);
        format_items(f, node->items, head);
        break;
    case NODE_SYSTEM: format_system(f, node, head); break;
    }
    if (node->block) format_block(f, node->block, head);
    pass_until(f, node->span.end);
}

static void begin_top_line(Formatter *f) {
    f->item = f->next;
    place_piece(f, f->item, 0, 0, 0);
    f->pieces[f->item].must_start_line = true;
    f->pieces[f->item].keeps_blank_line = true;
}

void format_file(Formatter *f, const FileNode *file) {
    FOR_EACH(DeclNode *, declaration, file->declarations) {
        begin_top_line(f);
        format_declaration(f, *declaration);
    }
    begin_top_line(f);
    f->pieces[f->next].is_closer = true;
}
