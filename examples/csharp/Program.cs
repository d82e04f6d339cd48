// The terminal's side of ../companions, in C#: it shows three events, passes on the player's choices, and takes edits.
using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using Companions;
using Tenet;

const string Usage = "Usage: Companions FILE.tpack [LANGUAGE] [-]\nWith -, it reads choices from a pipe.";

bool isPiped = args.Contains("-");
bool isLive = !isPiped && !Console.IsInputRedirected; // With neither, nobody is playing.
string[] words = args.Where(word => word != "-").ToArray();
if (words.Length is not (1 or 2))
{
    Console.Error.WriteLine(Usage);
    return 2;
}

Console.OutputEncoding = Encoding.UTF8;
try
{
    var pack = new PackFile(words[0]);
    ulong seed = isLive ? (ulong)DateTime.UtcNow.Ticks : 1;
    using var world = CompanionsWorld.Open(pack.Bytes, new WorldOptions { Seed = seed });
    if (words.Length == 2) world.SetLanguage(words[1]);

    world.Said.Listen((Entity _, ref Said said) => Console.WriteLine($"  {world.Text(said.Name)}: {world.Text(said.Text)}"));
    world.Told.Listen((Entity _, ref Told told) => Console.WriteLine($"\n{world.Text(told.Text)}"));
    world.Offered.Listen((Entity _, ref Offered offer) => Console.WriteLine($"  {offer.Number}. {world.Text(offer.Title)}"));
    Play(world, pack);
    return 0;
}
catch (Exception error) when (error is TenetException or IOException or UnauthorizedAccessException)
{
    Console.Error.WriteLine(error.Message);
    return error is TenetException { Code: ErrorCode.BadArgument } ? 2 : 1;
}

void Play(CompanionsWorld world, PackFile pack)
{
    while (!world.HasArrived())
    {
        bool isWaiting = world.IsWaiting();
        int number = 0;
        if (isWaiting && !Ask(out number)) return;
        if (!isWaiting && isLive) Thread.Sleep(1000);

        pack.ReloadIfChanged(world);
        try
        {
            if (isWaiting) world.Choose(number);
            else world.Update(1);
        }
        catch (TenetException error) when (error.Code == ErrorCode.Fault)
        {
            // The game goes on, since the next edit can mend it.
            Console.Error.WriteLine(error.Message);
        }
    }
}

// Gives false at the end of the input. A line that is no number counts as 0, which is never on offer.
bool Ask(out int number)
{
    Console.Write("> ");
    string? line = isPiped || isLive ? Console.ReadLine() : "1";
    number = int.TryParse(line, out int typed) && typed > 0 ? typed : 0;
    if (line != null && !isLive) Console.WriteLine(number);
    return line != null;
}
