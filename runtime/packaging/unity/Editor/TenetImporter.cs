using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Tenet.Editor
{
    /// <summary>Imports a <c>.tenet</c> file as a <see cref="TenetPack"/>. This has never been run in Unity.</summary>
    [ScriptedImporter(1, "tenet")]
    public sealed class TenetImporter : ScriptedImporter
    {
        private const string CompilerPreference = "Tenet.Compiler";

        [SerializeField, Tooltip("Turn this off for a file that is only imported by others.")]
        internal bool isProgram = true;

        [SerializeField, Tooltip("Further folders to look for imports in, such as Assets/Rules.")]
        internal string[] importFolders = Array.Empty<string>();

        [SerializeField, Tooltip("Keeps the names of rules and criteria out of the pack, which then cannot explain a match.")]
        internal bool stripNames = false;

        /// <inheritdoc/>
        public override void OnImportAsset(AssetImportContext ctx)
        {
            // There is an asset even after an error, so that scenes keep their references to it.
            TenetPack asset = ScriptableObject.CreateInstance<TenetPack>();
            if (isProgram)
            {
                asset.bytes = Pack(ctx);
            }
            ctx.AddObjectToAsset("pack", asset);
            ctx.SetMainObject(asset);
        }

        private byte[] Pack(AssetImportContext context)
        {
            string source = FileUtil.GetPhysicalPath(context.assetPath);
            string[] folders = importFolders.Where(folder => folder.Length > 0).Select(FileUtil.GetPhysicalPath).ToArray();
            IEnumerable<string> options = folders.SelectMany(folder => new[] { "-I", folder });
            var command = new PackCommand(
                EditorPrefs.GetString(CompilerPreference, "tenet"), source, stripNames ? options.Append("--strip-names") : options);

            foreach ((bool isError, string text) in command.Diagnostics)
            {
                if (isError)
                {
                    context.LogImportError(text);
                }
                else
                {
                    context.LogImportWarning(text);
                }
            }

            // After an error the imports are unknown, and an edit to any source nearby might mend it.
            IEnumerable<string> sources = command.Pack.Length > 0
                ? command.Sources
                : folders.Append(Path.GetDirectoryName(source)).Where(Directory.Exists).SelectMany(SourcesUnder);
            foreach (string path in sources.Select(AssetPath).Distinct().Where(path => path != context.assetPath))
            {
                context.DependsOnSourceAsset(path);
            }
            // Another version of the runtime may need another format of pack.
            context.DependsOnSourceAsset("Packages/com.tenet.runtime/package.json");
            return command.Pack;
        }

        private static IEnumerable<string> SourcesUnder(string folder) =>
            new[] { "*.tenet", "*.po", "*.csv" }.SelectMany(pattern => Directory.GetFiles(folder, pattern, SearchOption.AllDirectories));

        // The editor's current folder is the project's.
        private static string AssetPath(string file)
        {
            string logical = FileUtil.GetLogicalPath(Path.GetFullPath(file).Replace('\\', '/'));
            return Path.IsPathRooted(logical) ? Path.GetRelativePath(".", logical).Replace('\\', '/') : logical;
        }

        [MenuItem("Tools/Tenet/Locate Compiler...")]
        private static void LocateCompiler()
        {
            string compiler = EditorUtility.OpenFilePanel("Locate the tenet command", "", "");
            if (compiler.Length == 0)
            {
                return;
            }
            EditorPrefs.SetString(CompilerPreference, compiler);
            foreach (string path in AssetDatabase.GetAllAssetPaths().Where(path => path.EndsWith(".tenet", StringComparison.Ordinal)))
            {
                AssetDatabase.ImportAsset(path, ImportAssetOptions.ForceUpdate);
            }
        }
    }
}
