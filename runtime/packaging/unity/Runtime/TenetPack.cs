using System;
using UnityEngine;

[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Tenet.Editor")]

namespace Tenet
{
    /// <summary>The asset that a <c>.tenet</c> file is imported as.</summary>
    [PreferBinarySerialization]
    public sealed class TenetPack : ScriptableObject
    {
        [SerializeField, HideInInspector]
        internal byte[] bytes = Array.Empty<byte>();

        /// <summary>The pack, to open or reload a world with.</summary>
        /// <exception cref="InvalidOperationException">The file was not packed.</exception>
        public byte[] Bytes => bytes.Length > 0
            ? bytes
            : throw new InvalidOperationException($"{name}.tenet has errors, or its Is Program setting is off.");
    }
}
