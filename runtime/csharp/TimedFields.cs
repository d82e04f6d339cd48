#nullable enable

namespace Tenet
{
    /// <summary>A <c>timed</c> field of a component.</summary>
    public sealed unsafe class TimedField<T> where T : unmanaged
    {
        private readonly NativeWorld world;
        private readonly uint handle;

        internal TimedField(NativeWorld world, uint handle) => (this.world, this.handle) = (world, handle);

        /// <summary>
        /// Sets it for a time, after which it has its default. Gives false if the entity is not alive.
        /// </summary>
        public bool Set(Entity entity, in T value, double seconds)
        {
            T copy = value;
            return world.Done(Native.tn_timed_set(world.Pointer, handle, entity.Id, &copy, seconds));
        }

        /// <summary>The seconds left, or 0.</summary>
        public double Remaining(Entity entity) =>
            world.Checked(Native.tn_timed_remaining(world.Pointer, handle, entity.Id));
    }

    /// <summary>A <c>timed</c> field of a singleton.</summary>
    public sealed class TimedSingletonField<T> where T : unmanaged
    {
        private readonly TimedField<T> timed;

        internal TimedSingletonField(TimedField<T> timed) => this.timed = timed;

        /// <summary>The seconds left, or 0.</summary>
        public double Remaining => timed.Remaining(Entity.None);

        /// <summary>Sets it for a time, after which it has its default.</summary>
        public void Set(in T value, double seconds) => timed.Set(Entity.None, value, seconds);
    }

    /// <summary>A <c>timed</c> field of a relation.</summary>
    public sealed unsafe class TimedLinkField<T> where T : unmanaged
    {
        private readonly NativeWorld world;
        private readonly uint relation;
        private readonly int member;

        internal TimedLinkField(NativeWorld world, uint relation, int member) =>
            (this.world, this.relation, this.member) = (world, relation, member);

        /// <summary>
        /// Sets it for a time, and makes the link if need be. Gives false unless both ends are alive.
        /// </summary>
        public bool Set(Entity source, Entity target, in T value, double seconds)
        {
            T copy = value;
            return world.Done(
                Native.tn_relation_set_for(world.Pointer, relation, member, source.Id, target.Id, &copy, seconds));
        }

        /// <summary>The seconds left, or 0.</summary>
        public double Remaining(Entity source, Entity target) =>
            world.Checked(Native.tn_relation_remaining(world.Pointer, relation, member, source.Id, target.Id));
    }
}
