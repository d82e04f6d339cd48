// `Race QUERIES ROUNDS CALLS` prints, for each round, the nanoseconds of a match from C# and from C, in one world.
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Tenet;

namespace Talker
{
    public sealed partial class TalkerWorld
    {
        internal static IntPtr Pointer;

        // As Create, but it keeps the world's address for the C side.
        internal static TalkerWorld CreateForBoth() => new TalkerWorld(
            WorldBinder.FromModule(tn_version(), tn_version, config => Pointer = tn_module_world_new(config), null));
    }

    internal static unsafe class Race
    {
        private const int WarmUpRounds = 10;

        [DllImport("talker")]
        private static extern double race_clock();

        [DllImport("talker")]
        private static extern void race_set_fact(IntPtr world, TalkerQuery* query, string key, string text);

        [DllImport("talker")]
        private static extern long race_in_c(IntPtr world, TalkerQuery* queries, IntPtr stride, int[] order, int calls);

        private static TalkerQuery Parse(TalkerWorld world, string line)
        {
            TalkerQuery query = world.Talker.NewQuery();
            query.Speaker = world.Spawn();
            world.Memory.SetDefault(query.Speaker);
            foreach (string[] fact in line.Split(' ', StringSplitOptions.RemoveEmptyEntries).Select(word => word.Split('=', 2)))
                race_set_fact(TalkerWorld.Pointer, &query, fact[0], fact[1]);
            return query;
        }

        private static long InCSharp(TalkerWorld world, TalkerQuery[] queries, int[] order)
        {
            long sum = 0;
            foreach (int place in order) sum += world.Talker.Match(queries[place], out Response _);
            return sum;
        }

        private static long InC(TalkerQuery[] queries, int[] order)
        {
            fixed (TalkerQuery* first = queries)
                return race_in_c(TalkerWorld.Pointer, first, (IntPtr)sizeof(TalkerQuery), order, order.Length);
        }

        private static void Main(string[] arguments)
        {
            using TalkerWorld world = TalkerWorld.CreateForBoth();
            TalkerQuery[] queries = File.ReadLines(arguments[0]).Select(line => Parse(world, line)).ToArray();
            int rounds = int.Parse(arguments[1]), calls = int.Parse(arguments[2]);
            var random = new Random(1);
            byte[] start = world.Save();
            for (int round = -WarmUpRounds; round < rounds; round++)
            {
                int[] order = Enumerable.Range(0, calls).Select(_ => random.Next(queries.Length)).ToArray();
                var sums = new long[2];
                for (int turn = 0; turn < 2; turn++)
                {
                    int side = (turn + round) & 1;
                    world.Load(start);
                    double before = race_clock();
                    sums[side] = side == 0 ? InCSharp(world, queries, order) : InC(queries, order);
                    double time = (race_clock() - before) / calls;
                    if (round >= 0) Console.WriteLine(FormattableString.Invariant($"{(side == 0 ? "C#" : "C")} {time}"));
                }
                if (sums[0] != sums[1] || sums[0] <= 0) throw new Exception($"the winners sum to {sums[0]} and {sums[1]}");
            }
        }
    }
}
