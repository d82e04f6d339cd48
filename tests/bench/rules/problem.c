#include "problem.h"

#include <limits.h>
#include <string.h>

#include "../timing.h"

static float read_number(FILE *file) {
    char word[32];
    require(fscanf(file, "%31s", word) == 1, "the problem is cut short");
    return strtof(word, NULL);
}

static int read_int(FILE *file) { return (int)read_number(file); }

static void read_facts(FILE *file, Value *facts, int count) {
    for (int i = 0; i < count; i++) facts[i] = (Value)read_number(file);
}

static Rule read_rule(FILE *file) {
    Rule rule = {.count = read_int(file)};
    rule.criteria = allocate((size_t)rule.count, sizeof(Criterion));
    for (Criterion *c = rule.criteria; c < rule.criteria + rule.count; c++) {
        c->fact = read_int(file);
        c->comparison = (Comparison)read_int(file);
        c->value = (Value)read_number(file);
        c->weight = read_int(file);
        c->is_preferred = read_int(file);
        rule.is_held |= c->fact >= HOLDER && c->comparison != OLDER_THAN;
    }
    return rule;
}

Problem read_problem(const char *path) {
    FILE *file = fopen(path, "r");
    require(file != NULL, "cannot open the problem");
    Problem p = {0};
    p.concept_count = read_int(file);
    p.rule_count = read_int(file);
    p.holder_count = read_int(file);
    p.query_count = read_int(file);
    p.rules = allocate((size_t)p.rule_count, sizeof(Rule));
    p.holders = allocate((size_t)p.holder_count, sizeof(Holder));
    p.queries = allocate((size_t)p.query_count, sizeof(Query));
    p.actors = allocate((size_t)p.query_count, 2 * sizeof(Actor));
    for (int i = 0; i < p.rule_count; i++) {
        p.rules[i] = read_rule(file);
        p.most_winners += p.rules[i].is_held ? p.holder_count : 1;
    }
    for (int i = 0; i < p.holder_count; i++) read_facts(file, p.holders[i].facts, HOLDER_FACTS);
    for (int i = 0; i < p.query_count; i++) {
        Query *query = &p.queries[i];
        query->me = 2 * i;
        query->subject = 2 * i + 1;
        read_facts(file, query->facts, QUERY_FACTS);
        read_facts(file, p.actors[query->me].facts, ACTOR_FACTS);
        read_facts(file, p.actors[query->subject].facts, ACTOR_FACTS);
    }
    fclose(file);
    return p;
}

void free_problem(Problem *problem) {
    for (int i = 0; i < problem->rule_count; i++) free(problem->rules[i].criteria);
    free(problem->rules);
    free(problem->holders);
    free(problem->queries);
    free(problem->actors);
}

static bool holds(const Criterion *criterion, const Value *facts) {
    if (criterion->comparison == OLDER_THAN) return -time_of(criterion->fact) > criterion->value;
    Value fact = facts[criterion->fact];
    if (criterion->comparison == IN_LIST) return (uint32_t)criterion->value >> (int)fact & 1;
    if (criterion->comparison == EQUAL) return fact == criterion->value;
    if (criterion->comparison == UNEQUAL) return fact != criterion->value;
    return criterion->comparison == AT_LEAST ? fact >= criterion->value : fact <= criterion->value;
}

static bool is_candidate(const Rule *rule, const Value *facts, int *score) {
    *score = 0;
    for (const Criterion *c = rule->criteria; c < rule->criteria + rule->count; c++) {
        if (holds(c, facts))
            *score += c->weight;
        else if (!c->is_preferred)
            return false;
    }
    return true;
}

int scan(const Problem *problem, const Query *query, Winner *winners) {
    Value facts[ALL_FACTS] = {0};
    memcpy(facts, query->facts, sizeof query->facts);
    memcpy(facts + ME, &problem->actors[query->me], sizeof(Actor));
    memcpy(facts + SUBJECT, &problem->actors[query->subject], sizeof(Actor));
    int count = 0;
    int best = INT_MIN;
    for (int i = 0; i < problem->rule_count; i++) {
        const Rule *rule = &problem->rules[i];
        for (int holder = 0; holder < (rule->is_held ? problem->holder_count : 1); holder++) {
            if (rule->is_held) memcpy(facts + HOLDER, &problem->holders[holder], sizeof(Holder));
            int score;
            if (!is_candidate(rule, facts, &score) || score < best) continue;
            if (score > best) count = 0;
            best = score;
            winners[count++] = (Winner){i + 1, rule->is_held ? holder : NO_HOLDER};
        }
    }
    return count;
}
