#nullable enable

namespace Tenet
{
    /// <summary>Turns one of the program's systems on and off.</summary>
    public sealed class SystemSwitch
    {
        private readonly NativeWorld world;
        private readonly uint handle;

        internal SystemSwitch(NativeWorld world, uint handle) => (this.world, this.handle) = (world, handle);

        /// <summary>Switches it.</summary>
        public void SetEnabled(bool on) => world.Check(Native.tn_system_switch(world.Pointer, handle, Native.Flag(on)));
    }
}
