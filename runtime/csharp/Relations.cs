#nullable enable
using System;

namespace Tenet
{
    /// <summary>
    /// Links from one entity to another. Changes take effect at once, and give false unless both ends are alive.
    /// </summary>
    public unsafe class Relation
    {
        private protected readonly NativeWorld world;
        private protected readonly uint handle;

        internal Relation(NativeWorld world, uint handle) => (this.world, this.handle) = (world, handle);

        /// <summary>Whether there is such a link.</summary>
        public bool Has(Entity source, Entity target) =>
            world.Checked(Native.tn_relation_has(world.Pointer, handle, source.Id, target.Id)) != 0;

        /// <summary>Makes the link with the program's defaults, unless there is one.</summary>
        public bool Add(Entity source, Entity target) =>
            Has(source, target) ||
            world.Done(Native.tn_relation_set(world.Pointer, handle, source.Id, target.Id, null));

        /// <summary>Ends the link.</summary>
        public bool Remove(Entity source, Entity target) =>
            world.Done(Native.tn_relation_remove(world.Pointer, handle, source.Id, target.Id));

        /// <summary>Stores as many targets as fit, oldest link first, and gives how many there are.</summary>
        public int Targets(Entity source, Span<Entity> targets)
        {
            fixed (Entity* ends = targets)
                return world.Check(Native.tn_relation_targets(world.Pointer, handle, source.Id, ends, targets.Length));
        }

        /// <summary>Stores as many sources as fit, oldest link first, and gives how many there are.</summary>
        public int Sources(Entity target, Span<Entity> sources)
        {
            fixed (Entity* ends = sources)
                return world.Check(Native.tn_relation_sources(world.Pointer, handle, target.Id, ends, sources.Length));
        }

        /// <summary>All the targets in a new array, oldest link first.</summary>
        public Entity[] Targets(Entity source)
        {
            var targets = new Entity[Targets(source, default)];
            Targets(source, targets);
            return targets;
        }

        /// <summary>All the sources in a new array, oldest link first.</summary>
        public Entity[] Sources(Entity target)
        {
            var sources = new Entity[Sources(target, default)];
            Sources(target, sources);
            return sources;
        }
    }

    /// <summary>A relation whose links have fields.</summary>
    public sealed unsafe class Relation<T> : Relation where T : unmanaged
    {
        private readonly string name;

        internal Relation(NativeWorld world, uint handle, string name) : base(world, handle) => this.name = name;

        /// <summary>
        /// The link's data, in place, until the link ends or the world is loaded or reloaded. Throws if there is no
        /// link.
        /// </summary>
        public ref T this[Entity source, Entity target]
        {
            get
            {
                T* value = Find(source, target);
                if (value == null)
                    throw new TenetException(ErrorCode.BadArgument, $"there is no `{name}` from {source} to {target}");
                return ref *value;
            }
        }

        /// <summary>Copies the link's data, if there is a link.</summary>
        public bool TryGet(Entity source, Entity target, out T value)
        {
            T* found = Find(source, target);
            value = found == null ? default : *found;
            return world.Checked(found != null);
        }

        /// <summary>Makes the link, or overwrites its data.</summary>
        public bool Set(Entity source, Entity target, in T value)
        {
            fixed (T* data = &value)
                return world.Done(Native.tn_relation_set(world.Pointer, handle, source.Id, target.Id, data));
        }

        private T* Find(Entity source, Entity target)
        {
            void* value = Native.tn_relation_get(world.Pointer, handle, source.Id, target.Id);
            world.Check(0);
            return (T*)value;
        }
    }
}
