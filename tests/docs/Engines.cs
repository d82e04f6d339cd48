// Stand-ins for what docs/csharp.md uses of Unity and Godot, so that its scripts' calls to Tenet are compiled.
using System;

namespace UnityEngine
{
    public class MonoBehaviour { }

    public sealed class ContextMenu : Attribute
    {
        public ContextMenu(string itemName) { }
    }

    public static class Debug
    {
        public static void Log(object message) { }
    }

    public static class Time
    {
        public static float deltaTime => 0;
    }
}

namespace Tenet
{
    public sealed class TenetPack
    {
        public byte[] Bytes => null;
    }
}

namespace Godot
{
    public class Node
    {
        public virtual void _EnterTree() { }
        public virtual void _Process(double delta) { }
        public virtual void _ExitTree() { }
    }

    public static class FileAccess
    {
        public static byte[] GetFileAsBytes(string path) => null;
    }

    public static class GD
    {
        public static void Print(string what) { }
    }
}
