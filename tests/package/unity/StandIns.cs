// The parts of Unity that the package calls, with the same signatures. They print what the importer tells them.
using System;

namespace UnityEngine
{
    public class Object
    {
        public string name { get; set; } = "";
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute { }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class HideInInspector : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class PreferBinarySerialization : Attribute { }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }
}

namespace UnityEditor
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
    }

    public enum ImportAssetOptions { ForceUpdate }

    public static class AssetDatabase
    {
        public static string[] GetAllAssetPaths() => throw new NotSupportedException();
        public static void ImportAsset(string path, ImportAssetOptions options) => throw new NotSupportedException();
    }

    public static class EditorUtility
    {
        public static string OpenFilePanel(string title, string directory, string extension) => throw new NotSupportedException();
    }

    public static class EditorPrefs
    {
        public static string GetString(string key, string defaultValue) => Environment.GetEnvironmentVariable("TENET");
        public static void SetString(string key, string value) => throw new NotSupportedException();
    }

    public static class FileUtil
    {
        public static string GetPhysicalPath(string path) => path;
        public static string GetLogicalPath(string path) => path;
    }
}

namespace UnityEditor.AssetImporters
{
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string ext) { }
    }

    public abstract class ScriptedImporter
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public sealed class AssetImportContext
    {
        public string assetPath { get; internal set; }
        public UnityEngine.Object mainObject { get; private set; }

        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) => obj.name = identifier;
        public void SetMainObject(UnityEngine.Object obj) => mainObject = obj;
        public void DependsOnSourceAsset(string path) => Tell("dependency", path);
        public void LogImportError(string msg, UnityEngine.Object obj = null) => Tell("error", msg);
        public void LogImportWarning(string msg, UnityEngine.Object obj = null) => Tell("warning", msg);

        internal static void Tell(string kind, string text) => Console.Write($"{kind}\0{text}\0");
    }
}
