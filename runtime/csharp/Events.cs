#nullable enable
using System;

namespace Tenet
{
    /// <summary>What became of a send.</summary>
    public enum Delivery
    {
        /// <summary>Every handler and listener had it.</summary>
        Delivered,
        /// <summary>A handler or a listener cancelled it.</summary>
        Cancelled,
        /// <summary>The target is not alive, so nothing was done.</summary>
        NotAlive,
    }

    /// <summary>Hears an event, and may change it.</summary>
    public delegate void Listener<T>(Entity target, ref T data);

    /// <summary>Hears an event, may change it, and gives true to cancel it.</summary>
    public delegate bool Interceptor<T>(Entity target, ref T data);

    /// <summary>What all events have. A target of <see cref="Entity.None"/> is no target.</summary>
    public abstract unsafe class EventChannelBase
    {
        private protected readonly NativeWorld world;
        private protected readonly uint handle;

        private protected EventChannelBase(NativeWorld world, uint handle) =>
            (this.world, this.handle) = (world, handle);

        private protected delegate bool Hearer(Entity target, void* data);

        /// <summary>Queues the event with its defaults. Gives false if the target is not alive.</summary>
        public bool Post(Entity target = default) =>
            world.Done(Native.tn_event_post(world.Pointer, handle, target.Id, null));

        /// <summary>Delivers the event, with its defaults, in the first update that reaches that time.</summary>
        public bool PostAfter(Entity target, double seconds) =>
            world.Done(Native.tn_event_post_after(world.Pointer, handle, target.Id, null, seconds));

        /// <summary>Drops the waiting posts to this target.</summary>
        public void Unpost(Entity target = default) =>
            world.Check(Native.tn_event_unpost(world.Pointer, handle, target.Id));

        private protected IDisposable Subscribe(Delegate listener, int priority, Hearer hearer)
        {
            if (listener == null) throw new ArgumentNullException(nameof(listener));
            IntPtr pointer = world.Pointer;
            var added = new Subscription(world, handle, hearer);
            added.CheckAdded(Native.tn_event_listen(pointer, handle, priority, Trampolines.Listener, added.User));
            return added;
        }

        private sealed class Subscription : Callback, IDisposable
        {
            private readonly uint channel;
            private readonly Hearer hearer;

            public Subscription(NativeWorld world, uint channel, Hearer hearer) : base(world) =>
                (this.channel, this.hearer) = (channel, hearer);

            public override bool Invoke(Entity target, void* data, void* result) => hearer(target, data);

            public void Dispose()
            {
                if (IsFreed || World.IsDisposed) return;
                int status = Native.tn_event_unlisten(World.Pointer, channel, Trampolines.Listener, User);
                if (status == 0) Remove();
                World.Check(status);
            }
        }
    }

    /// <summary>An event with no fields.</summary>
    public sealed unsafe class EventChannel : EventChannelBase
    {
        internal EventChannel(NativeWorld world, uint handle) : base(world, handle) { }

        /// <summary>Runs the handlers and listeners now.</summary>
        public Delivery Send(Entity target = default) =>
            (Delivery)world.Check(Native.tn_event_send(world.Pointer, handle, target.Id, null));

        /// <summary>
        /// Adds a listener, which runs after the handlers of its priority. Dispose of the result to remove it.
        /// </summary>
        public IDisposable Listen(Action<Entity> listener, int priority = 0) =>
            Subscribe(listener, priority, (target, data) =>
            {
                listener(target);
                return false;
            });

        /// <summary>Adds a listener that gives true to cancel the event.</summary>
        public IDisposable Intercept(Func<Entity, bool> listener, int priority = 0) =>
            Subscribe(listener, priority, (target, data) => listener(target));
    }

    /// <summary>An event that has fields.</summary>
    public sealed unsafe class EventChannel<T> : EventChannelBase where T : unmanaged
    {
        private readonly Shape shape;

        internal EventChannel(NativeWorld world, uint handle, Shape shape) : base(world, handle) => this.shape = shape;

        /// <summary>Runs the handlers and listeners now. Their changes come back in <paramref name="data"/>.</summary>
        public Delivery Send(Entity target, ref T data)
        {
            // The handlers may move the world's storage, so C gets a copy that lies outside it.
            T copy = data;
            int status;
            using (var aligned = new Aligned(&copy, shape, isWritten: true))
                status = Native.tn_event_send(world.Pointer, handle, target.Id, aligned.Pointer);
            data = copy;
            return (Delivery)world.Check(status);
        }

        /// <summary>Runs the handlers and listeners now.</summary>
        /// <remarks>Mono cannot pass 10,000 bytes or more by value. Send such an event by reference.</remarks>
        public Delivery Send(Entity target, T data) => Send(target, ref data);

        /// <summary>Runs the handlers and listeners now, with no target.</summary>
        public Delivery Send(T data) => Send(Entity.None, ref data);

        /// <summary>Queues the event, with no target.</summary>
        public void Post(in T data) => Post(Entity.None, data);

        /// <summary>Queues the event. Gives false if the target is not alive.</summary>
        public bool Post(Entity target, in T data)
        {
            T copy = data;
            return world.Done(Native.tn_event_post(world.Pointer, handle, target.Id, &copy));
        }

        /// <summary>
        /// Delivers the event in the first update that reaches that time. Gives false if the target is not alive.
        /// </summary>
        public bool PostAfter(Entity target, in T data, double seconds)
        {
            T copy = data;
            return world.Done(Native.tn_event_post_after(world.Pointer, handle, target.Id, &copy, seconds));
        }

        /// <summary>
        /// Adds a listener, which runs after the handlers of its priority. Dispose of the result to remove it.
        /// </summary>
        public IDisposable Listen(Listener<T> listener, int priority = 0) =>
            Subscribe(listener, priority, (target, data) =>
            {
                listener(target, ref *(T*)data);
                return false;
            });

        /// <summary>Adds a listener that gives true to cancel the event.</summary>
        public IDisposable Intercept(Interceptor<T> listener, int priority = 0) =>
            Subscribe(listener, priority, (target, data) => listener(target, ref *(T*)data));
    }
}
