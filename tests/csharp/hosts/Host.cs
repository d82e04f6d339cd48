// What the hosts share. The argument chooses one, and the packs are in the working directory.
#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;

internal static class Host
{
    public static byte[] Pack(string name) => File.ReadAllBytes(name + ".tpack");

    public static void Same<T>(T expected, T actual, [CallerLineNumber] int line = 0)
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual))
            throw new Exception($"line {line}: expected {expected}, got {actual}");
    }

    public static T Throws<T>(string words, Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try { action(); }
        catch (T exception) when (exception.Message.Contains(words)) { return exception; }
        throw new Exception($"line {line}: expected {typeof(T).Name}: {words}");
    }

    private static void Main(string[] arguments)
    {
        if (arguments[0] == "harbour") Simulation.Run();
        else Uses.Run();
    }
}
