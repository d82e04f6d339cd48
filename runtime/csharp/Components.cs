#nullable enable
using System;

namespace Tenet
{
    /// <summary>What every component offers, with fields or without.</summary>
    /// <remarks>
    /// Changes wait on the queue while the world is busy. Each gives false if the entity is not alive.
    /// </remarks>
    public abstract unsafe class ComponentAccess
    {
        private protected readonly NativeWorld world;
        private protected readonly int number;

        private protected ComponentAccess(NativeWorld world, int number) => (this.world, this.number) = (world, number);

        internal int Number => number;

        /// <summary>Whether the entity has it.</summary>
        public bool Has(Entity entity) => world.Checked(Native.tn_component_has(world.Pointer, entity.Id, number)) != 0;

        /// <summary>Removes it.</summary>
        public bool Remove(Entity entity) => world.Done(Native.tn_component_remove(world.Pointer, entity.Id, number));
    }

    /// <summary>A component that has no fields.</summary>
    public sealed unsafe class Tag : ComponentAccess
    {
        internal Tag(NativeWorld world, int number) : base(world, number) { }

        /// <summary>Adds it.</summary>
        public bool Add(Entity entity) => world.Done(Native.tn_component_set(world.Pointer, entity.Id, number, null));
    }

    /// <summary>A component that has fields.</summary>
    public sealed unsafe class Component<T> : ComponentAccess where T : unmanaged
    {
        private readonly string name;

        internal Component(NativeWorld world, int number, string name) : base(world, number) => this.name = name;

        /// <summary>The entity's component, in place. Throws if it has none.</summary>
        /// <remarks>
        /// The reference is good until a call changes any entity's components, destroys one or runs Tenet code. C#
        /// takes it before it works out the right side of an assignment, so make no such call there.
        /// </remarks>
        public ref T this[Entity entity]
        {
            get
            {
                T* value = Find(entity);
                if (value == null) ThrowMissing(entity);
                return ref *value;
            }
        }

        /// <summary>A copy of the entity's component. Throws if it has none.</summary>
        public T Get(Entity entity)
        {
            if (!TryGet(entity, out T value)) ThrowMissing(entity);
            return value;
        }

        /// <summary>Copies the entity's component, if it has one.</summary>
        public bool TryGet(Entity entity, out T value)
        {
            T* found = Find(entity);
            value = found == null ? default : *found;
            return world.Checked(found != null);
        }

        /// <summary>Adds it, or overwrites it.</summary>
        public bool Set(Entity entity, in T value)
        {
            fixed (T* data = &value) return world.Done(Native.tn_component_set(world.Pointer, entity.Id, number, data));
        }

        /// <summary>As <see cref="Set"/>, with the program's defaults.</summary>
        public bool SetDefault(Entity entity) =>
            world.Done(Native.tn_component_set(world.Pointer, entity.Id, number, null));

        /// <summary>Says that it was written in place, so that <c>change</c> handlers run.</summary>
        public bool MarkChanged(Entity entity) =>
            world.Done(Native.tn_component_changed(world.Pointer, entity.Id, number));

        private T* Find(Entity entity)
        {
            void* value = Native.tn_component_get(world.Pointer, entity.Id, number);
            world.Check(0);
            return (T*)value;
        }

        private void ThrowMissing(Entity entity)
        {
            string note = Native.tn_alive(world.Pointer, entity.Id) == 0 ? ", since it is not alive"
                : world.IsBusy ? "; one that was added in this callback or loop still waits on the queue" : "";
            throw new TenetException(ErrorCode.BadArgument, $"{entity} has no `{name}`{note}");
        }
    }

    /// <summary>For generated code, which offers the value as a property of the world.</summary>
    public sealed unsafe class Singleton<T> where T : unmanaged
    {
        private readonly NativeWorld world;
        private readonly int number;

        internal Singleton(NativeWorld world, int number) => (this.world, this.number) = (world, number);

        /// <summary>The value, in place, until the world is loaded, reloaded or disposed.</summary>
        public ref T Value
        {
            get
            {
                void* value = Native.tn_singleton_get(world.Pointer, number);
                world.Check(value == null ? (int)ErrorCode.NoMemory : 0);
                return ref *(T*)value;
            }
        }
    }
}
