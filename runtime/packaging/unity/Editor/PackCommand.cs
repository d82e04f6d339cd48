using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Tenet.Editor
{
    /// <summary>One run of <c>tenet pack</c>, and what came of it. This uses nothing of Unity's.</summary>
    internal sealed class PackCommand
    {
        /// <summary>Empty after an error.</summary>
        public byte[] Pack { get; private set; } = Array.Empty<byte>();

        /// <summary>The files that the pack was made from. Empty after an error.</summary>
        public List<string> Sources { get; } = new List<string>();

        /// <summary>Each starts with its file, line and column, and has its notes on further lines.</summary>
        public List<(bool IsError, string Text)> Diagnostics { get; } = new List<(bool, string)>();

        public PackCommand(string compiler, string source, IEnumerable<string> options)
        {
            string folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;
            string pack = Path.Combine(folder, "program.tpack");
            string depfile = Path.Combine(folder, "program.d");
            string[] arguments = { "pack", "--format", "msvc", "-o", pack, "--depfile", depfile, "--depfile-target", "pack" };
            try
            {
                if (Run(compiler, arguments.Concat(options).Append("--").Append(source)))
                {
                    Pack = File.ReadAllBytes(pack);
                    Sources.AddRange(Prerequisites(File.ReadAllText(depfile)));
                }
            }
            catch (Win32Exception error)
            {
                Diagnostics.Add((true, $"Cannot run {compiler}. Choose it with Tools > Tenet > Locate Compiler. {error.Message}"));
            }
            finally
            {
                Directory.Delete(folder, recursive: true);
            }
        }

        private bool Run(string compiler, IEnumerable<string> arguments)
        {
            var start = new ProcessStartInfo(compiler, string.Join(" ", arguments.Select(Quoted)))
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardError = true,
                StandardErrorEncoding = Encoding.UTF8,
            };
            using Process process = Process.Start(start);
            for (string line; (line = process.StandardError.ReadLine()) != null;)
            {
                AddDiagnostic(line);
            }
            process.WaitForExit();
            if (process.ExitCode != 0 && !Diagnostics.Any(diagnostic => diagnostic.IsError))
            {
                Diagnostics.Add((true, $"{compiler} exited with status {process.ExitCode}."));
            }
            return process.ExitCode == 0;
        }

        private void AddDiagnostic(string line)
        {
            string severity = Regex.Match(line, @"\(\d+,\d+\): (error|warning|note)\b").Groups[1].Value;
            if (severity == "note" && Diagnostics.Count > 0)
            {
                (bool isError, string text) = Diagnostics[Diagnostics.Count - 1];
                Diagnostics[Diagnostics.Count - 1] = (isError, text + "\n" + line);
            }
            else
            {
                Diagnostics.Add((severity != "warning", line));
            }
        }

        // No shell reads this. Every argument is quoted, because Mono takes a bare apostrophe for a quotation mark.
        private static string Quoted(string argument) =>
            "\"" + Regex.Replace(argument, @"(\\*)(""|\z)", run => run.Groups[1].Value + run.Value.Replace("\"", "\\\"")) + "\"";

        // The first rule has one on each line after its first, escaped for Make.
        private static IEnumerable<string> Prerequisites(string depfile) =>
            depfile.Replace(" \\\n  ", "\0").Split('\n')[0].Split('\0').Skip(1)
                .Select(path => Regex.Replace(path, @"(\\*)\1\\([ \t])|\\(#)|\$(\$)", "$1$2$3$4"));
    }
}
