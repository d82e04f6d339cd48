#nullable enable
using System;

namespace Tenet
{
    /// <summary>The kinds of error. The numbers above -100 are those of C's <c>tn_status</c>.</summary>
    public enum ErrorCode
    {
        /// <summary>Tenet code met a fault, such as an index out of range. The world is whole.</summary>
        Fault = -1,
        /// <summary>Memory ran out. If Tenet code was running, the world can only be loaded or disposed.</summary>
        NoMemory = -2,
        /// <summary>The call is not allowed while the world is running code or iterating.</summary>
        Busy = -3,
        /// <summary>A number is out of range, or an entity lacks a component.</summary>
        BadArgument = -4,
        /// <summary>The world belongs to another program.</summary>
        WrongWorld = -5,
        /// <summary>The save is damaged, or holds a value that this program cannot.</summary>
        BadSave = -6,
        /// <summary>The pack is damaged, is of another version, or does not fit this world.</summary>
        BadPack = -7,
        /// <summary>The bindings were generated from a program with another interface.</summary>
        WrongBindings = -100,
        /// <summary>The bindings, the native runtime or the compiled module are of another version of Tenet.</summary>
        WrongVersion = -101,
    }

    /// <summary>An error, with Tenet's message.</summary>
    public sealed class TenetException : Exception
    {
        internal TenetException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>Its kind.</summary>
        public ErrorCode Code { get; }
    }
}
