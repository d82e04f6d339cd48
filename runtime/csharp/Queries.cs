#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Tenet
{
    /// <summary>
    /// The entities that pass a <c>query</c>, in batches, for <c>foreach</c>. The world is busy until the loop is left.
    /// </summary>
    public sealed class Query<TBatch>
    {
        private readonly NativeWorld world;
        private readonly uint handle;
        private readonly int columnCount;
        private readonly Func<Batch, TBatch> wrap;

        internal Query(NativeWorld world, uint handle, int columnCount, Func<Batch, TBatch> wrap) =>
            (this.world, this.handle, this.columnCount, this.wrap) = (world, handle, columnCount, wrap);

        /// <summary>Starts an iteration, which must be disposed. <c>foreach</c> does both.</summary>
        public Enumerator GetEnumerator() => new Enumerator(Iteration.Begin(world, handle, columnCount), wrap);

        /// <summary>One iteration.</summary>
        public readonly struct Enumerator : IDisposable
        {
            private readonly Iteration iteration;
            private readonly long use;
            private readonly Func<Batch, TBatch> wrap;

            internal Enumerator(Iteration iteration, Func<Batch, TBatch> wrap) =>
                (this.iteration, use, this.wrap) = (iteration, iteration.Use, wrap);

            /// <summary>The batch.</summary>
            public TBatch Current => wrap(new Batch(iteration, iteration.Use == use ? iteration.Step : -1));

            /// <summary>Goes to the next batch, if there is one.</summary>
            public bool MoveNext() => iteration.Use == use && iteration.MoveNext();

            /// <summary>Ends the iteration, and so lets the changes that waited take effect.</summary>
            public void Dispose()
            {
                if (iteration.Use == use) iteration.Close();
            }
        }
    }

    /// <summary>
    /// For generated code: some entities, and the storage of their components. It throws once its loop has moved on.
    /// </summary>
    public readonly unsafe struct Batch
    {
        private readonly Iteration iteration;
        private readonly long step;

        internal Batch(Iteration iteration, long step) => (this.iteration, this.step) = (iteration, step);

        /// <summary>The entities.</summary>
        public ReadOnlySpan<Entity> Entities =>
            new ReadOnlySpan<Entity>(Current.State->Entities, iteration.State->Count);

        private Iteration Current =>
            iteration?.Step == step ? iteration : throw new InvalidOperationException("The loop has left this batch.");

        /// <summary>One component of each of them.</summary>
        public Span<T> Column<T>(int column) where T : unmanaged =>
            new Span<T>((void*)Current.Columns[column], iteration.State->Count);
    }

    /// <summary>
    /// A tn_batch. The world keeps and reuses these, so that a loop allocates nothing and none is left open for good.
    /// </summary>
    internal sealed unsafe class Iteration
    {
        public readonly Native.Batch* State = (Native.Batch*)Marshal.AllocHGlobal(sizeof(Native.Batch));
        public IntPtr[] Columns = Array.Empty<IntPtr>();
        public long Use; // changes when it ends, so that an old enumerator does nothing
        public long Step; // changes with each batch
        public bool IsOpen;

        private readonly NativeWorld world;
        private int columnCount;

        private Iteration(NativeWorld world) => this.world = world;

        public static Iteration Begin(NativeWorld world, uint query, int columnCount)
        {
            IntPtr pointer = world.Pointer;
            int place = 0;
            while (place < world.Iterations.Count && world.Iterations[place].IsOpen) place++;
            if (place == world.Iterations.Count) world.Iterations.Add(new Iteration(world));
            Iteration iteration = world.Iterations[place];
            if (iteration.Columns.Length < columnCount) iteration.Columns = new IntPtr[columnCount];
            iteration.columnCount = columnCount;
            *iteration.State = Native.tn_query_begin(pointer, query);
            world.Check(0);
            iteration.State->Count = 0;
            iteration.IsOpen = true;
            return iteration;
        }

        public bool MoveNext()
        {
            _ = world.Pointer;
            Step++;
            if (Native.tn_query_next(State) == 0)
            {
                Close();
                return false;
            }
            for (int i = 0; i < columnCount; i++) Columns[i] = (IntPtr)Native.tn_query_column(State, i);
            return true;
        }

        public void Close()
        {
            int status = End();
            world.NoteIterationEnded();
            world.Check(status);
        }

        public int End()
        {
            if (!IsOpen) return 0;
            Use++;
            Step++;
            // It stays taken meanwhile, because the handlers that this runs may start loops of their own.
            int status = Native.tn_query_end(State);
            IsOpen = false;
            return status;
        }

        public void Free()
        {
            Use++;
            Step++;
            IsOpen = false;
            Marshal.FreeHGlobal((IntPtr)State);
        }
    }
}
