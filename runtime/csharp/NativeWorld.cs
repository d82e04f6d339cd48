#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Tenet
{
    /// <summary>
    /// Owns a tn_world. What goes wrong under a C call waits here, and <see cref="Check"/> throws it afterwards.
    /// </summary>
    internal sealed unsafe class NativeWorld
    {
        public readonly Action<string> Print;
        public readonly Action<ErrorCode, string>? Error;
        public readonly HashSet<Callback> Callbacks = new HashSet<Callback>();
        public readonly List<Iteration> Iterations = new List<Iteration>();

        private IntPtr pointer;
        private IntPtr usable; // the same, but zero once it is disposed
        private GCHandle self; // weak, so that a forgotten world is finalized
        private Trouble trouble;
        private bool needsSettling;
        private bool isFreeing;
        private int depth; // of callbacks

        /// <summary>What the innermost C call in progress has to throw.</summary>
        public struct Trouble
        {
            public TenetException? Error;
            public List<Exception>? Thrown;
        }

        public NativeWorld(WorldOptions? options, out Native.Config config)
        {
            Print = options?.Print ?? Console.WriteLine;
            Error = options?.Error;
            self = GCHandle.Alloc(this, GCHandleType.Weak);
            config = new Native.Config
            {
                Seed = options?.Seed ?? 0,
                StepLimit = options?.StepLimit ?? 0,
                User = GCHandle.ToIntPtr(self),
                Print = Trampolines.Print,
                Error = Trampolines.Error,
            };
        }

        // The weak handles are empty by now, so `shutdown` blocks reach none of the game's code on this thread.
        ~NativeWorld() => Free();

        public bool IsDisposed => usable == IntPtr.Zero;

        /// <summary>Whether a callback or an iteration is under way.</summary>
        public bool IsBusy => depth > 0 || Iterations.Exists(iteration => iteration.IsOpen);

        public IntPtr Pointer
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                if (usable == IntPtr.Zero) ThrowDisposed();
                return usable;
            }
        }

        private static void ThrowDisposed() => throw new ObjectDisposedException(nameof(World));

        /// <summary>Takes what a constructor of the runtime gave.</summary>
        public void Adopt(IntPtr made)
        {
            pointer = usable = made;
            if (made != IntPtr.Zero) return;
            trouble.Error ??= new TenetException(ErrorCode.NoMemory, "there is no memory for a world");
            Dispose();
        }

        /// <summary>
        /// Follows every C call that gives a status or a count. It also keeps the finalizer away until then.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int Check(int status)
        {
            if (needsSettling || status < 0) Settle(status);
            return status;
        }

        /// <summary>Follows every other C call.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public T Checked<T>(T result)
        {
            Check(0);
            return result;
        }

        /// <summary>As <see cref="Check"/>, and gives false if an entity was not alive.</summary>
        public bool Done(int status) => Check(status) == 0;

        private void Settle(int status)
        {
            if (status < 0)
                trouble.Error ??= new TenetException(
                    (ErrorCode)status, Native.Decode(Native.tn_error_message(pointer)));
            if (IsDisposed && !IsBusy) Free();

            Trouble found = trouble;
            trouble = default;
            needsSettling = false;
            // What a callback threw comes first, since a fault after it may be only its consequence.
            if (found.Thrown?.Count > 1) throw new AggregateException(found.Thrown);
            if (found.Thrown != null) ExceptionDispatchInfo.Capture(found.Thrown[0]).Throw();
            if (found.Error != null) throw found.Error;
        }

        /// <summary>Frees the world now or, under a callback or an iteration, when the last of those ends.</summary>
        public void Dispose()
        {
            if (isFreeing) return;
            usable = IntPtr.Zero;
            Settle(0);
        }

        private void Free()
        {
            if (isFreeing) return;
            isFreeing = true;
            usable = pointer; // externs that `shutdown` blocks call may use the world
            foreach (Iteration iteration in Iterations) iteration.End();
            if (pointer != IntPtr.Zero) Native.tn_world_free(pointer);
            pointer = usable = IntPtr.Zero;
            foreach (Iteration iteration in Iterations) iteration.Free();
            foreach (Callback callback in Callbacks) callback.Free();
            Callbacks.Clear();
            if (self.IsAllocated) self.Free();
            GC.SuppressFinalize(this);
        }

        /// <summary>Has the next <see cref="Check"/> see whether a disposed world can be freed.</summary>
        public void NoteIterationEnded() => needsSettling |= IsDisposed;

        public void NoteError(ErrorCode code, string message)
        {
            trouble.Error ??= new TenetException(code, message);
            needsSettling = true;
        }

        /// <summary>
        /// Sets the outer call's trouble aside, so that calls which the callback makes do not throw it.
        /// </summary>
        public Trouble EnterCallback()
        {
            Trouble outer = trouble;
            trouble = default;
            depth++;
            return outer;
        }

        public void LeaveCallback(Trouble outer, Exception? thrown)
        {
            depth--;
            trouble = outer;
            if (thrown != null) (trouble.Thrown ??= new List<Exception>()).Add(thrown);
            needsSettling = IsDisposed || trouble.Thrown != null || trouble.Error != null;
        }
    }
}
