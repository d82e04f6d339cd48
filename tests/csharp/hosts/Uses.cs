// Uses each part of the bindings of tour.tenet.
#nullable enable
using System;
using System.Linq;
using Tenet;
using Tour;
using static Host;
using Entity = Tenet.Entity;

internal static class Uses
{
    public static void Run()
    {
        Action<TourWorld>[] parts = { Data, Links, Events, Rules, Functions, Saves, Allocations };
        foreach (Func<WorldOptions?, TourWorld> make in new Func<WorldOptions?, TourWorld>[]
                 { options => TourWorld.Open(Pack("tour"), options), TourWorld.Create })
        {
            foreach (Action<TourWorld> part in parts)
                using (TourWorld world = make(null)) part(world);
            Mishaps.Run(make);
        }
        using (TourWorld world = TourWorld.Open(Pack("grown"))) Data(world);
        Mishaps.Refusals();
        Mishaps.CallbacksSuitAheadOfTimeCompilers();
        TourWorld.Create(new WorldOptions { Print = line => Console.WriteLine($"[{line}]") }).Say();
    }

    private static void Data(TourWorld world)
    {
        Same((3, "a \"$tring\"", 5), (Constants.Limit, Constants.Motto, Constants.Primes[2]));
        Same("\\u0041 {0} */ \n\u2028\u0085\u0001 é \U0001F600 $Entity $.Mood", Constants.Awkward);
        Same(Constants.Awkward, world.Echo());
        Same(Mood.Angry, Tour.Entity.Default.Lock);
        Entity goblin = world.Goblin.Spawn();
        Same((4, true, 0.5), (world.Health[goblin].Hp, world.Health[goblin].Alive, world.Health[goblin].Armour));
        Same("goblin", world.Text(world.Name[goblin].Text));
        Same("nobody", world.Text(Name.DefaultIn(world).Text));
        world.Health.Set(goblin, Health.Default);
        int changes = world.Stats.Changes;
        world.Health[goblin].Hp++;
        world.Health.MarkChanged(goblin);
        Same((11, changes + 1), (world.Health[goblin].Hp, world.Stats.Changes));

        Same((11, true), (world.Health.Get(goblin).Hp, new Health(alive: true).Equals(Health.Default)));

        Throws<TenetException>("has no `Bag`", () => _ = world.Bag[goblin]);
        Throws<TenetException>("has no `Bag`", () => world.Bag.Get(goblin));
        world.Bag.SetDefault(goblin);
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
        Same((true, false), (world.Destroy(goblin), world.Health.SetDefault(goblin)));
        Throws<TenetException>("is not alive", () => world.Health.Get(goblin));
        Same(Entity.None, default(PlayerBindings.Player).Friend);

        // .NET Standard has no JSON, but .NET does.
        if (Type.GetType("System.Text.Json.JsonSerializer, System.Text.Json") is Type json)
        {
            Type options = json.Assembly.GetType("System.Text.Json.JsonSerializerOptions");
            object Call(string name, Type input, object value) =>
                json.GetMethod(name, new[] { input, typeof(Type), options }).Invoke(null, new[] { value, typeof(Entity), null });
            Same(goblin, (Entity)Call("Deserialize", typeof(string), Call("Serialize", typeof(object), goblin)));
        }
    }

    private static void Links(TourWorld world)
    {
        Entity a = world.Spawn(), b = world.Spawn();
        world.Likes.Add(a, b);
        world.Likes[a, b].Amount += 2;
        world.Likes.Add(a, b);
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

        int total = 0;
        using (world.Damage.Listen((Entity target, ref Damage damage) => total += target.IsNone ? damage.Amount : 0))
        {
            world.Damage.Send(new Damage(1));
            world.Damage.Post(new Damage(20));
        }
        Same(21, total);

        Wide wide = default;
        world.Wide.Send(Entity.None, ref wide);
        Same(1f, wide.Values[15]);

        // A listener may remove itself, and one that has yet to hear.
        int heard = 0;
        IDisposable? first = null, second = null;
        first = world.Ping.Listen(_ =>
        {
            heard++;
            first!.Dispose();
            second!.Dispose();
        }, priority: 1);
        second = world.Ping.Listen(_ => heard += 10);
        GC.Collect();
        world.Ping.Send();
        world.Ping.Send();
        Same(1, heard);
    }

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
        var swap = new SwapQuery { Pair = IntArray2.Of(1, 2) };
        Same((true, 2, 1), (world.Swap.TryMatch(swap, out swap.Pair), swap.Pair[0], swap.Pair[1]));
        Same((false, 0), (world.Swap.TryMatch(swap, out swap.Pair), swap.Pair[0]));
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

        // Too large for Mono to pass by value.
        world.BindScales((in IntArray3000 load) => load[2999]);
        Same(6, world.Weigh(IntArray3000.Filled(6)));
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
        world.Reload(Pack("grown"));
        Same((4, Delivery.Delivered), (world.Health[goblin].Hp, world.Ping.Send()));
        Throws<TenetException>("Stats.extra", () => world.Reload(Pack("new_field")));
        Same(ErrorCode.BadSave, Throws<TenetException>("tn_load", () => world.Load(new byte[9])).Code);
    }

    private static void Allocations(TourWorld world)
    {
        Entity goblin = world.Goblin.Spawn();
        world.Damage.Listen((Entity target, ref Damage damage) => { });
        Span<Choice> offers = stackalloc Choice[2];
        Span<char> text = stackalloc char[40];
        long before = 0;
        for (int turn = 0; turn < 1000; turn++)
        {
            if (turn == 1) before = GC.GetAllocatedBytesForCurrentThread();
            GreetQuery query = world.Greet.NewQuery();
            world.Greet.Match(query, out Line line);
            world.TryWriteText(line, text, out _);
            world.Greet.Top(query, offers);
            world.Greet.Run(query, offers[0], out _);
            world.Damage.Send(goblin, Damage.Default);
            world.Wide.Send(goblin, Wide.Default);
            world.Ping.Post();
            world.Health[goblin].Hp++;
            world.Health.TryGet(goblin, out Health health);
            world.Health.Set(goblin, health);
            world.Stats.Ticks += world.Prime(0);
            foreach (LivingBatch batch in world.Living) batch.Health[0].Hp++;
            world.Update(0.1);
        }
        Same(0, GC.GetAllocatedBytesForCurrentThread() - before);
        world.Save();
        Same(true, GC.GetAllocatedBytesForCurrentThread() > before); // so this runtime does count
    }
}
