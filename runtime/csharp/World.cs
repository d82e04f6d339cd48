#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Tenet
{
    /// <summary>
    /// All the state of one running program. <c>tenet bindings</c> derives a class from this for each program.
    /// </summary>
    /// <remarks>
    /// One thread at a time may use a world. References and spans into it are good only until it is disposed. They
    /// do not keep it alive, and a world that nothing else refers to is freed by the garbage collector.
    /// </remarks>
    public abstract unsafe class World : IDisposable
    {
        private readonly NativeWorld world;
        private readonly Dictionary<string, Symbol> symbols = new Dictionary<string, Symbol>();
        private readonly Dictionary<uint, string> texts = new Dictionary<uint, string>();
        private byte[] lineBuffer = new byte[256];

        /// <summary>For generated code.</summary>
        protected World(WorldBinder binder) => world = binder.World;

        /// <summary>Whether <see cref="Dispose"/> has been called. Every other member then throws.</summary>
        public bool IsDisposed => world.IsDisposed;

        /// <summary>The sum of all updates so far, in seconds.</summary>
        public double Now => world.Checked(Native.tn_now(world.Pointer));

        /// <summary>The living entities, for editors.</summary>
        public IEnumerable<Entity> Entities
        {
            get
            {
                for (Entity entity = After(Entity.None); !entity.IsNone; entity = After(entity)) yield return entity;
            }
        }

        /// <summary>The program's languages, the source's first.</summary>
        public IReadOnlyList<string> Languages
        {
            get
            {
                var names = new string[Native.tn_language_count(world.Pointer)];
                for (int i = 0; i < names.Length; i++) names[i] = Native.Decode(Native.tn_language_name(world.Pointer, i));
                return world.Checked(names);
            }
        }

        /// <summary>
        /// Runs the <c>shutdown</c> blocks and frees the world. Under a callback or a query, that waits until it ends.
        /// </summary>
        public void Dispose() => world.Dispose();

        /// <summary>
        /// Runs the <c>init</c> blocks once, or what follows a load. The next update does so otherwise.
        /// </summary>
        public void Init() => world.Check(Native.tn_init(world.Pointer));

        /// <summary>Advances time, and runs one update.</summary>
        public void Update(double seconds) => world.Check(Native.tn_update(world.Pointer, seconds));

        /// <summary>Restarts every random stream, as if the world had been made with this seed.</summary>
        public void Reseed(ulong seed) => world.Check(Native.tn_seed(world.Pointer, seed));

        /// <summary>Makes an entity with no components.</summary>
        public Entity Spawn() => new Entity(world.Checked(Native.tn_spawn(world.Pointer)));

        /// <summary>Makes an entity from the prefab of this name, as a level file would.</summary>
        public Entity Spawn(string prefab) =>
            new Entity(world.Checked(Native.tn_spawn_named(world.Pointer, Native.Encode(prefab))));

        /// <summary>Ends an entity. Gives false if it was not alive.</summary>
        public bool Destroy(Entity entity) => world.Done(Native.tn_destroy(world.Pointer, entity.Id));

        /// <summary>Whether the entity has been spawned and not destroyed.</summary>
        public bool IsAlive(Entity entity) => world.Checked(Native.tn_alive(world.Pointer, entity.Id)) != 0;

        /// <summary>Gives all that decides the world's future.</summary>
        public byte[] Save()
        {
            IntPtr pointer = world.Pointer;
            Native.Buffer saved = default;
            int status = Native.tn_save(pointer, &saved);
            byte[] bytes;
            try
            {
                bytes = new ReadOnlySpan<byte>(saved.Data, checked((int)saved.Size.ToUInt64())).ToArray();
            }
            finally
            {
                Native.tn_buffer_free(pointer, &saved);
            }
            world.Check(status);
            return bytes;
        }

        /// <summary>
        /// Replaces the world's state with a save. Listeners, externs and symbols stay. After an error nothing has
        /// changed.
        /// </summary>
        public void Load(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = &Native.Start(save))
                world.Check(Native.tn_load(world.Pointer, bytes, (UIntPtr)save.Length));
        }

        /// <summary>
        /// Runs this pack from now on, and keeps the state. One that changes what the bindings use is refused.
        /// </summary>
        public void Reload(ReadOnlySpan<byte> pack)
        {
            // The bindings fit the world's first program, and the runtime refuses a pack that does not keep all of that.
            fixed (byte* bytes = &Native.Start(pack))
                world.Check(Native.tn_reload(world.Pointer, bytes, (UIntPtr)pack.Length));
        }

        /// <summary>
        /// The symbol of a text. It lasts as long as the world, and only the first call for a text allocates.
        /// </summary>
        public Symbol Intern(string text)
        {
            IntPtr pointer = world.Pointer;
            if (text == null) throw new ArgumentNullException(nameof(text));
            if (!symbols.TryGetValue(text, out Symbol symbol))
                symbols[text] = symbol = new Symbol(world.Checked(Native.tn_intern(pointer, Native.Encode(text))));
            return symbol;
        }

        /// <summary>The text of a symbol. Only the first call for a symbol allocates.</summary>
        public string Text(Symbol symbol)
        {
            IntPtr pointer = world.Pointer;
            if (texts.TryGetValue(symbol.Id, out string? text)) return text;
            text = world.Checked(Native.Decode(Native.tn_text(pointer, symbol.Id)));
            if (text.Length > 0) texts[symbol.Id] = text;
            return text;
        }

        /// <summary>The text of a line, in the chosen language.</summary>
        public string Text(in Line line) => Encoding.UTF8.GetString(Utf8Of(line));

        /// <summary>
        /// Writes a line's text without allocating. Gives false, and writes nothing, if it does not fit.
        /// </summary>
        public bool TryWriteText(in Line line, Span<char> destination, out int written)
        {
            ReadOnlySpan<byte> text = Utf8Of(line);
            bool fits = text.IsEmpty || Encoding.UTF8.GetCharCount(text) <= destination.Length;
            written = fits && !text.IsEmpty ? Encoding.UTF8.GetChars(text, destination) : 0;
            return fits;
        }

        /// <summary>As the other overload, in UTF-8.</summary>
        public bool TryWriteText(in Line line, Span<byte> destination, out int written)
        {
            ReadOnlySpan<byte> text = Utf8Of(line);
            bool fits = text.TryCopyTo(destination);
            written = fits ? text.Length : 0;
            return fits;
        }

        /// <summary>Makes the line that has this id and no placeholders, as a level file would.</summary>
        public Line LineNamed(string id)
        {
            Line line;
            world.Check(Native.tn_line_named(world.Pointer, Native.Encode(id), &line));
            return line;
        }

        /// <summary>Chooses the language of lines, such as "pt-BR". It outlasts a load or a reload.</summary>
        public void SetLanguage(string language) =>
            world.Check(Native.tn_language(world.Pointer, Native.Encode(language)));

        private Entity After(Entity entity) =>
            new Entity(world.Checked(Native.tn_next_entity(world.Pointer, entity.Id)));

        private ReadOnlySpan<byte> Utf8Of(Line line)
        {
            while (true)
            {
                int length;
                fixed (byte* text = lineBuffer)
                    length = world.Check(Native.tn_line_text(world.Pointer, &line, text, (UIntPtr)lineBuffer.Length));
                if (length < lineBuffer.Length) return lineBuffer.AsSpan(0, length);
                lineBuffer = new byte[2 * length];
            }
        }
    }
}
