#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Tenet
{
    /// <summary>A listener or an extern function. Its world keeps it alive, and C knows it by a weak handle.</summary>
    internal abstract unsafe class Callback
    {
        public readonly NativeWorld World;
        private GCHandle handle;

        protected Callback(NativeWorld world)
        {
            World = world;
            handle = GCHandle.Alloc(this, GCHandleType.Weak);
            world.Callbacks.Add(this);
        }

        public IntPtr User => GCHandle.ToIntPtr(handle);

        public bool IsFreed => !handle.IsAllocated;

        /// <summary>Gives true to cancel an event.</summary>
        public abstract bool Invoke(Entity target, void* data, void* result);

        public void Free() => handle.Free();

        public void Remove()
        {
            if (World.Callbacks.Remove(this)) Free();
        }

        /// <summary>Checks the status of the call that gave this to the runtime.</summary>
        public void CheckAdded(int status)
        {
            if (status < 0) Remove();
            World.Check(status);
        }
    }

    /// <summary>
    /// Ahead-of-time compilers know this attribute by its name, and make an entry from C for its method.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => _ = type;
    }

    /// <summary>The only methods that C calls. None lets an exception out.</summary>
    internal static unsafe class Trampolines
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void PrintHook(IntPtr user, IntPtr line);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ErrorHook(IntPtr user, int status, IntPtr message);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int ListenerHook(IntPtr world, ulong target, IntPtr data, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ExternHook(IntPtr world, IntPtr data, IntPtr result, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void RuleHook(IntPtr user, IntPtr verdict);

        private static readonly List<Delegate> Kept = new List<Delegate>();

        public static readonly IntPtr Print = Keep<PrintHook>(OnPrint);
        public static readonly IntPtr Error = Keep<ErrorHook>(OnError);
        public static readonly IntPtr Listener = Keep<ListenerHook>(OnEvent);
        public static readonly IntPtr Extern = Keep<ExternHook>(OnExtern);
        public static readonly IntPtr Rule = Keep<RuleHook>(OnRule);

        private static IntPtr Keep<T>(T hook) where T : Delegate
        {
            Kept.Add(hook);
            return Marshal.GetFunctionPointerForDelegate(hook);
        }

        [MonoPInvokeCallback(typeof(PrintHook))]
        private static void OnPrint(IntPtr user, IntPtr line) => Tell(user, 0, line);

        [MonoPInvokeCallback(typeof(ErrorHook))]
        private static void OnError(IntPtr user, int status, IntPtr message) => Tell(user, status, message);

        [MonoPInvokeCallback(typeof(ListenerHook))]
        private static int OnEvent(IntPtr world, ulong target, IntPtr data, IntPtr user) =>
            Run(user, new Entity(target), data, IntPtr.Zero) ? (int)Delivery.Cancelled : 0;

        [MonoPInvokeCallback(typeof(ExternHook))]
        private static void OnExtern(IntPtr world, IntPtr data, IntPtr result, IntPtr user) =>
            Run(user, Entity.None, data, result);

        [MonoPInvokeCallback(typeof(RuleHook))]
        private static void OnRule(IntPtr user, IntPtr verdict) => Run(user, Entity.None, verdict, IntPtr.Zero);

        private static void Tell(IntPtr user, int status, IntPtr text)
        {
            if (!(GCHandle.FromIntPtr(user).Target is NativeWorld world)) return;
            NativeWorld.Trouble outer = world.EnterCallback();
            Exception? thrown = null;
            string message = "";
            try
            {
                message = Native.Decode(text);
                if (status == 0) world.Print(message);
                else world.Error?.Invoke((ErrorCode)status, message);
            }
            catch (Exception exception)
            {
                thrown = exception;
            }
            world.LeaveCallback(outer, thrown);
            if (status != 0) world.NoteError((ErrorCode)status, message);
        }

        private static bool Run(IntPtr user, Entity target, IntPtr data, IntPtr result)
        {
            if (!(GCHandle.FromIntPtr(user).Target is Callback callback) || callback.World.IsDisposed) return false;
            NativeWorld.Trouble outer = callback.World.EnterCallback();
            Exception? thrown = null;
            bool cancels = false;
            try
            {
                cancels = callback.Invoke(target, (void*)data, (void*)result);
            }
            catch (Exception exception)
            {
                thrown = exception;
            }
            callback.World.LeaveCallback(outer, thrown);
            return cancels;
        }
    }
}
