"""Writes a package for Unity's Package Manager: a gzipped tar of one folder, `package`."""

import gzip
import hashlib
import io
import json
import tarfile
from pathlib import Path, PurePosixPath

HERE = Path(__file__).resolve().parent
NAME = json.loads((HERE / "unity/package.json").read_text(encoding="utf-8"))["name"]

# For each plug-in's path: the player that gets it, the editor that loads it, and the processor of both.
PLUGINS = {
    "Plugins/Linux/libtenet_shared.so": ("Linux64", "Linux", "x86_64"),
    "Plugins/Windows/tenet_shared.dll": ("Win64", "Windows", "x86_64"),
    "Plugins/macOS/libtenet_shared.dylib": ("OSXUniversal", "OSX", "AnyCPU"),
}
IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter", ".json": "PackageManifestImporter",
             ".md": "TextScriptImporter"}


def platform_entry(key, is_enabled, **settings):
    return ["  - first:", f"      {key}", "    second:", f"      enabled: {int(is_enabled)}",
            "      settings:" + ("" if settings else " {}"),
            *(f"        {name}: {value}" for name, value in settings.items())]


def plugin_settings(player, editor, processor):
    lines = ["  serializedVersion: 2", "  isPreloaded: 0", "  isOverridable: 0", "  platformData:",
             *platform_entry("Any: ", False),
             *platform_entry("Editor: Editor", True, CPU=processor, DefaultValueInitialized="true", OS=editor)]
    for each in ("Linux64", "OSXUniversal", "Win", "Win64"):
        lines += platform_entry(f"Standalone: {each}", each == player, CPU=processor if each == player else "None")
    return lines


def meta(path, is_folder):
    """Unity ignores a package's file that has no .meta. Projects refer to a script by its GUID, so that depends only on
    the path, and a script that moves would be lost to them."""
    guid = hashlib.sha256(f"{NAME}/{path}".encode()).hexdigest()[:32]
    if is_folder:
        importer = ["folderAsset: yes", "DefaultImporter:"]
    elif path in PLUGINS:
        importer = ["PluginImporter:", *plugin_settings(*PLUGINS[path])]
    else:
        importer = [IMPORTERS[PurePosixPath(path).suffix] + ":"]
    lines = ["fileFormatVersion: 2", f"guid: {guid}", *importer, "  externalObjects: {}", "  userData: ",
             "  assetBundleName: ", "  assetBundleVariant: ", ""]
    return "\n".join(lines).encode()


def read_tree(folder, pattern, prefix=""):
    found = {path.relative_to(folder): path for path in folder.glob(pattern) if path.is_file()}
    return {prefix + name.as_posix(): path.read_bytes() for name, path in found.items()
            if not {"bin", "obj"} & set(name.parts) and not name.name.startswith(".")}


def write(folder, version, linux, windows, macos):
    """Takes the bytes of the three libraries, and gives the package's path. The same input gives the same bytes."""
    files = {**read_tree(HERE / "unity", "**/*"), **read_tree(HERE.parent / "csharp", "**/*.cs", "Runtime/Library/"),
             **dict(zip(PLUGINS, (linux, windows, macos)))}
    manifest = {"name": NAME, "version": version, **json.loads(files["package.json"])}
    files["package.json"] = (json.dumps(manifest, indent=2) + "\n").encode()
    folders = {str(parent) for path in files for parent in PurePosixPath(path).parents} - {"."}
    files.update({path + ".meta": meta(path, path in folders) for path in [*files, *folders]})

    package = folder / f"{NAME}-{version}.tgz"
    with gzip.GzipFile(package, "wb", mtime=0) as compressed, tarfile.open(fileobj=compressed, mode="w") as archive:
        for path, content in sorted(files.items()):
            entry = tarfile.TarInfo("package/" + path)
            entry.size = len(content)
            entry.mode = 0o755 if path in PLUGINS else 0o644
            archive.addfile(entry, io.BytesIO(content))
    return package
