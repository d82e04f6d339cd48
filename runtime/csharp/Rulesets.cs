#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Tenet
{
    /// <summary>
    /// A ruleset's rules. Ids count from 1, and a reload keeps them. Another build may number them otherwise.
    /// </summary>
    public abstract class Ruleset
    {
        private protected readonly NativeWorld world;
        private protected readonly uint handle;

        private protected Ruleset(NativeWorld world, uint handle, string name) =>
            (this.world, this.handle, Name) = (world, handle, name);

        /// <summary>Its name in the program.</summary>
        public string Name { get; }

        /// <summary>The greatest id. After a reload, some below it may be of rules that are gone.</summary>
        public int RuleCount => world.Check(Native.tn_ruleset_rule_count(world.Pointer, handle));

        /// <summary>A rule's name. It is "" for what is no rule, and where names are stripped.</summary>
        public string RuleName(int rule) =>
            world.Checked(Native.Decode(Native.tn_rule_name(world.Pointer, handle, rule)));

        /// <summary>
        /// The id of the rule that has this name. Throws if there is none. It searches, so keep the result.
        /// </summary>
        public int RuleNamed(string name)
        {
            for (int rule = RuleCount; rule > 0 && name != ""; rule--)
                if (RuleName(rule) == name) return rule;
            throw new TenetException(ErrorCode.BadArgument, $"`{Name}` has no rule `{name}`");
        }

        /// <summary>How often a rule has run.</summary>
        public int Times(int rule) => world.Check(Native.tn_ruleset_times(world.Pointer, handle, rule));

        /// <summary>Whether a rule is switched on.</summary>
        public bool IsEnabled(int rule) =>
            world.Checked(Native.tn_ruleset_is_enabled(world.Pointer, handle, rule)) != 0;

        /// <summary>Switches a rule.</summary>
        public void SetEnabled(int rule, bool on) =>
            world.Check(Native.tn_ruleset_enable(world.Pointer, handle, rule, Native.Flag(on)));

        /// <summary>Re-arms <c>once</c>, <c>cooldown</c> and the ruleset's <c>pick</c>s.</summary>
        public void Reset() => world.Check(Native.tn_ruleset_reset(world.Pointer, handle));
    }

    /// <summary>A ruleset, as far as its result is not wanted.</summary>
    public unsafe class Ruleset<TQuery> : Ruleset where TQuery : unmanaged
    {
        private readonly Shape queryShape;
        private readonly Shape? resultShape;
        private readonly bool isOverAligned;

        // A query whose defaults are not all zero has one more byte than C reads, which only NewQuery sets. Otherwise 0.
        private readonly int markOffset;

        internal Ruleset(NativeWorld world, uint handle, Shape query, Shape? result, string name) : base(world, handle, name)
        {
            queryShape = query;
            resultShape = result;
            isOverAligned = query.Alignment > Aligned.Natural || result?.Alignment > Aligned.Natural;
            markOffset = sizeof(TQuery) > query.Size ? query.Size : 0;
        }

        /// <summary>A query that has the defaults of the program that the world now runs.</summary>
        public TQuery NewQuery()
        {
            TQuery query = default;
            void* defaults = Native.tn_describe(world.Pointer, handle)->Defaults;
            if (defaults != null) Buffer.MemoryCopy(defaults, &query, sizeof(TQuery), queryShape.Size);
            if (markOffset != 0) ((byte*)&query)[markOffset] = 1;
            world.Check(0);
            return query;
        }

        /// <summary>Runs one winner and gives its id, or 0 if no rule matches.</summary>
        public int Match(in TQuery query) => MatchInto(query, null);

        /// <summary>
        /// Ranks the candidates of several queries together, and runs one. <paramref name="which"/> gets its query, or
        /// -1.
        /// </summary>
        public int MatchBest(ReadOnlySpan<TQuery> queries, out int which) => MatchBestInto(queries, out which, null);

        /// <summary>
        /// Runs a rule that <see cref="Top"/> offered and gives its id, or 0 if it is no candidate for this query.
        /// </summary>
        public int Run(in TQuery query, in Choice choice) => RunInto(query, choice, null);

        /// <summary>
        /// Stores as many winners as fit, in source order, and gives how many there are. It changes nothing.
        /// </summary>
        public int Winners(in TQuery query, Span<Candidate> winners)
        {
            fixed (TQuery* data = &query)
            fixed (Candidate* best = winners)
            {
                using Aligned facts = Prepare(data);
                return world.Check(
                    Native.tn_ruleset_winners(world.Pointer, handle, facts.Pointer, best, winners.Length));
            }
        }

        /// <summary>Stores the best candidates, best first, and gives how many it stored. It runs none.</summary>
        public int Top(in TQuery query, Span<Choice> offers)
        {
            fixed (TQuery* data = &query)
            fixed (Choice* best = offers)
            {
                using Aligned facts = Prepare(data);
                return world.Check(Native.tn_ruleset_top(world.Pointer, handle, facts.Pointer, best, offers.Length));
            }
        }

        /// <summary>
        /// Each rule's rank, or why it lost. A compiled module needs <c>--explain</c>, and a pack its names.
        /// </summary>
        public IReadOnlyList<Verdict> Explain(in TQuery query)
        {
            fixed (TQuery* data = &query)
            {
                using Aligned facts = Prepare(data);
                IntPtr pointer = world.Pointer;
                var collector = new Collector(world);
                int status = Native.tn_ruleset_explain(pointer, handle, facts.Pointer, Trampolines.Rule, collector.User);
                collector.Remove();
                world.Check(status);
                return collector.Verdicts;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private protected int MatchInto(in TQuery query, void* result)
        {
            fixed (TQuery* data = &query)
            {
                bool isResultInQuery = (ulong)((byte*)result - (byte*)data) < (ulong)sizeof(TQuery);
                if (isOverAligned || isResultInQuery || !HasDefaults(data)) return MatchWithCare(data, result);
                return world.Check(Native.tn_ruleset_match(world.Pointer, handle, data, result));
            }
        }

        private protected int MatchBestInto(ReadOnlySpan<TQuery> queries, out int which, void* result)
        {
            int size = queryShape.Size, place = -1, rule;
            fixed (TQuery* data = &Native.Start(queries))
            {
                // C takes them side by side, without their marks.
                bool needsCopy = isOverAligned || markOffset != 0;
                using Aligned copy = needsCopy ? new Aligned(checked(size * queries.Length), queryShape.Alignment) : default;
                for (int i = 0; needsCopy && i < queries.Length; i++)
                {
                    RequireDefaults(data + i);
                    Buffer.MemoryCopy(data + i, (byte*)copy.Pointer + i * size, size, size);
                }
                using var answer = new Aligned(result, resultShape, isWritten: true);
                rule = Native.tn_ruleset_match_best(
                    world.Pointer, handle, needsCopy ? copy.Pointer : data, queries.Length, &place, answer.Pointer);
            }
            which = place;
            return world.Check(rule);
        }

        private protected int RunInto(in TQuery query, Choice choice, void* result)
        {
            fixed (TQuery* data = &query)
            {
                using Aligned facts = Prepare(data);
                using var answer = new Aligned(result, resultShape, isWritten: true);
                return world.Check(
                    Native.tn_ruleset_run(world.Pointer, handle, facts.Pointer, &choice, answer.Pointer));
            }
        }

        private int MatchWithCare(TQuery* query, void* result)
        {
            TQuery copy = *query;
            using Aligned facts = Prepare(&copy);
            using var answer = new Aligned(result, resultShape, isWritten: true);
            return world.Check(Native.tn_ruleset_match(world.Pointer, handle, facts.Pointer, answer.Pointer));
        }

        private bool HasDefaults(TQuery* query) => markOffset == 0 || ((byte*)query)[markOffset] != 0;

        private void RequireDefaults(TQuery* query)
        {
            _ = world.Pointer; // a disposed world is the first thing to report
            if (!HasDefaults(query))
                throw new ArgumentException(
                    $"`{Name}` has defaults that `new` leaves out; start from NewQuery()", nameof(query));
        }

        private Aligned Prepare(TQuery* query)
        {
            RequireDefaults(query);
            return new Aligned(query, queryShape);
        }

        private sealed class Collector : Callback
        {
            public readonly List<Verdict> Verdicts = new List<Verdict>();

            public Collector(NativeWorld world) : base(world) { }

            public override bool Invoke(Entity target, void* data, void* result)
            {
                Verdicts.Add(new Verdict(*(Native.Verdict*)data));
                return false;
            }
        }
    }

    /// <summary>A ruleset that has a result. Where no rule runs, use none of the result.</summary>
    public sealed unsafe class Ruleset<TQuery, TResult> : Ruleset<TQuery>
        where TQuery : unmanaged where TResult : unmanaged
    {
        internal Ruleset(NativeWorld world, uint handle, Shape query, Shape result, string name)
            : base(world, handle, query, result, name) { }

        /// <summary>Runs one winner, if there is one.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool TryMatch(in TQuery query, out TResult result) => Match(query, out result) != 0;

        /// <summary>Runs one winner and gives its id, or 0 if no rule matches.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int Match(in TQuery query, out TResult result)
        {
            // In place, since Mono is slow to clear and copy a struct.
            fixed (TResult* answer = &result)
            {
                int rule = MatchInto(query, answer);
                if (rule == 0) result = default;
                return rule;
            }
        }

        /// <summary>
        /// Ranks the candidates of several queries together, and runs one. <paramref name="which"/> gets its query, or
        /// -1.
        /// </summary>
        public int MatchBest(ReadOnlySpan<TQuery> queries, out int which, out TResult result)
        {
            TResult answer = default;
            int rule = MatchBestInto(queries, out which, &answer);
            result = answer;
            return rule;
        }

        /// <summary>Runs a rule that was offered and gives its id, or 0 if it is no candidate for this query.</summary>
        public int Run(in TQuery query, in Choice choice, out TResult result)
        {
            TResult answer = default;
            int rule = RunInto(query, choice, &answer);
            result = answer;
            return rule;
        }
    }
}
