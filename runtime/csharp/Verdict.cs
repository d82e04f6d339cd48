#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Tenet
{
    /// <summary>What became of a rule, in an explanation.</summary>
    public enum Outcome
    {
        /// <summary>It is among the winners.</summary>
        Wins,
        /// <summary>The facts do not decide it. Only <c>tenet explain</c> gives this.</summary>
        Undecided,
        /// <summary>It is a candidate, but another is better.</summary>
        Outranked,
        /// <summary>Its criteria hold, but it is switched off.</summary>
        Disabled,
        /// <summary>Its criteria hold, but its <c>once</c> is used.</summary>
        Spent,
        /// <summary>Its criteria hold, but its <c>cooldown</c> has not ended.</summary>
        Cooling,
        /// <summary>No entity holds it, or its <c>per</c> entity is not alive.</summary>
        Unheld,
        /// <summary>A criterion or an option fails.</summary>
        Fails,
    }

    /// <summary>One rule's part in the explanation of a query. A rule on entities has one for each holder.</summary>
    public sealed class Verdict
    {
        private readonly Native.Verdict numbers;

        internal Verdict(in Native.Verdict verdict)
        {
            numbers = verdict;
            Name = Native.Decode(verdict.Name);
            Where = Native.Decode(verdict.Where);
            Criterion = Marshal.PtrToStringUTF8(verdict.Criterion);
            Facts = Marshal.PtrToStringUTF8(verdict.Facts);
            LostOn = Marshal.PtrToStringUTF8(verdict.LostOn);
        }

        /// <summary>The rule's id.</summary>
        public int Rule => numbers.Rule;

        /// <summary>The rule's name.</summary>
        public string Name { get; }

        /// <summary>The rule's file and line.</summary>
        public string Where { get; }

        /// <summary>What became of it.</summary>
        public Outcome Outcome => numbers.Outcome;

        /// <summary>
        /// 1 for the winners, 2 for the best that they beat, and so on; 0 for a rule that is no candidate.
        /// </summary>
        public int Rank => numbers.Rank;

        /// <summary>The score of the criteria that hold.</summary>
        public int Score => numbers.Score;

        /// <summary>The rule's <c>priority</c>.</summary>
        public int Priority => numbers.Priority;

        /// <summary>The rule's <c>utility</c>.</summary>
        public float Utility => numbers.Utility;

        /// <summary>How many of its <c>when</c> criteria fail.</summary>
        public int Failures => numbers.Failures;

        /// <summary>The entity that the rule lives on, or none.</summary>
        public Entity Holder => numbers.Holder;

        /// <summary>The entity from <c>any</c>, or none.</summary>
        public Entity Chosen => numbers.Chosen;

        /// <summary>More for a rule that ran later; 0 for one that never has.</summary>
        public ulong LatestRun => numbers.LatestRun;

        /// <summary>The first criterion that fails, as it is written.</summary>
        public string? Criterion { get; }

        /// <summary>What that criterion looks at, such as "near = 0".</summary>
        public string? Facts { get; }

        /// <summary>For a rule that is outranked, the key that decided, such as "priority".</summary>
        public string? LostOn { get; }

        /// <summary>Its criteria hold, and <see cref="Criterion"/> says what is wrong with its options.</summary>
        public bool FailsOnOption => numbers.FailsOnOption != 0;

        /// <inheritdoc/>
        public override string ToString() =>
            Criterion == null ? $"{Name}: {Outcome}" : $"{Name}: {Outcome} ({Criterion})";
    }
}
