using System;
using System.IO;
using Tenet;

namespace Companions;

/// <summary>A pack that <c>tenet pack --watch</c> may write again at any time.</summary>
internal sealed class PackFile(string path)
{
    /// <summary>What the file held when it was last read.</summary>
    public byte[] Bytes { get; private set; } = File.ReadAllBytes(path);

    /// <summary>It compares the bytes, since a file's time may not tell two quick edits apart.</summary>
    public void ReloadIfChanged(World world)
    {
        try
        {
            byte[] latest = File.ReadAllBytes(path);
            if (latest.AsSpan().SequenceEqual(Bytes)) return;
            Bytes = latest;
            world.Reload(latest);
            Console.WriteLine("-- Reloaded.");
        }
        catch (IOException)
        {
            // The file is being replaced, and the next call reads it.
        }
        catch (TenetException error) when (error.Code == ErrorCode.BadPack)
        {
            Console.Error.WriteLine(error.Message);
            Console.WriteLine("-- The pack was refused, so the old rules go on.");
        }
    }
}
