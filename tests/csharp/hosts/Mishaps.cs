// What goes wrong: exceptions in callbacks, worlds that are disposed or forgotten, and bindings that do not fit.
#nullable enable
using System;
using System.Collections;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using Tenet;
using Tour;
using static Host;
using Entity = Tenet.Entity;

internal static class Mishaps
{
    public static void Run(Func<WorldOptions?, TourWorld> make)
    {
        Action<TourWorld>[] parts =
        {
            ListenersThrow, ExternsThrow, LoopsEnd, Disposed, DisposeInLoop, DisposeInListener, DisposeInExtern,
        };
        foreach (Action<TourWorld> part in parts)
            using (TourWorld world = make(null)) part(world);
        HooksThrow(make);
        Forgotten(make);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int Explode() => throw new FormatException("boom");

    private static void Explodes(Action action) =>
        Same(true, Throws<FormatException>("boom", action).StackTrace!.Contains(nameof(Explode)));

    // A world that was left busy would refuse each of these.
    private static void IsWhole(TourWorld world)
    {
        world.Update(0);
        world.Load(world.Save());
    }

    private static void ListenersThrow(TourWorld world)
    {
        Entity goblin = world.Goblin.Spawn();
        int heard = 0;
        world.Ping.Listen(_ => Explode(), priority: 1);
        world.Ping.Listen(_ => heard += world.IsAlive(goblin) ? 1 : 0);
        Explodes(() => world.Ping.Send());
        world.Ping.PostAfter(Entity.None, 0);
        Explodes(() => world.Update(0));
        Same(2, heard);

        // Through two sends. The handlers' work stands.
        using (world.Damage.Listen((Entity target, ref Damage damage) => world.Ping.Send()))
            Explodes(() => world.Damage.Send(goblin, new Damage(1)));
        Same(3, world.Health[goblin].Hp);

        // What a listener catches goes no further.
        using (world.Damage.Listen((Entity target, ref Damage damage) => Explodes(() => world.Ping.Send())))
            world.Damage.Send(goblin, new Damage(1));

        world.Ping.Intercept(_ => Explode() == 0);
        Same(2, Throws<AggregateException>("", () => world.Ping.Send()).InnerExceptions.Count);
        IsWhole(world);
    }

    private static void ExternsThrow(TourWorld world)
    {
        world.BindShout(_ => Explode());
        Explodes(() => world.Relay());
        world.BindShout(_ => world.Save().Length);
        Same(ErrorCode.Busy, Throws<TenetException>("tn_save", () => world.Relay()).Code);
        IsWhole(world);

        world.BindShout(_ => Explode());
        world.Stats.Ticks = -1; // so that `shutdown` calls it
        Explodes(world.Dispose);
        Same(true, world.IsDisposed);
    }

    private static void HooksThrow(Func<WorldOptions?, TourWorld> make)
    {
        using TourWorld world = make(new WorldOptions { Print = _ => Explode(), Error = (_, _) => Explode() });
        Explodes(world.Say);
        Explodes(() => world.Prime(3));
        IsWhole(world);
    }

    private static void LoopsEnd(TourWorld world)
    {
        Entity goblin = world.Goblin.Spawn();
        Explodes(() =>
        {
            foreach (LivingBatch batch in world.Living) Explode();
        });
        LivingBatch kept = default;
        Throws<InvalidOperationException>("left this batch", () => _ = kept.Count);
        foreach (LivingBatch batch in world.Living)
        {
            kept = batch;
            // No call can move the storage under a span.
            Span<Health> span = batch.Health;
            Same(ErrorCode.Busy, Throws<TenetException>("tn_update", () => world.Update(0)).Code);
            Same(ErrorCode.Busy, Throws<TenetException>("tn_reload", () => world.Reload(Pack("tour"))).Code);
            world.Bag.SetDefault(goblin);
            Throws<TenetException>("waits on the queue", () => world.Bag.Get(goblin));
            world.Goblin.Spawn(5000);
            span[0].Hp = 77;
        }
        Same(77, world.Health[goblin].Hp);
        Throws<InvalidOperationException>("left this batch", () => _ = kept.Health.Length);
        IsWhole(world);
    }

    // Calls every method of the world, and of each thing that it has a property for.
    private static void Disposed(TourWorld world)
    {
        IDisposable listener = world.Ping.Listen(_ => { });
        object[] parts = typeof(TourWorld).GetProperties()
            .Where(property => property.DeclaringType == typeof(TourWorld) && !property.PropertyType.IsByRef)
            .Select(property => property.GetValue(world)!).ToArray();
        world.Dispose();
        world.Dispose();
        listener.Dispose();
        int calls = 0;
        foreach (object part in parts.Append(world))
            foreach (MethodInfo method in part.GetType().GetMethods(BindingFlags.Public | BindingFlags.Instance))
            {
                Type[] types = method.GetParameters().Select(parameter => parameter.ParameterType).ToArray();
                bool isCallable = !method.ReturnType.IsByRef && !types.Any(type => type.IsByRefLike);
                if (!isCallable || method.IsSpecialName || method.DeclaringType == typeof(object)) continue;
                if (method.Name is "Dispose" or "Listen" or "Intercept") continue;
                object?[] arguments = types.Select(type => type == typeof(string) ? "x" : null).ToArray<object?>();
                Exception? thrown = Throws<TargetInvocationException>("", () => method.Invoke(part, arguments)).InnerException;
                Same((method.Name, nameof(ObjectDisposedException)), (method.Name, thrown?.GetType().Name));
                calls++;
            }
        Same(true, calls > 80);
        Action[] others =
        {
            () => _ = world.Stats, () => _ = world.Health[default], () => _ = world.Likes[default, default],
            () => _ = world.Now, () => _ = world.Languages, () => _ = world.Entities.Count(),
            () => _ = world.Greet.RuleCount, () => _ = world.StatsAlarm.Remaining, () => world.Ping.Listen(_ => { }),
            () => world.Load(default), () => world.Reload(default), () => world.Greet.Top(default, default),
        };
        foreach (Action other in others) Throws<ObjectDisposedException>("", other);
    }

    private static void DisposeInLoop(TourWorld world)
    {
        world.Goblin.Spawn();
        Throws<ObjectDisposedException>("", () =>
        {
            foreach (LivingBatch batch in world.Living)
            {
                world.Dispose();
                Same(4, batch.Health[0].Hp);
            }
        });
    }

    private static void DisposeInListener(TourWorld world)
    {
        world.Ping.Listen(_ => world.Dispose());
        Same(Delivery.Delivered, world.Ping.Send());
        Throws<ObjectDisposedException>("", () => world.Ping.Send());
    }

    private static void DisposeInExtern(TourWorld world)
    {
        world.BindShout(_ =>
        {
            world.Dispose();
            return 4;
        });
        Same((5, true), (world.Relay(), world.IsDisposed));
    }

    // Its callbacks do not keep it alive, and the finalizer's thread calls none of them.
    private static void Forgotten(Func<WorldOptions?, TourWorld> make)
    {
        WeakReference? reference = null;
        int calls = 0;
        // Mono scans stacks conservatively, so this one's must be gone.
        var thread = new Thread(() =>
        {
            TourWorld world = make(new WorldOptions { Print = _ => calls++ });
            world.BindShout(_ => calls += world.Prime(0));
            world.Init();
            world.Stats.Ticks = -1;
            reference = new WeakReference(world);
        });
        thread.Start();
        thread.Join();
        for (int tries = 0; tries < 500 && reference!.IsAlive; tries++)
        {
            Thread.Sleep(10);
            GC.Collect();
        }
        GC.WaitForPendingFinalizers();
        Same((false, 0), (reference!.IsAlive, calls));
    }

    public static void Refusals()
    {
        (string, string)[] differences =
        {
            ("new_field", "`Stats.extra` is new"),
            ("dropped_field", "has no `Health.armour`"),
            ("moved_field", "moved `Health.alive`"),
            ("retyped", "`Health.armour` is `f32` in the program, and `f64` in the bindings"),
            ("moved_value", "moved `Mood.calm`"),
            ("longer_list", "`Bag.coins` is `[i32; ..5]`"),
            ("untimed", "`Likes.cross` is not timed"),
            ("no_event", "has no event `Ping`"),
            ("new_fact", ".late` is new"),
            ("new_result", "`say` has a result"),
            ("other_query", "`Living` has other components"),
            ("harbour", "has no component `Health`"),
        };
        foreach ((string pack, string words) in differences)
            Same(ErrorCode.WrongBindings, Throws<TenetException>(words, () => TourWorld.Open(Pack(pack))).Code);
        TourWorld.Open(Pack("realigned")).Dispose(); // a lesser alignment asks nothing more of the bindings
        Same(ErrorCode.WrongBindings,
            Throws<TenetException>("game_world_new", () => GameBindings.GameWorld.Create()).Code);
        Same(ErrorCode.BadPack, Throws<TenetException>("tn_world_open", () => TourWorld.Open(new byte[40])).Code);
        Same(ErrorCode.BadPack, Throws<TenetException>("tn_world_open", () => TourWorld.Open(new byte[0])).Code);
        Throws<TenetException>("is of Tenet 0.1.0", () => WorldBinder.FromPack(100, Pack("tour"), null));
    }

    // IL2CPP and Mono's full AOT can enter only static methods that are marked, and marshal no delegate by themselves.
    public static void CallbacksSuitAheadOfTimeCompilers()
    {
        const BindingFlags statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
        Assembly library = typeof(World).Assembly;
        var hooks = (IList)library.GetType("Tenet.Trampolines")!.GetField("Kept", statics)!.GetValue(null)!;
        Same(5, hooks.Count);
        foreach (Delegate hook in hooks)
        {
            CustomAttributeData mark = hook.Method.CustomAttributes.Single(
                attribute => attribute.AttributeType.Name == "MonoPInvokeCallbackAttribute");
            Same((true, (object)hook.GetType()), (hook.Method.IsStatic, mark.ConstructorArguments[0].Value!));
        }
        Same(false, library.GetType("Tenet.Native")!.GetMethods(statics).SelectMany(method => method.GetParameters())
            .Any(parameter => typeof(Delegate).IsAssignableFrom(parameter.ParameterType)));
    }
}
