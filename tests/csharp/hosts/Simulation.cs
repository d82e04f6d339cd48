// The script of tests/portability/harbour.c. It prints its hash from a pack, compiled, and reloaded part-way.
#nullable enable
using System;
using System.Text;
using Harbour;
using Tenet;

internal sealed class Simulation
{
    private const int Frames = 1500;

    private ulong hash = 0xCBF29CE484222325;
    private int lines;

    public static void Run()
    {
        byte[] pack = Host.Pack("harbour");
        new Simulation().Play(options => HarbourWorld.Open(pack, options), pack, Frames);
        new Simulation().Play(HarbourWorld.Create, pack, Frames);
        new Simulation().Play(HarbourWorld.Create, pack, 700);
    }

    private void Add(ulong value)
    {
        for (int shift = 0; shift < 64; shift += 8) hash = (hash ^ (value >> shift & 0xFF)) * 0x100000001B3;
    }

    private void AddNumbers(params long[] values)
    {
        foreach (long value in values) Add((ulong)value);
    }

    private void AddReals(params double[] values)
    {
        foreach (double value in values) AddNumbers(BitConverter.DoubleToInt64Bits(value));
    }

    private void AddText(string text)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(text);
        AddNumbers(bytes.Length);
        foreach (byte each in bytes) AddNumbers(each);
    }

    private void Print(string line)
    {
        AddText(line);
        lines++;
    }

    // Debian's Mono cannot index a read-only span from code that was built for .NET Standard.
    private void AddEntities(HarbourWorld world)
    {
        foreach (HullsBatch batch in world.Hulls)
            for (int i = 0; i < batch.Count; i++)
            {
                Hull hull = batch.Hull[i];
                Add(batch.Entities.ToArray()[i].Id);
                AddReals(hull.At.X, hull.At.Y, hull.Heading.X, hull.Heading.Y, hull.Draught);
                AddNumbers(hull.Planks, hull.Swamped ? 1 : 0);
                AddReals(world.HullSwamped.Remaining(batch.Entities.ToArray()[i]));
            }
        foreach (CargoesBatch batch in world.Cargoes)
            for (int i = 0; i < batch.Count; i++)
            {
                Add(batch.Entities.ToArray()[i].Id);
                AddNumbers(batch.Cargo[i].Crates, batch.Cargo[i].Worth);
                foreach (uint page in batch.Cargo[i].Ledger) AddNumbers(page);
            }
        foreach (RumoursBatch batch in world.Rumours)
            for (int i = 0; i < batch.Count; i++)
            {
                Add(batch.Entities.ToArray()[i].Id);
                AddText(world.Text(batch.Rumour[i].Text));
                AddNumbers((long)batch.Rumour[i].About);
            }
        foreach (BerthsBatch batch in world.Berths)
            foreach (Entity ship in batch.Entities.ToArray()) Add(ship.Id);
    }

    private void Hail(HarbourWorld world, Entity ship)
    {
        var query = new HailQuery { Ship = ship, Topic = Topic.Idle };
        Span<Candidate> winners = stackalloc Candidate[8];
        int count = Math.Min(world.Hail.Winners(query, winners), winners.Length);
        foreach (Candidate winner in winners.Slice(0, count))
        {
            AddNumbers(winner.Rule, winner.Score);
            Add(winner.Holder.Id);
        }
        AddNumbers(world.Hail.Match(query, out Symbol line));
        Print(world.Text(line));
    }

    private void AppraiseEdges(HarbourWorld world)
    {
        double[] wides = { 0, -0.0, 0.1, -2.5, 1e21, 9007199254740993.0, 1.7e308, 5e-324, -1e-7 };
        float[] narrows = { 0, 0.5f, -1.5f, 16777216.0f, 3.4e38f, 1e-45f };
        long[] wholes = { 0, -1, long.MinValue, long.MaxValue, 1234567890123456789 };
        for (int i = 0; i < wides.Length; i++)
            for (int j = 0; j < narrows.Length; j++)
                Add(world.Appraise(wides[i], narrows[j], wholes[(i + j) % wholes.Length]));
    }

    private void Play(Func<WorldOptions, HarbourWorld> make, byte[] pack, int reloadFrame)
    {
        HarbourWorld world = make(new WorldOptions { Seed = 0xFEDCBA9876543210, Print = Print });
        Entity visitor = Entity.None;
        for (int frame = 0; frame < Frames; frame++)
        {
            if (frame == reloadFrame) world.Reload(pack);
            if (frame % 200 == 0)
            {
                world.Destroy(visitor);
                visitor = world.Spawn("Barge");
            }
            if (frame % 45 == 0)
            {
                var squall = new Squall(4.75f);
                AddNumbers((long)world.Squall.Send(visitor, ref squall));
                AddReals(squall.Force);
            }
            if (frame % 10 == 0) Hail(world, visitor);
            world.Update(1.0 / (24 + frame % 37));
            AddEntities(world);
            AddReals(world.Now, world.Port.Tide, world.Port.Wind);
            Add(world.Port.Dues);
            AddNumbers(world.Port.Launched, world.Port.Sunk, world.Port.Alarm);
        }
        AppraiseEdges(world);

        Port port = world.Port;
        world.Dispose();
        Console.WriteLine($"{hash:x16}: {port.Launched} launched, {port.Sunk} sunk, {lines} lines");
    }
}
