/* The rules of a grid that their probes do not settle. */
#include <tenet/grid.h>

/* The points by which a rule falls short of its best rank. */
static uint64_t weigh(const tn_grid *grid, const void *const *owners, size_t rule) {
    int64_t lost = 0;
    int64_t holds = 1;
    for (uint32_t i = grid->first_weights[rule]; i < grid->first_weights[rule + 1]; i++) {
        int64_t points = grid->weights[i].points;
        holds &= !tn_fails_range(&grid->parts[grid->weights[i].test], owners, true);
        lost += (points > 0 ? points : 0) - holds * points;
        holds |= points != 0;
    }
    return TN_POINTS(lost);
}

void tn_check_square(tn_search *search, const tn_grid *grid, const void *const *owners, size_t first, uint64_t passed) {
    if (!grid->weights) {
        tn_check_leaf(search, &grid->rules[first], passed, &grid->checkers[first], NULL);
        return;
    }
    for (; passed; passed &= passed - 1) {
        size_t at = first + tn_lowest_bit(passed);
        tn_ranked_rule rule = grid->rules[at];
        if (!tn_can_win(search, rule.rank)) return;
        rule.rank -= weigh(grid, owners, at);
        tn_check_leaf(search, &rule, 1, grid->checkers ? &grid->checkers[at] : NULL, NULL);
    }
}
