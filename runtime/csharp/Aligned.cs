#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Tenet
{
    /// <summary>
    /// A value at an address that C accepts. .NET knows nothing of <c>@align</c>, so such a value may need a copy.
    /// </summary>
    internal readonly unsafe ref struct Aligned
    {
        /// <summary>The most that .NET gives by itself.</summary>
        public const int Natural = 8;

        public readonly void* Pointer;
        private readonly void* copyBack;
        private readonly IntPtr block;
        private readonly int size;

        public Aligned(void* value, Shape? shape, bool isWritten = false)
        {
            this = default;
            Pointer = value;
            if (shape == null || shape.Alignment <= Natural || (ulong)value % (ulong)shape.Alignment == 0) return;
            this = new Aligned(shape.Size, shape.Alignment);
            Buffer.MemoryCopy(value, Pointer, size, size);
            if (isWritten) copyBack = value;
        }

        /// <summary>Room outside the managed heap.</summary>
        public Aligned(int size, int alignment)
        {
            this.size = size;
            copyBack = null;
            block = Marshal.AllocHGlobal(checked(size + alignment));
            Pointer = (byte*)block + (alignment - (int)((ulong)(byte*)block % (ulong)alignment));
        }

        public void Dispose()
        {
            if (copyBack != null) Buffer.MemoryCopy(Pointer, copyBack, size, size);
            if (block != IntPtr.Zero) Marshal.FreeHGlobal(block);
        }
    }
}
