"""CPack's archives: a game builds from the binary ones, and the source one needs no re2c or lemon."""

import shutil
import unittest

from _project import BUILD, CPACK, PackageTest, needs
from support import ROOT, run


def c_files(folder):
    """Their contents, by their paths in it."""
    paths = (path for path in folder.rglob("*") if path.suffix in (".c", ".h", ".def", ".inc"))
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@needs("ninja")
class Archives(PackageTest):
    def pack(self, generator, config="CPackConfig.cmake"):
        folder = self.folder / "archives"
        run(CPACK, "-G", generator, "--config", BUILD / config, "-B", folder, cwd=self.folder)
        [archive] = folder.glob("tenet*")
        return archive

    def unpack(self, archive):
        shutil.unpack_archive(archive, self.folder / "déballé ici")
        [top] = (self.folder / "déballé ici").iterdir()
        return top

    def check_prefix(self, prefix):
        self.write_game()
        self.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
        self.build("--target", "game")
        self.assert_game_prints("1 2")

    @needs("c++")
    def test_tar(self):
        self.check_prefix(self.unpack(self.pack("TGZ")))

    @unittest.skipUnless(shutil.which("dpkg-deb") and shutil.which("c++"), "needs dpkg-deb and c++")
    def test_deb(self):
        archive = self.pack("DEB")
        self.assertIn("libcsv3, libjansson4", run("dpkg-deb", "--field", archive, "Depends").stdout)
        run("dpkg-deb", "--extract", archive, self.folder / "root")
        self.check_prefix(self.folder / "root/usr")

    def test_source(self):
        self.source = self.unpack(self.pack("TGZ", "CPackSourceConfig.cmake"))
        self.binaries = self.folder / "le build é"
        self.assertFalse((self.source / ".git").exists())
        self.configure("-DCMAKE_BUILD_TYPE=None", "-DTENET_BUILD_TESTS=OFF")
        self.assertNotRegex((self.binaries / "CMakeCache.txt").read_text(encoding="utf-8"), "RE2C|LEMON")
        self.build("--target", "tenet_grammar")
        # The rest is as in the checkout, which test_fetch_content.py builds.
        for folder in ("compiler", "runtime"):
            self.assertEqual(c_files(self.source / folder), c_files(ROOT / folder))


if __name__ == "__main__":
    unittest.main()
