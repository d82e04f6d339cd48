#nullable enable
using System;

namespace Tenet
{
    /// <summary>A kind of entity that the program declares.</summary>
    public sealed unsafe class Prefab
    {
        private readonly NativeWorld world;
        private readonly uint handle;

        internal Prefab(NativeWorld world, uint handle) => (this.world, this.handle) = (world, handle);

        /// <summary>Makes one.</summary>
        public Entity Spawn()
        {
            Entity entity = default;
            world.Check(Native.tn_prefab_spawn(world.Pointer, handle, 1, &entity));
            return entity;
        }

        /// <summary>Makes this many.</summary>
        public void Spawn(int count) => world.Check(Native.tn_prefab_spawn(world.Pointer, handle, count, null));

        /// <summary>Fills the span with new ones.</summary>
        public void Spawn(Span<Entity> spawned)
        {
            fixed (Entity* entities = spawned)
                world.Check(Native.tn_prefab_spawn(world.Pointer, handle, spawned.Length, entities));
        }
    }
}
