#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Tenet
{
    /// <summary>
    /// For generated code: a type as the bindings lay it out, to compare with the one that a world has.
    /// </summary>
    public sealed unsafe class Shape
    {
        private readonly Native.Kind kind;
        private (string Name, int Offset, Shape Type)[] fields = System.Array.Empty<(string, int, Shape)>();
        private string[] values = System.Array.Empty<string>();
        private Shape? element, index;

        private Shape(Native.Kind kind, string name, int size, int alignment = 1) =>
            (this.kind, Name, Size, Alignment) = (kind, name, size, alignment);

        internal string Name { get; }

        internal int Size { get; }

        internal int Alignment { get; }

        /// <summary>A type of the language's own, by its name there.</summary>
        public static Shape Of(string name) => name switch
        {
            "line" => new Shape(Native.Kind.Line, name, sizeof(Line)),
            "choice" => new Shape(Native.Kind.Record, name, sizeof(Choice)),
            _ => new Shape((Native.Kind)System.Enum.Parse(typeof(Native.Kind), name, ignoreCase: true), name, 0),
        };

        /// <summary>An enum.</summary>
        public static Shape Enum(string name, int size, params string[] values) =>
            new Shape(Native.Kind.Enum, name, size) { values = values };

        /// <summary>An array, or with an index a table.</summary>
        public static Shape Array(string name, int size, int alignment, Shape element, Shape? index = null) =>
            new Shape(Native.Kind.Array, name, size, alignment) { element = element, index = index };

        /// <summary>A list.</summary>
        public static Shape List(string name, int size, int alignment, Shape element) =>
            new Shape(Native.Kind.List, name, size, alignment) { element = element };

        /// <summary>A record, with its fields in declared order.</summary>
        public static Shape Record(string name, int size, int alignment, params (string, int, Shape)[] fields) =>
            new Shape(Native.Kind.Record, name, size, alignment) { fields = fields };

        /// <summary>
        /// Says how the program's type differs, or gives null. <paramref name="fitting"/> holds the records that are
        /// known to fit.
        /// </summary>
        internal string? Compare(Native.Type* type, string where, HashSet<(Shape, IntPtr)> fitting)
        {
            string name = Native.Decode(type->Name);
            if (type->Kind != kind || name != Name)
                return $"{where} is `{name}` in the program, and `{Name}` in the bindings";
            if (!fitting.Add((this, (IntPtr)type))) return null;
            string? difference = kind switch
            {
                Native.Kind.Enum => CompareValues(type),
                Native.Kind.Array =>
                    index?.Compare(type->Index, where, fitting) ?? element!.Compare(type->Element, where, fitting),
                Native.Kind.List => element!.Compare(type->Members[1].Type->Element, where, fitting),
                Native.Kind.Record when type->IsChoice == 0 => CompareFields(type, fitting),
                _ => null,
            };
            if (difference != null || kind < Native.Kind.Enum) return difference;
            if (type->Size != Size)
                return $"`{Name}` takes {type->Size} bytes in the program, and {Size} in the bindings";
            return type->OverAlignment > Alignment ? $"`{Name}` has a greater `@align` in the program" : null;
        }

        // The program may have more, as after a reload.
        private string? CompareValues(Native.Type* type)
        {
            for (int i = 0; i < values.Length; i++)
                if (i >= type->Count || Native.Decode(type->Members[i].Name) != values[i])
                    return $"the program has dropped or moved `{Name}.{values[i]}`";
            return null;
        }

        private string? CompareFields(Native.Type* type, HashSet<(Shape, IntPtr)> fitting)
        {
            var names = new string[type->Count];
            for (int i = 0; i < names.Length; i++) names[i] = Native.Decode(type->Members[i].Name);
            string[] expected = fields.Select(field => field.Name).ToArray();
            if (expected.Except(names).FirstOrDefault() is string dropped)
                return $"the program has no `{Name}.{dropped}`";
            if (names.Except(expected).FirstOrDefault() is string added)
                return $"`{Name}.{added}` is new in the program";
            if (names.Length != fields.Length) return $"`{Name}` has other fields in the program";
            for (int i = 0; i < names.Length; i++)
            {
                if (names[i] != expected[i]) return $"the program has moved `{Name}.{expected[i]}`";
                if (fields[i].Type.Compare(type->Members[i].Type, $"`{Name}.{names[i]}`", fitting) is string inner)
                    return inner;
            }
            for (int i = 0; i < names.Length; i++)
                if (type->Members[i].Offset != fields[i].Offset)
                    return $"`{Name}.{names[i]}` is at byte {type->Members[i].Offset} in the program, and {fields[i].Offset} in the bindings";
            return null;
        }
    }
}
