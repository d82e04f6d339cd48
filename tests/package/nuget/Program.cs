using System;
using System.IO;
using Companions;
using Tenet;

// Plays examples/companions, taking every first offer: LANGUAGE PACK [PACK TO RELOAD AT THE FIRST CHOICE]
using var world = CompanionsWorld.Open(File.ReadAllBytes(args[1]), new WorldOptions { Seed = 1 });
world.SetLanguage(args[0]);
world.Said.Listen((Entity _, ref Said said) => Console.WriteLine($"  {world.Text(said.Name)}: {world.Text(said.Text)}"));
world.Told.Listen((Entity _, ref Told told) => Console.WriteLine($"\n{world.Text(told.Text)}"));
world.Offered.Listen((Entity _, ref Offered offer) => Console.WriteLine($"  {offer.Number}. {world.Text(offer.Title)}"));

bool hasEdit = args.Length > 2;
while (!world.HasArrived())
{
    if (!world.IsWaiting())
    {
        world.Update(1);
        continue;
    }
    if (hasEdit)
    {
        world.Reload(File.ReadAllBytes(args[2]));
        hasEdit = false;
    }
    Console.WriteLine("> 1");
    world.Choose(1);
}
