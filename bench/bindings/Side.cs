// The C# side; see src/side.rs.

using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Enfilade;

const int Filling = 600;

static float[] Floats(string path) => MemoryMarshal.Cast<byte, float>(File.ReadAllBytes(path)).ToArray();

using var scene = Scene.Load("scene.toml");
using var world = scene.MakeWorld();
var (bodies, capacity) = (world.Bodies().ToArray(), (int)world.Settings().Capacity);
var (places, launches, numbers) = (Floats("places.f32"), Floats("launches.f32"), 2 * bodies.Length);
var shots = Enumerable.Range(0, launches.Length / 5).Select(i => launches.AsSpan(5 * i, 5).ToArray())
    .Select(it => new Shot { Projectile = "bullet", Position = new(it[0], it[1]), Velocity = new(it[2], it[3]), TurnRate = it[4], Owner = bodies[0] })
    .ToArray();
var (frame, next, hits, drawn) = (0, 0, 0L, 0L);

void Frame()
{
    frame++;
    var wanted = Math.Clamp(capacity * Math.Min(frame, Filling) / Filling - (int)world.ProjectileCount(), 0, shots.Length);
    if (next + wanted > shots.Length) next = 0;
    world.LaunchBatch(shots.AsSpan(next, wanted));
    next += wanted;
    world.MoveBodies(bodies, places.AsSpan(frame * numbers % places.Length, numbers));
    world.Step();
    foreach (ref readonly var it in world.Events())
    {
        if (it.Kind == EventKind.Hit) hits += it.Serial;
    }
    drawn += world.Draw().Count;
}

while (Console.ReadLine() is string line)
{
    var frames = int.Parse(line, CultureInfo.InvariantCulture);
    for (var done = 0; done < frames; done++) Frame();
    Console.WriteLine(frames == 0 ? $"{world.Checksum():x16} {hits} {drawn}" : "");
}
