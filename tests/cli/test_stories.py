"""The `explain` statement, a failed `picks` and C's `_explain` tell the story that `tenet explain` does."""

import textwrap
import unittest

from support import TestCase, compile_c, run

GAME = """module game;
enum Mood { calm, cross }
component Health { current: i32 = 100; }
component Name { value: string; }
component Frozen;
component Secret { depth: i32; }
singleton Town { name: string = "Brill"; }
extern pure fn is_watched() -> bool;

ruleset Say(who: entity has (Health), mood: Mood, range: f32?) -> i32 {
    criterion hurt = who.Health.current < 30 || who has Frozen weight 2;
    rule plain => 1;
    rule grumble when mood == .cross => 2;
    rule growl priority 1 when mood == .cross => 3;
    rule moan when hurt, mood == .cross => 4;
    rule boast when who.Name.value == "Ada", Town.name != "Brill" => 5;
    rule whisper when mood == .calm prefer range < 2.5 => 6;
    rule shout when range > 10.5 => 7;
}

ruleset Tell(who: entity, n: i32) {
    rule secret for s has (Secret) when n > 0, s.Secret.depth > 1 {}
    rule rare once per who {}
    rule slow cooldown 5 {}
    rule off {}
    rule paranoid when is_watched(), n > 5 {}
}
"""

STORY = """\
Say: growl wins
  wins       growl, score 1, priority 1 (game.tenet:14)
  outranked  grumble, score 1 (game.tenet:13)
  outranked  plain, score 0 (game.tenet:12)
  fails      moan (game.tenet:15)
             `hurt` is false: who.Health.current = 50, who.Frozen is missing
  fails      whisper (game.tenet:17)
             `mood == .calm` is false: mood = cross
  fails      shout (game.tenet:18)
             `range > 10.5` is false: range is missing
  fails      boast (game.tenet:16)
             `who.Name.value == "Ada"` is false: who.Name.value is missing (1 more criterion fails)
"""

HOST = r"""
#include <stdio.h>
#include "game.h"

static void show(void *user, const tn_verdict *verdict) {
    printf("%s%s %d %d %d %s\n", (const char *)user, verdict->name, (int)verdict->outcome, (int)verdict->rank,
           verdict->holder != TN_NONE, verdict->facts ? verdict->facts : "-");
}

static bool is_watched(tn_world *w) { (void)w; return puts("asked") > 0; }

int main(void) {
    tn_world *w = game_world_new(NULL);
    game_bind(w, &(game_externs){is_watched});
    game_Say_query say = game_Say_default();
    game_Health_set(w, say.who = tn_spawn(w), &(game_Health){50});
    say.mood = GAME_Mood_cross;
    game_Say_explain(w, &say, NULL, NULL);

    game_Tell_query tell = {say.who, 1};
    game_Tell_enable(w, 4, false);
    game_Tell_match(w, &tell);
    game_Tell_match(w, &tell);
    game_Tell_explain(w, &tell, show, "before: ");
    for (int depth = 1; depth <= 2; depth++) game_Secret_set(w, tn_spawn(w), &(game_Secret){depth});
    game_Tell_explain(w, &tell, show, "after: ");
    return tn_world_free(w);
}
"""

VERDICTS = """\
before: off 3 0 0 -
before: rare 4 0 0 -
before: slow 5 0 0 -
before: secret 6 0 0 -
before: paranoid 7 0 0 n = 1
after: secret 0 1 1 -
after: off 3 0 0 -
after: rare 4 0 0 -
after: slow 5 0 0 -
after: secret 7 0 1 s.Secret.depth = 1
after: paranoid 7 0 0 n = 1
"""


class Stories(TestCase):
    def test_the_command(self):
        self.write("game.tenet", GAME)
        result = self.tenet("explain", "game.tenet", "Say", "mood=cross", "who.Health.current=50")
        self.assertEqual(result.stdout, STORY)

    def test_the_statement_and_a_failed_picks(self):
        self.write("game.tenet", GAME + """
            test "story" {
                let who = spawn(Health(current: 50));
                explain Say(who: who, mood: .cross);
                explain Say(who: none);
                expect Say(who: who, mood: .cross) picks grumble;
            }""")
        output = self.both_ways("test", "game.tenet", status=1).stdout
        self.assertIn(STORY + "Say: no rule matches, because `who` does not pass `has (Health)`\n", output)
        self.assertIn("picks grumble;\n" + textwrap.indent(STORY, "    "), output)

    def test_from_c(self):
        self.write("game.tenet", GAME)
        self.tenet("build", "game.tenet", "-o", ".", "--explain")
        host = compile_c(self.folder / "host", self.folder / "game.c", self.write("host.c", HOST))
        self.assertEqual(run(host).stdout, STORY + VERDICTS)

    def test_a_plain_build_has_none_of_it(self):
        self.write("game.tenet", GAME)
        self.tenet("build", "game.tenet", "-o", ".")
        self.assertNotIn("explain", (self.folder / "game.h").read_text() + (self.folder / "game.c").read_text())


if __name__ == "__main__":
    unittest.main()
