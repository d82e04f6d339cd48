#include "sema/spelling.h"

#include "sema/constant_lists.h"

// Seven bits a byte, as most numbers are small.
void spell_number(Text *bytes, uint64_t number) {
    char digits[10];
    size_t length = 0;
    for (; number >= 0x80; number >>= 7) digits[length++] = (char)(number | 0x80);
    digits[length++] = (char)number;
    text_add_bytes(bytes, digits, length);
}

void spell_int(Text *bytes, int number) { spell_number(bytes, (uint32_t)number); }

void spell_address(Text *bytes, const void *address) { spell_number(bytes, (uintptr_t)address); }

const char *finish_spelling(const Speller *speller, size_t start) {
    Text *bytes = speller->bytes;
    const char *spelling = interner_add(bytes->arena, speller->spellings, bytes->bytes + start, bytes->length - start);
    text_truncate(bytes, start);
    return spelling;
}

void spell_filter(Text *bytes, const Filter *filter) {
    spell_int(bytes, filter ? filter->terms.count : -1);
    if (!filter) return;
    FOR_EACH(const Term, term, filter->terms) {
        spell_number(bytes, term->kind);
        spell_int(bytes, term->components.count);
        FOR_EACH(Record *, component, term->components) spell_int(bytes, (*component)->index);
    }
}

static void declare(const Speller *speller, const Local *local) {
    if (!speller->declare) return;
    spell_address(speller->bytes, local ? local->type : NULL);
    if (local) speller->declare(speller->user, local);
}

// What tells an expression from others of its kind, operator, type and operands.
static void spell_details(const Speller *speller, const Expr *expr) {
    Text *bytes = speller->bytes;
    switch (expr->kind) {
    case EXPR_LITERAL:
        spell_number(bytes, expr->type->kind == TYPE_STRING ? (uintptr_t)expr->scalar.text : expr->scalar.bits);
        break;
    case EXPR_IN_CONSTANTS: spell_address(bytes, expr->list->identity); break;
    case EXPR_FIELD: spell_int(bytes, expr->field->index); break;
    case EXPR_ARITHMETIC:
        for (int i = 0; i + 1 < expr->operands.count; i++) {
            spell_number(bytes, expr->links[i].op);
            spell_address(bytes, expr->links[i].type);
        }
        break;
    case EXPR_PICK:
        spell_number(bytes, expr->pick->mode);
        spell_number(bytes, expr->pick->has_else);
        FOR_EACH(int, odds, expr->pick->odds) spell_int(bytes, *odds);
        break;
    case EXPR_HAS:
    case EXPR_ANY:
    case EXPR_COUNT:
    case EXPR_FIRST:
        spell_filter(bytes, expr->search.filter);
        declare(speller, expr->search.subject);
        break;
    case EXPR_CALL: spell_address(bytes, expr->function); break;
    case EXPR_BUILTIN:
        spell_number(bytes, expr->builtin);
        spell_address(bytes, expr->relation);
        break;
    case EXPR_UNPOST: spell_address(bytes, expr->event); break;
    case EXPR_REMOVE: spell_address(bytes, expr->component); break;
    case EXPR_MATCH:
    case EXPR_SCORE:
    case EXPR_HISTORY:
    case EXPR_ENABLE_RULE:
    case EXPR_RESET:
        spell_address(bytes, expr->ruleset);
        spell_address(bytes, expr->rule);
        break;
    case EXPR_ENABLE_SYSTEM: spell_address(bytes, expr->system); break;
    case EXPR_ROLL: spell_number(bytes, expr->roll.salt); break; // two rolls differ, however they are written
    case EXPR_LOCAL:
    case EXPR_CRITERION: // `visit` spells these two
    case EXPR_ERROR:
    case EXPR_SINGLETON:
    case EXPR_COMPONENT:
    case EXPR_LINK:
    case EXPR_TOP:
    case EXPR_RUN:
    case EXPR_INDEX:
    case EXPR_RECORD:
    case EXPR_ARRAY:
    case EXPR_UNARY:
    case EXPR_CONVERT:
    case EXPR_COMPARE:
    case EXPR_IN_LIST:
    case EXPR_IN_ARRAY:
    case EXPR_IN_RANGE:
    case EXPR_SPAWN:
    case EXPR_SEND:
    case EXPR_POST:
    case ANY_CHOICE: break;
    }
}

static void spell_operands(const Speller *speller, const Expr *expr) {
    for (int i = 0; i < expr->operands.count; i++) {
        spell_int(speller->bytes, expr->slots ? expr->slots[i] : 0);
        spell_expr(speller, expr->operands.items[i]);
    }
}

static const char *spelling_of_constant(const Speller *speller, const Expr *constant) {
    const char *spelling = map_get(speller->constants, (const void *)constant->operands.items);
    if (spelling) return spelling;
    size_t start = speller->bytes->length;
    spell_operands(speller, constant);
    spelling = finish_spelling(speller, start);
    map_put(speller->bytes->arena, speller->constants, (const void *)constant->operands.items, spelling);
    return spelling;
}

void spell_expr(const Speller *speller, const Expr *expr) {
    Text *bytes = speller->bytes;
    spell_address(bytes, expr ? expr->type : NULL);
    if (!expr) return;
    spell_number(bytes, expr->kind);
    spell_number(bytes, expr->op);
    spell_number(bytes, expr->is_constant);
    spell_int(bytes, expr->operands.count);
    spell_details(speller, expr);
    speller->visit(speller->user, expr);
    if (expr->is_constant && expr->operands.count)
        spell_address(bytes, spelling_of_constant(speller, expr));
    else
        spell_operands(speller, expr);
}

static void spell_stmt(const Speller *speller, const Stmt *stmt) {
    Text *bytes = speller->bytes;
    spell_number(bytes, stmt->kind);
    spell_number(bytes, stmt->op);
    declare(speller, stmt->local);
    spell_expr(speller, stmt->target);
    spell_expr(speller, stmt->value);
    spell_expr(speller, stmt->limit);
    switch (stmt->kind) {
    case STMT_IF:
        spell_int(bytes, stmt->branches.count);
        FOR_EACH(Branch, branch, stmt->branches) {
            declare(speller, branch->binding);
            spell_expr(speller, branch->condition);
            spell_block(speller, branch->block);
        }
        break;
    case ANY_LOOP: spell_filter(bytes, stmt->filter); break;
    case ANY_TEST_STATEMENT:
        spell_int(bytes, stmt->rules.count);
        FOR_EACH(Rule *, rule, stmt->rules) spell_address(bytes, *rule);
        break;
    case STMT_LET:
    case STMT_ASSIGN:
    case STMT_BLOCK:
    case STMT_EVALUATE:
    case ANY_JUMP: break;
    }
    spell_block(speller, stmt->block);
}

void spell_block(const Speller *speller, Block block) {
    spell_int(speller->bytes, block.count);
    FOR_EACH(Stmt *, stmt, block) spell_stmt(speller, *stmt);
}
