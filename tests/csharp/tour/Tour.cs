// Uses each part of the bindings of tour.tenet. Its argument is the folder of the packs.
#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Tenet;
using Tour;
using Entity = Tenet.Entity;

internal static class Program
{
    private static string folder = "";

    private static byte[] Pack(string name) => File.ReadAllBytes(Path.Combine(folder, name + ".tpack"));

    private static void Same<T>(T expected, T actual, [CallerLineNumber] int line = 0)
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual))
            throw new Exception($"line {line}: expected {expected}, got {actual}");
    }

    private static T Throws<T>(string words, Action action) where T : Exception
    {
        try { action(); }
        catch (T exception) when (exception.Message.Contains(words)) { return exception; }
        throw new Exception($"expected {typeof(T).Name}: {words}");
    }

    private static void Main(string[] arguments)
    {
        folder = arguments[0];
        Action<TourWorld>[] parts = { Data, Links, Events, Rules, Functions, Saves, Allocations, DisposeInLoop, DisposeInListener };
        foreach (Action<TourWorld> part in parts)
        {
            using (TourWorld world = TourWorld.Open(Pack("tour"))) part(world);
            using (TourWorld world = TourWorld.Create()) part(world);
        }
        Refusals();
        TourWorld.Create().Ping.Listen(_ => { });
        GC.Collect();
        GC.WaitForPendingFinalizers();
        TourWorld.Create(new WorldOptions { Print = line => Console.WriteLine($"[{line}]") }).Say();
    }

    private static void Data(TourWorld world)
    {
        Same((3, "a \"$tring\"", 5), (Constants.Limit, Constants.Motto, Constants.Primes[2]));
        Same(Mood.Angry, DefaultLock());
        Entity goblin = world.Goblin.Spawn();
        Same((4, true, 0.5), (world.Health[goblin].Hp, world.Health[goblin].Alive, world.Health[goblin].Armour));
        Same("goblin", world.Text(world.Name[goblin].Text));
        Same("nobody", world.Text(Name.DefaultIn(world).Text));
        world.Health.Set(goblin, Health.Default);
        int changes = world.Stats.Changes;
        world.Health[goblin].Hp++;
        world.Health.MarkChanged(goblin);
        Same((11, changes + 1), (world.Health[goblin].Hp, world.Stats.Changes));

        Throws<TenetException>("has no `Bag`", () => _ = world.Bag[goblin]);
        world.Bag.Add(goblin);
        world.Bag[goblin].Coins.Add(9);
        world.Bag[goblin].Likes[Mood.Angry] = 2;
        world.Bag[goblin].Seen[2] = true;
        Bag bag = world.Bag[goblin];
        Same((1, 9, 2f, true), (bag.Coins.Count, bag.Coins[0], bag.Likes.AsSpan()[1], bag.Seen[2]));
        Throws<IndexOutOfRangeException>("", () => _ = bag.Coins[1]);

        world.HealthShield.Set(goblin, 5, 2);
        world.StatsAlarm.Set(true, 0.5);
        world.Update(1);
        world.Combat.SetEnabled(false);
        world.Update(0);
        Same((1.0, false, 1), (world.HealthShield.Remaining(goblin), world.Stats.Alarm, world.Stats.Ticks));

        world.Frozen.Add(world.Spawn("Goblin"));
        int total = 0;
        foreach (LivingBatch batch in world.Living)
            foreach (ref Health health in batch.Health) total += health.Hp;
        foreach (LivingBatch batch in world.Living) break;
        world.Update(0); // the world would be busy if that loop were still open
        Same((11, 2), (total, world.Entities.Count()));
        Same((true, false), (world.Destroy(goblin), world.Health.Add(goblin)));
    }

    private static Mood DefaultLock() => Tour.Entity.Default.Lock;

    private static void Links(TourWorld world)
    {
        Entity a = world.Spawn(), b = world.Spawn();
        world.Likes.Add(a, b);
        world.Likes[a, b].Amount += 2;
        world.LikesCross.Set(a, b, true, 3);
        world.PartOf.Add(b, a);
        Same((3, true, 3.0), (world.Likes[a, b].Amount, world.Likes[a, b].Cross, world.LikesCross.Remaining(a, b)));
        Same((b, b, false), (world.Likes.Targets(a).Single(), world.PartOf.Sources(a).Single(), world.Likes.Has(b, a)));
    }

    private static void Events(TourWorld world)
    {
        Entity goblin = world.Goblin.Spawn();
        var hit = new Damage(3);
        Same((Delivery.Delivered, 0, 1), (world.Damage.Send(goblin, ref hit), hit.Amount, world.Health[goblin].Hp));
        using (world.Damage.Intercept((Entity target, ref Damage damage) => damage.Amount > 5, priority: 1))
            Same(Delivery.Cancelled, world.Damage.Send(goblin, new Damage(6)));
        world.Damage.PostAfter(goblin, new Damage(50), 1);
        world.Damage.Unpost(goblin);
        world.Damage.Post(goblin);
        world.Update(2);
        Same(-1, world.Health[goblin].Hp);

        Wide wide = default;
        world.Wide.Send(Entity.None, ref wide);
        Same(1f, wide.Values[15]);

        int heard = 0;
        world.Ping.Listen(Explode);
        world.Ping.Listen(_ => heard += world.IsAlive(goblin) ? 1 : 0);
        Same(true, Throws<FormatException>("boom", () => world.Ping.Send()).StackTrace!.Contains(nameof(Explode)));
        Same(1, heard);
        world.Update(0);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Explode(Entity target) => throw new FormatException("boom");

    private static void Rules(TourWorld world)
    {
        Throws<ArgumentException>("NewQuery", () => world.Greet.Match(new GreetQuery()));
        GreetQuery plain = world.Greet.NewQuery(), near = plain, cross = plain;
        near.Range = 1;
        cross.Mood = Mood.Angry;
        Same(("plain", "Hello, 7 coins."), (world.Greet.RuleName(world.Greet.Match(plain, out Line line)), world.Text(line)));
        Same((true, "near"), (world.Greet.TryMatch(near, out line), world.Text(line.Id)));
        Same((3, 1), (world.Greet.MatchBest(new[] { near, cross, plain }, out int which, out line), which));
        var winners = new Candidate[2];
        Same((1, 2), (world.Greet.Winners(cross, winners), winners[0].Score));
        var offers = new Choice[4];
        Same(2, world.Greet.Top(near, offers));
        Same((1, 2), (world.Greet.Run(near, offers[1], out line), world.Greet.Times(1)));
        world.Greet.SetEnabled(world.Greet.RuleNamed("near"), false);
        Same(Outcome.Disabled, world.Greet.Explain(near).Single(verdict => verdict.Name == "near").Outcome);
        var text = new char[8];
        Same((true, "Go away."), (world.TryWriteText(world.LineNamed("cross"), text, out _), new string(text)));
        Same(false, world.TryWriteText(line, text, out _));
        world.SetLanguage(world.Languages[0]);
        Throws<TenetException>("tn_language", () => world.SetLanguage("fr"));
    }

    private static void Functions(TourWorld world)
    {
        Same(ErrorCode.Fault, Throws<TenetException>("shout", () => world.Relay()).Code);
        world.BindShout(text => text.Length);
        Same((4, 2), (world.Relay(), world.Relay("é")));
        Throws<TenetException>("tour.tenet:", () => world.Prime(3));
        Same(5, world.Prime(2));
    }

    private static void Saves(TourWorld world)
    {
        Entity goblin = world.Goblin.Spawn();
        byte[] save = world.Save();
        world.Destroy(goblin);
        world.Load(save);
        world.BindShout(text => 1);
        world.Reload(Pack("reworded"));
        Same(("Leave.", 4, 2), (world.Text(world.LineNamed("cross")), world.Health[goblin].Hp, world.Relay()));
        Throws<TenetException>("Stats.extra", () => world.Reload(Pack("new_field")));
        Same(ErrorCode.BadSave, Throws<TenetException>("tn_load", () => world.Load(new byte[9])).Code);
    }

    private static void Allocations(TourWorld world)
    {
        Entity goblin = world.Goblin.Spawn();
        GreetQuery query = world.Greet.NewQuery();
        world.Damage.Listen((Entity target, ref Damage damage) => { });
        long before = 0;
        for (int turn = 0; turn < 10; turn++)
        {
            if (turn == 1) before = GC.GetAllocatedBytesForCurrentThread();
            world.Greet.Match(query, out _);
            world.Damage.Send(goblin, Damage.Default);
            world.Health[goblin].Hp++;
            foreach (LivingBatch batch in world.Living) batch.Health[0].Hp++;
        }
        Same(0, GC.GetAllocatedBytesForCurrentThread() - before);
    }

    private static void DisposeInLoop(TourWorld world)
    {
        world.Goblin.Spawn();
        foreach (LivingBatch batch in world.Living)
        {
            world.Dispose();
            Same(4, batch.Health[0].Hp);
            break;
        }
        Throws<ObjectDisposedException>("", () => world.Update(0));
    }

    private static void DisposeInListener(TourWorld world)
    {
        world.Ping.Listen(_ => world.Dispose());
        Same(Delivery.Delivered, world.Ping.Send());
        Throws<ObjectDisposedException>("", () => world.Ping.Send());
    }

    private static void Refusals()
    {
        Throws<TenetException>("`Stats.extra` is new", () => TourWorld.Open(Pack("new_field")));
        Throws<TenetException>("`Health.armour` is `f32`", () => TourWorld.Open(Pack("retyped")));
        Same(ErrorCode.BadPack, Throws<TenetException>("", () => TourWorld.Open(new byte[40])).Code);
        Throws<TenetException>("is of Tenet 0.1.0", () => WorldBinder.FromPack(100, Pack("tour"), null));
    }
}
