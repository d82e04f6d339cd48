#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Tenet
{
    /// <summary>
    /// A handle. Once its entity is destroyed it is stale for good. The default is <see cref="None"/>.
    /// </summary>
    public struct Entity : IEquatable<Entity>
    {
        /// <summary>The handle as a number, which a save keeps. It has a setter so that serializers keep it.</summary>
        public ulong Id { readonly get; set; }

        /// <summary>The handle that has this <see cref="Id"/>.</summary>
        public Entity(ulong id) => Id = id;

        /// <summary>No entity.</summary>
        public static Entity None => default;

        /// <summary>Whether this is <see cref="None"/>.</summary>
        public readonly bool IsNone => Id == 0;

        /// <inheritdoc/>
        public override readonly string ToString() => IsNone ? "none" : $"entity#{Id}";

        /// <inheritdoc/>
        public readonly bool Equals(Entity other) => Id == other.Id;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Entity other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => Id.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Entity left, Entity right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Entity left, Entity right) => !left.Equals(right);
    }

    /// <summary>
    /// A Tenet string: the number of a text in one world, from <see cref="World.Intern"/>. The default is "".
    /// </summary>
    public readonly struct Symbol : IEquatable<Symbol>
    {
        /// <summary>The number. It may differ in another world.</summary>
        public readonly uint Id;

        internal Symbol(uint id) => Id = id;

        /// <summary>Whether its text is "".</summary>
        public bool IsEmpty => Id == 0;

        /// <summary>Shows the number. <see cref="World.Text(Symbol)"/> gives the text.</summary>
        public override string ToString() => $"string#{Id}";

        /// <inheritdoc/>
        public bool Equals(Symbol other) => Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Symbol other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Symbol left, Symbol right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Symbol left, Symbol right) => !left.Equals(right);
    }

    /// <summary>
    /// Something that a player reads or hears, with its values. It is good in the world that made it.
    /// </summary>
    [StructLayout(LayoutKind.Explicit, Size = 72)]
    public readonly struct Line : IEquatable<Line>
    {
        /// <summary>Its id. As in Tenet, lines are equal if their ids are.</summary>
        [FieldOffset(0)] public readonly Symbol Id;
        [FieldOffset(4)] private readonly uint signature;
        [FieldOffset(8)] private readonly ulong firstValue;

        /// <summary>Whether this is the empty line, which is the default.</summary>
        public bool IsEmpty => Id.IsEmpty;

        /// <summary>For generated code: a constant line of the program.</summary>
        public static unsafe Line FromParts(Symbol id, uint signature, params ulong[] values)
        {
            Line line = default;
            *(Symbol*)&line = id;
            ((uint*)&line)[1] = signature;
            values.CopyTo(new Span<ulong>((ulong*)&line + 1, 8));
            return line;
        }

        /// <summary>Shows the number of its id. <see cref="World.Text(in Line)"/> gives the text.</summary>
        public override string ToString() => $"line#{Id.Id}";

        /// <inheritdoc/>
        public bool Equals(Line other) => Id == other.Id;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Line other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Id.GetHashCode();

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Line left, Line right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Line left, Line right) => !left.Equals(right);
    }

    /// <summary>A rule that was offered, and can be run later. The default is no rule.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Choice
    {
        /// <summary>The rule's id when it was offered.</summary>
        public readonly int Rule;

        /// <summary>The entity that the rule lives on, or none.</summary>
        public readonly Entity Holder;

        /// <summary>The entity from <c>any</c>, or none.</summary>
        public readonly Entity Chosen;

        /// <summary>The rule's <c>title</c>.</summary>
        public readonly Line Title;

        /// <summary>The same for all choices of one rule, in any build that has its name.</summary>
        public readonly ulong Key;

        /// <summary>Whether it is no rule.</summary>
        public bool IsNone => Key == 0;

        private Choice(int rule, Line title, ulong key) : this() => (Rule, Title, Key) = (rule, title, key);

        /// <summary>For generated code: a constant choice of the program.</summary>
        public static Choice FromParts(int rule, Line title, ulong key) => new Choice(rule, title, key);
    }

    /// <summary>One winner of a query.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Candidate
    {
        /// <summary>The rule's id.</summary>
        public readonly int Rule;

        /// <summary>The sum of the weights of its criteria that hold.</summary>
        public readonly int Score;

        /// <summary>The rule's <c>priority</c>.</summary>
        public readonly int Priority;

        /// <summary>The entity that the rule lives on, or none.</summary>
        public readonly Entity Holder;
    }
}
