// Opens the pack PN.tpack with the bindings whose namespace holds that word. It also works out every default and
// constant, and compares each singleton's default with the runtime's own.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Tenet;

internal static class OpenAll
{
    private const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    private delegate World Opener(ReadOnlySpan<byte> pack, WorldOptions options);

    private delegate Span<TElement> SpanOf<T, TElement>(ref T sequence);

    private static void Main()
    {
        ILookup<string, Type> programs = typeof(OpenAll).Assembly.GetExportedTypes().ToLookup(type => type.Namespace);
        foreach (IGrouping<string, Type> types in programs)
        {
            Type worldType = types.Single(type => type.BaseType == typeof(World));
            var open = (Opener)worldType.GetMethod("Open").CreateDelegate(typeof(Opener));
            try
            {
                using World world = open(File.ReadAllBytes(types.Key.Split('.')[1] + ".tpack"), null);
                foreach (Type type in types) _ = Values(type, world);
                foreach (FieldInfo field in worldType.GetFields(Hidden).Where(field => field.FieldType.Name == "Singleton`1"))
                    Call(nameof(CompareDefault), field.FieldType.GenericTypeArguments, field.GetValue(world), world);
            }
            catch (Exception exception)
            {
                Console.Error.WriteLine($"{types.Key}: {exception.GetBaseException()}");
                Environment.ExitCode = 1;
            }
        }
        Console.WriteLine(programs.Count);
    }

    // What its static properties give, and those of its static methods that take only a world.
    private static object[] Values(Type type, World world) =>
        type.GetMethods(BindingFlags.Public | BindingFlags.Static)
            .Where(method => method.Name != "Of") // .NET has no arrays of the largest structs
            .Where(method => method.GetParameters().All(parameter => parameter.ParameterType == typeof(World)))
            .Select(method => method.Invoke(null, method.GetParameters().Select(_ => (object)world).ToArray()))
            .ToArray();

    private static void CompareDefault<T>(Singleton<T> singleton, World world) where T : unmanaged
    {
        string ours = Show(Values(typeof(T), world).Single(), world), theirs = Show(singleton.Value, world);
        if (ours != theirs) throw new Exception($"the default of {typeof(T)} is {ours}, and should be {theirs}");
    }

    private static string Show(object value, World world)
    {
        Type type = value.GetType();
        if (value is Line line) return world.Text(line);
        if (value is Choice choice) return $"{choice.Rule} {choice.Key} {world.Text(choice.Title)}";
        if (type.Assembly != typeof(OpenAll).Assembly || type.IsEnum) return value.ToString();
        const BindingFlags members = BindingFlags.Public | BindingFlags.Instance;
        IEnumerable<object> parts = type.GetMethod("AsSpan") is MethodInfo asSpan
            ? (object[])Call(nameof(Elements), new[] { type, asSpan.ReturnType.GenericTypeArguments[0] }, value, asSpan)
            : type.GetFields(members).Select(field => field.GetValue(value))
                .Concat(type.GetProperties(members).Select(property => property.GetValue(value)));
        return $"({string.Join(", ", parts.Select(part => Show(part, world)))})";
    }

    private static object[] Elements<T, TElement>(object boxed, MethodInfo asSpan)
    {
        var sequence = (T)boxed;
        Span<TElement> span = ((SpanOf<T, TElement>)asSpan.CreateDelegate(typeof(SpanOf<T, TElement>)))(ref sequence);
        var elements = new object[span.Length];
        for (int i = 0; i < elements.Length; i++) elements[i] = span[i];
        return elements;
    }

    private static object Call(string name, Type[] types, params object[] arguments) =>
        typeof(OpenAll).GetMethod(name, Hidden).MakeGenericMethod(types).Invoke(null, arguments);
}
