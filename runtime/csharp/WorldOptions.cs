#nullable enable
using System;

namespace Tenet
{
    /// <summary>How to make a world.</summary>
    public sealed class WorldOptions
    {
        /// <summary>Every random stream derives from this.</summary>
        public ulong Seed { get; set; }

        /// <summary>
        /// The most loop turns and calls that a pack may run under one call. 0 allows a few seconds' worth.
        /// </summary>
        public ulong StepLimit { get; set; }

        /// <summary>Gets each line of <c>print</c>. The default writes to the console.</summary>
        public Action<string>? Print { get; set; }

        /// <summary>
        /// Gets each fault and error of the runtime as it happens. The call throws the first of them all the same.
        /// </summary>
        public Action<ErrorCode, string>? Error { get; set; }
    }
}
