#nullable enable
using System;

namespace Tenet
{
    /// <summary>For generated code: the result of a function that has none.</summary>
    public readonly struct NoResult { }

    /// <summary>For generated code: the body of an extern, with its parameters as one struct.</summary>
    public delegate void ExternBody<TParameters, TResult>(in TParameters parameters, ref TResult result);

    /// <summary>For generated code: an <c>export fn</c>.</summary>
    public sealed unsafe class ExportedFunction<TParameters, TResult>
        where TParameters : unmanaged where TResult : unmanaged
    {
        private readonly NativeWorld world;
        private readonly uint handle;
        private readonly Shape parameterShape;
        private readonly Shape? resultShape;

        internal ExportedFunction(NativeWorld world, uint handle, Shape parameters, Shape? result) =>
            (this.world, this.handle, parameterShape, resultShape) = (world, handle, parameters, result);

        /// <summary>Calls it.</summary>
        public TResult Call(in TParameters parameters)
        {
            TParameters copy = parameters;
            TResult result = default;
            using (var data = new Aligned(&copy, parameterShape))
            using (var answer = new Aligned(&result, resultShape, isWritten: true))
                world.Check(Native.tn_function_call(world.Pointer, handle, data.Pointer, answer.Pointer));
            return result;
        }
    }

    /// <summary>For generated code: an <c>extern fn</c>.</summary>
    public sealed unsafe class ExternFunction<TParameters, TResult>
        where TParameters : unmanaged where TResult : unmanaged
    {
        private readonly NativeWorld world;
        private readonly uint handle;
        private Binding? bound;

        internal ExternFunction(NativeWorld world, uint handle) => (this.world, this.handle) = (world, handle);

        /// <summary>Replaces its body. Null unbinds it.</summary>
        public void Bind(ExternBody<TParameters, TResult>? body)
        {
            IntPtr pointer = world.Pointer;
            Binding? next = body == null ? null : new Binding(world, body);
            if (next == null) world.Check(Native.tn_extern_bind(pointer, handle, IntPtr.Zero, IntPtr.Zero));
            else next.CheckAdded(Native.tn_extern_bind(pointer, handle, Trampolines.Extern, next.User));
            bound?.Remove();
            bound = next;
        }

        private sealed class Binding : Callback
        {
            private readonly ExternBody<TParameters, TResult> body;

            public Binding(NativeWorld world, ExternBody<TParameters, TResult> body) : base(world) => this.body = body;

            public override bool Invoke(Entity target, void* data, void* result)
            {
                byte nothing = 0;
                body(in *(TParameters*)(data == null ? &nothing : data), ref *(TResult*)(result == null ? &nothing : result));
                return false;
            }
        }
    }
}
