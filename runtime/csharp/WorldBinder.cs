#nullable enable
using System;
using System.Collections.Generic;

namespace Tenet
{
    /// <summary>
    /// For generated code: makes a world, and finds each declaration in it. Whatever differs frees the world and
    /// throws.
    /// </summary>
    public sealed unsafe class WorldBinder
    {
        private readonly HashSet<(Shape, IntPtr)> fitting = new HashSet<(Shape, IntPtr)>();

        private WorldBinder(NativeWorld world, IntPtr made)
        {
            World = world;
            world.Adopt(made);
        }

        internal NativeWorld World { get; }

        /// <summary>Makes a world that runs a pack.</summary>
        public static WorldBinder FromPack(int version, ReadOnlySpan<byte> pack, WorldOptions? options)
        {
            RequireVersions(version);
            var world = new NativeWorld(options, out Native.Config config);
            fixed (byte* bytes = &Native.Start(pack))
                return new WorldBinder(world, Native.tn_world_open(bytes, (UIntPtr)pack.Length, &config));
        }

        /// <summary>Makes a world with a compiled module's constructor.</summary>
        /// <remarks>The module has its own copy of the runtime. Two copies of one version can share a world, because the
        /// runtime has no mutable globals and a world carries its allocator with it.</remarks>
        public static WorldBinder FromModule(
            int version, Func<int> moduleVersion, Func<IntPtr, IntPtr> create, WorldOptions? options)
        {
            RequireVersions(version);
            RequireVersion("the compiled module", moduleVersion);
            var world = new NativeWorld(options, out Native.Config config);
            try
            {
                return new WorldBinder(world, create((IntPtr)(&config)));
            }
            catch (EntryPointNotFoundException missing)
            {
                throw new TenetException(
                    ErrorCode.WrongBindings,
                    $"the bindings do not fit: the compiled library is of another module ({missing.Message})");
            }
        }

        /// <summary>Finds a component with no fields.</summary>
        public Tag Tag(Shape shape) => new Tag(World, FindComponent(shape));

        /// <summary>Finds a component.</summary>
        public Component<T> Component<T>(Shape shape) where T : unmanaged =>
            new Component<T>(World, FindComponent(shape), shape.Name);

        /// <summary>Finds a singleton.</summary>
        public Singleton<T> Singleton<T>(Shape shape) where T : unmanaged
        {
            int number = Native.tn_singleton_named(World.Pointer, Native.Encode(shape.Name));
            if (number < 0) throw Refuse($"the program has no singleton `{shape.Name}`");
            Compare(shape, Native.tn_singleton_type(World.Pointer, number), $"`{shape.Name}`");
            return new Singleton<T>(World, number);
        }

        /// <summary>Finds a relation with no fields.</summary>
        public Relation Relation(Shape shape) => new Relation(World, Find(Native.Category.Relation, shape.Name, shape));

        /// <summary>Finds a relation.</summary>
        public Relation<T> Relation<T>(Shape shape) where T : unmanaged =>
            new Relation<T>(World, Find(Native.Category.Relation, shape.Name, shape), shape.Name);

        /// <summary>Finds a component's timed field.</summary>
        public TimedField<T> TimedField<T>(string name) where T : unmanaged =>
            new TimedField<T>(World, Find(Native.Category.TimedField, name));

        /// <summary>Finds a singleton's timed field.</summary>
        public TimedSingletonField<T> TimedSingletonField<T>(string name) where T : unmanaged =>
            new TimedSingletonField<T>(TimedField<T>(name));

        /// <summary>Finds a relation's timed field.</summary>
        public TimedLinkField<T> TimedLinkField<T>(Shape relation, int member) where T : unmanaged
        {
            uint handle = Find(Native.Category.Relation, relation.Name, relation);
            Native.Member field = Native.tn_describe(World.Pointer, handle)->Data->Members[member];
            if (field.IsTimed == 0) throw Refuse($"`{relation.Name}.{Native.Decode(field.Name)}` is not timed in the program");
            return new TimedLinkField<T>(World, handle, member);
        }

        /// <summary>Finds an event with no fields.</summary>
        public EventChannel EventChannel(Shape shape) =>
            new EventChannel(World, Find(Native.Category.Event, shape.Name, shape));

        /// <summary>Finds an event.</summary>
        public EventChannel<T> EventChannel<T>(Shape shape) where T : unmanaged =>
            new EventChannel<T>(World, Find(Native.Category.Event, shape.Name, shape), shape);

        /// <summary>Finds a prefab.</summary>
        public Prefab Prefab(string name) => new Prefab(World, Find(Native.Category.Prefab, name));

