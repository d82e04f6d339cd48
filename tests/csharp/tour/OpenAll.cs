// Opens the pack N.tpack, in the folder that is its argument, with the bindings in the namespace Programs.PN.
using System;
using System.IO;
using System.Linq;
using Tenet;

internal static class OpenAll
{
    private delegate World Opener(ReadOnlySpan<byte> pack, WorldOptions options);

    private static void Main(string[] arguments)
    {
        Type[] worlds = typeof(OpenAll).Assembly.GetTypes().Where(type => type.BaseType == typeof(World)).ToArray();
        foreach (Type type in worlds)
        {
            string pack = Path.Combine(arguments[0], type.Namespace.Substring("Programs.P".Length) + ".tpack");
            var open = (Opener)type.GetMethod("Open").CreateDelegate(typeof(Opener));
            open(File.ReadAllBytes(pack), null).Dispose();
        }
        Console.WriteLine(worlds.Length);
    }
}
