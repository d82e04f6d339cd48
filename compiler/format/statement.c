// Lays out blocks and statements.
#include "format/parts.h"

static void format_statement(Formatter *f, const StmtNode *node);

static void format_block_in_group(Formatter *f, const BlockNode *block, int head, int group) {
    pass_until(f, block->span.begin);
    Enclosure body = begin_body(f, head, group);
    bool is_short = block->statements.count <= 1;
    FOR_EACH(StmtNode *, statement, block->statements) {
        begin_element(f, &body);
        format_statement(f, *statement);
        if ((*statement)->block || (*statement)->kind == NODE_IF) is_short = false;
    }
    end_body(f, &body, is_short);
}

void format_block(Formatter *f, const BlockNode *block, int head) { format_block_in_group(f, block, head, 0); }

// All its branches are on one line, or none is.
static void format_if(Formatter *f, const StmtNode *node) {
    int first = f->next;
    int group = add_group(f, WRAP_ALL, first, 0);
    FOR_EACH(BranchNode, branch, node->branches) {
        if (branch->binding.text)
            format_value(f, branch->condition, first);
        else
            format_expression(f, branch->condition);
        format_block_in_group(f, branch->block, first, group);
        if (f->pieces[f->next].begin < node->span.end) place_piece(f, f->next, 0, first, 0);
    }
    if (node->block) format_block_in_group(f, node->block, first, group);
}

static void format_statement(Formatter *f, const StmtNode *node) {
    int first = f->next;
    switch (node->kind) {
    case NODE_LET:
    case NODE_VAR:
    case NODE_ASSIGN:
        format_expression(f, node->target);
        format_type(f, node->type);
        format_value(f, node->value, first);
        format_suffix(f, node->limit, first);
        break;
    case NODE_IF: format_if(f, node); break;
    case NODE_BLOCK: {
        // Its brace is also an element of the block around it, and keeps that place.
        Piece brace = f->pieces[first];
        format_block(f, node->block, first);
        f->pieces[first] = brace;
        break;
    }
    case NODE_EXPECT_PICKS: {
        format_expression(f, node->value);
        int picks = pass_piece(f);
        format_names(f, picks);
        allow_wrap(f, WRAP_IF_BETTER, picks, 0, first);
        break;
    }
    case NODE_WHILE:
    case NODE_FOR_RANGE:
    case NODE_FOR_ARRAY:
    case NODE_FOR_ENTITIES:
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_CANCEL:
    case NODE_RETURN:
    case NODE_EVALUATE:
    case NODE_EXPECT:
    case NODE_EXPLAIN:
        format_expression(f, node->value);
        format_expression(f, node->limit);
        format_filter(f, node->filter);
        if (node->block) format_block(f, node->block, first);
    }
    pass_until(f, node->span.end);
}
