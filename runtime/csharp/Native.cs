#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Tenet
{
    /// <summary>
    /// The functions and structs of tenet.h and named.h. A C bool is a byte here, so nothing is marshalled.
    /// </summary>
    internal static unsafe class Native
    {
        /// <summary>The TN_VERSION that these declarations are of.</summary>
        public const int Version = 200;

#if TENET_STATIC || ((UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR)
        private const string Library = "__Internal";
#else
        private const string Library = "tenet_shared";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        public enum Category { Ruleset, Event, Function, Extern, Prefab, Query, System, TimedField, Relation }

        public enum Kind
        {
            Bool, I8, I16, I32, I64, U8, U16, U32, U64, F32, F64, String, Entity, Pointer, Enum, Record, Array, Line, List
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Config
        {
            public ulong Seed;
            public IntPtr User, Allocate, Print, Error;
            public ulong StepLimit;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Buffer
        {
            public byte* Data;
            public UIntPtr Size, Capacity;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Member
        {
            public IntPtr Name, Was;
            public Type* Type;
            public int Offset;
            public byte IsTimed, IsTransient;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Type
        {
            public Kind Kind;
            public IntPtr Name, Was;
            public int Size, Count;
            public Member* Members;
            public Type* Element;
            public int Number, OverAlignment;
            public Type* Index;
            public byte IsChoice;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Declaration
        {
            public Category Category;
            public IntPtr Name;
            public Type* Data;
            public void* Defaults;
            public Type* Result;
            public int* Columns;
            public int ColumnCount;
        }

        /// <summary>The start of a tn_batch, with room for the runtime's own state after it.</summary>
        [StructLayout(LayoutKind.Sequential, Size = 256)]
        public struct Batch
        {
            public int Count;
            public Entity* Entities;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Verdict
        {
            public int Rule;
            public Outcome Outcome;
            public int Rank, Score, Priority, Failures;
            public Entity Holder;
            public IntPtr Name, Where, Criterion, Facts;
            public Entity Chosen;
            public float Utility;
            public ulong LatestRun;
            public IntPtr LostOn;
            public byte FailsOnOption;
        }

        public static string Decode(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        public static byte[] Encode(string text)
        {
            if (text == null) throw new ArgumentNullException(nameof(text));
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("Tenet's strings cannot hold a NUL.", nameof(text));
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        /// <summary>For <c>fixed</c>. Debian's Mono lacks the method that C# calls to pin a read-only span itself.</summary>
        public static ref T Start<T>(ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_version();

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern IntPtr tn_world_open(byte* pack, UIntPtr size, Config* config);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_world_free(IntPtr world);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_init(IntPtr world);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_update(IntPtr world, double seconds);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern double tn_now(IntPtr world);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_seed(IntPtr world, ulong seed);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern IntPtr tn_error_message(IntPtr world);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern ulong tn_spawn(IntPtr world);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern ulong tn_spawn_named(IntPtr world, byte[] prefab);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_destroy(IntPtr world, ulong entity);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern byte tn_alive(IntPtr world, ulong entity);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern ulong tn_next_entity(IntPtr world, ulong previous);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_save(IntPtr world, Buffer* saved);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern void tn_buffer_free(IntPtr world, Buffer* saved);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_load(IntPtr world, byte* data, UIntPtr size);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_reload(IntPtr world, byte* pack, UIntPtr size);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern Type* tn_component_type(IntPtr world, int component);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_component_named(IntPtr world, byte[] name);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern byte tn_component_has(IntPtr world, ulong entity, int component);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern void* tn_component_get(IntPtr world, ulong entity, int component);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_component_set(IntPtr world, ulong entity, int component, void* value);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_component_changed(IntPtr world, ulong entity, int component);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_component_remove(IntPtr world, ulong entity, int component);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern Type* tn_singleton_type(IntPtr world, int singleton);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_singleton_named(IntPtr world, byte[] name);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern void* tn_singleton_get(IntPtr world, int singleton);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern uint tn_intern(IntPtr world, byte[] text);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern IntPtr tn_text(IntPtr world, uint number);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_language(IntPtr world, byte[] language);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_language_count(IntPtr world);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern IntPtr tn_language_name(IntPtr world, int language);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_line_text(IntPtr world, Line* line, byte* text, UIntPtr size);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_line_named(IntPtr world, byte[] id, Line* line);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern uint tn_lookup(IntPtr world, Category category, byte[] name);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern Declaration* tn_describe(IntPtr world, uint handle);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_ruleset_match(IntPtr world, uint ruleset, void* query, void* result);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_ruleset_winners(
            IntPtr world, uint ruleset, void* query, Candidate* best, int capacity);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_ruleset_explain(
            IntPtr world, uint ruleset, void* query, IntPtr onRule, IntPtr user);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_ruleset_enable(IntPtr world, uint ruleset, int rule, byte on);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_ruleset_reset(IntPtr world, uint ruleset);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_ruleset_match_best(
            IntPtr world, uint ruleset, void* queries, int count, int* which, void* result);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_ruleset_top(IntPtr world, uint ruleset, void* query, Choice* offers, int capacity);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_ruleset_run(IntPtr world, uint ruleset, void* query, Choice* choice, void* result);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_ruleset_rule_count(IntPtr world, uint ruleset);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_ruleset_times(IntPtr world, uint ruleset, int rule);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern byte tn_ruleset_is_enabled(IntPtr world, uint ruleset, int rule);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern IntPtr tn_rule_name(IntPtr world, uint ruleset, int rule);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_event_send(IntPtr world, uint handle, ulong target, void* data);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_event_post(IntPtr world, uint handle, ulong target, void* data);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_event_post_after(
            IntPtr world, uint handle, ulong target, void* data, double seconds);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_event_unpost(IntPtr world, uint handle, ulong target);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_event_listen(IntPtr world, uint handle, int priority, IntPtr listener, IntPtr user);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_event_unlisten(IntPtr world, uint handle, IntPtr listener, IntPtr user);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_function_call(IntPtr world, uint function, void* data, void* result);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_extern_bind(IntPtr world, uint handle, IntPtr function, IntPtr user);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_prefab_spawn(IntPtr world, uint prefab, int count, Entity* spawned);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_system_switch(IntPtr world, uint system, byte on);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_timed_set(IntPtr world, uint field, ulong entity, void* value, double seconds);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern double tn_timed_remaining(IntPtr world, uint field, ulong entity);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_relation_set(IntPtr world, uint relation, ulong source, ulong target, void* data);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_relation_remove(IntPtr world, uint relation, ulong source, ulong target);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern byte tn_relation_has(IntPtr world, uint relation, ulong source, ulong target);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern void* tn_relation_get(IntPtr world, uint relation, ulong source, ulong target);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_relation_targets(
            IntPtr world, uint relation, ulong source, Entity* targets, int capacity);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_relation_sources(
            IntPtr world, uint relation, ulong target, Entity* sources, int capacity);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_relation_set_for(
            IntPtr world, uint relation, int member, ulong source, ulong target, void* value, double seconds);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern double tn_relation_remaining(
            IntPtr world, uint relation, int member, ulong source, ulong target);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern Batch tn_query_begin(IntPtr world, uint query);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern byte tn_query_next(Batch* batch);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern void* tn_query_column(Batch* batch, int column);

        [DllImport(Library, CallingConvention = C, ExactSpelling = true)]
        public static extern int tn_query_end(Batch* batch);
    }
}
