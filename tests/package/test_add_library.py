"""`tenet_add_library` under Make and Ninja: it rebuilds what changed, and nothing else."""

import os
import shutil
import unittest

from support import CC, ROOT, TENET, TENET_INCLUDE, TENET_LIBRARY, TestCase, run

CMAKE = os.environ["CMAKE"]

PROJECT = f"""
cmake_minimum_required(VERSION 3.20)
project(game C)
add_executable(Tenet::tenet IMPORTED)
set_target_properties(Tenet::tenet PROPERTIES IMPORTED_LOCATION "{TENET}")
add_library(Tenet::runtime INTERFACE IMPORTED)
target_include_directories(Tenet::runtime INTERFACE "{TENET_INCLUDE}")
target_link_libraries(Tenet::runtime INTERFACE "{TENET_LIBRARY}" m)
include("{ROOT}/compiler/cmake/TenetAddLibrary.cmake")

tenet_add_library(rules SOURCE game.tenet NAME named IMPORT_DIRS "mes règles" OPTIONS --no-line)
add_executable(game main.c)
target_link_libraries(game PRIVATE rules)
"""

HOST = """
#include <stdio.h>
#include "named.h"
int main(void) {
    tn_world *world = game_world_new(NULL);
    int32_t result = 0;
    game_answer(world, &result);
    printf("%d", (int)result);
    return tn_world_free(world);
}
"""


class AddLibrary(TestCase):
    def write_part(self, value):
        self.write("un jeu/mes règles/part.tenet", f"export fn answer() -> i32 {{ return {value}; }}")

    def check_generator(self, generator):
        self.write("un jeu/CMakeLists.txt", PROJECT)
        self.write("un jeu/main.c", HOST)
        self.write("un jeu/game.tenet", 'import "part.tenet";')
        self.write_part(1)
        binaries = self.folder / "le build"
        run(CMAKE, "-G", generator, "-S", self.folder / "un jeu", "-B", binaries, f"-DCMAKE_C_COMPILER={CC[0]}")

        def build():
            return run(CMAKE, "--build", binaries).stdout

        build()
        self.assertEqual(run(binaries / "game").stdout, "1")
        self.assertNotRegex(build(), "Generating|Building|Linking")

        self.write_part(2)
        self.assertNotIn("main.c", build())
        self.assertEqual(run(binaries / "game").stdout, "2")

        self.write_part("nowhere")
        for _ in range(2):
            failed = run(CMAKE, "--build", binaries, status=None)
            self.assertNotEqual(failed.returncode, 0)
            self.assertIn("[unknown-name]", failed.stdout + failed.stderr)

        self.write_part(2)
        self.assertNotIn("Building", build())
        self.assertNotIn("Generating", build())

    @unittest.skipUnless(shutil.which("make"), "needs Make")
    def test_make(self):
        self.check_generator("Unix Makefiles")

    @unittest.skipUnless(shutil.which("ninja"), "needs Ninja")
    def test_ninja(self):
        self.check_generator("Ninja")


if __name__ == "__main__":
    unittest.main()