        /// <summary>Finds a system.</summary>
        public SystemSwitch SystemSwitch(string name) => new SystemSwitch(World, Find(Native.Category.System, name));

        /// <summary>Finds a ruleset with no result.</summary>
        public Ruleset<TQuery> Ruleset<TQuery>(string name, Shape query) where TQuery : unmanaged =>
            new Ruleset<TQuery>(World, Find(Native.Category.Ruleset, name, query), query, null, name);

        /// <summary>Finds a ruleset.</summary>
        public Ruleset<TQuery, TResult> Ruleset<TQuery, TResult>(string name, Shape query, Shape result)
            where TQuery : unmanaged where TResult : unmanaged =>
            new Ruleset<TQuery, TResult>(World, Find(Native.Category.Ruleset, name, query, result), query, result, name);

        /// <summary>Finds an exported function.</summary>
        public ExportedFunction<TParameters, TResult> ExportedFunction<TParameters, TResult>(
            string name, Shape parameters, Shape? result = null)
            where TParameters : unmanaged where TResult : unmanaged =>
            new ExportedFunction<TParameters, TResult>(
                World, Find(Native.Category.Function, name, parameters, result), parameters, result);

        /// <summary>Finds an extern function.</summary>
        public ExternFunction<TParameters, TResult> ExternFunction<TParameters, TResult>(
            string name, Shape parameters, Shape? result = null)
            where TParameters : unmanaged where TResult : unmanaged =>
            new ExternFunction<TParameters, TResult>(World, Find(Native.Category.Extern, name, parameters, result));

        /// <summary>Finds a query.</summary>
        public Query<TBatch> Query<TBatch>(string name, Func<Batch, TBatch> wrap, params ComponentAccess[] columns)
        {
            uint handle = Find(Native.Category.Query, name);
            Native.Declaration* query = Native.tn_describe(World.Pointer, handle);
            bool fits = query->ColumnCount == columns.Length;
            for (int i = 0; fits && i < columns.Length; i++) fits = query->Columns[i] == columns[i].Number;
            if (!fits) throw Refuse($"the query `{name}` has other components in the program");
            return new Query<TBatch>(World, handle, columns.Length, wrap);
        }

        private static void RequireVersions(int ofBindings)
        {
            RequireVersion("the generated C#", () => ofBindings);
            RequireVersion("the native library tenet_shared", Native.tn_version);
        }

        private static void RequireVersion(string part, Func<int> ask)
        {
            static string Show(int version) => $"Tenet {version / 10000}.{version / 100 % 100}.{version % 100}";
            string found;
            try
            {
                int version = ask();
                if (version == Native.Version) return;
                found = Show(version);
            }
            catch (EntryPointNotFoundException)
            {
                found = "an earlier Tenet, or of none";
            }
            throw new TenetException(
                ErrorCode.WrongVersion, $"{part} is of {found}, and the C# library is of {Show(Native.Version)}");
        }

        private int FindComponent(Shape shape)
        {
            int number = Native.tn_component_named(World.Pointer, Native.Encode(shape.Name));
            if (number < 0) throw Refuse($"the program has no component `{shape.Name}`");
            Compare(shape, Native.tn_component_type(World.Pointer, number), $"`{shape.Name}`");
            return number;
        }

        private uint Find(Native.Category category, string name, Shape? data = null, Shape? result = null)
        {
            uint handle = Native.tn_lookup(World.Pointer, category, Native.Encode(name));
            string noun = category == Native.Category.TimedField ? "timed field" : category.ToString().ToLowerInvariant();
            if (handle == 0) throw Refuse($"the program has no {noun} `{name}`");
            Native.Declaration* declaration = Native.tn_describe(World.Pointer, handle);
            if (data != null) Compare(data, declaration->Data, $"`{name}`");
            if ((result == null) != (declaration->Result == null))
                throw Refuse($"`{name}` has {(result == null ? "a" : "no")} result in the program");
            if (result != null) Compare(result, declaration->Result, $"the result of `{name}`");
            return handle;
        }

        private void Compare(Shape shape, Native.Type* type, string where)
        {
            if (shape.Compare(type, where, fitting) is string difference) throw Refuse(difference);
        }

        private TenetException Refuse(string difference)
        {
            World.Dispose();
            string cure = IntPtr.Size == 8 ? "" : ", and note that a `pointer` in a struct needs a 64-bit process";
            return new TenetException(
                ErrorCode.WrongBindings, $"the bindings do not fit: {difference}; run `tenet bindings` again{cure}");
        }
    }
}
