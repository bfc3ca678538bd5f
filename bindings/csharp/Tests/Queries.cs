namespace Enfilade.Tests
{
    // Queries, step counters and the names of tags.
    internal static class Queries
    {
        public static void Run()
        {
            using var scene = Scene.Load("queries.toml");
            using var world = scene.MakeWorld();
            Filters(scene, world);
            Shapes(scene, world);
            Counters(world);
            Names(scene, world);
        }

        private static void Filters(Scene scene, World world)
        {
            Target Found(Filter filter) => world.RaycastFiltered(new Vec3(0, 0), new Vec3(12, 0), filter).Target;
            var player = scene.Body("player");
            var enemy = scene.Body("enemy");
            Check.That(Found(new Filter { Owner = player }).Body == enemy);
            Check.That(Found(new Filter { Team = "blue" }).Body == enemy);
            Check.That(Found(new Filter { Owner = player, SelfHits = true }).Body == player);
            Check.That(Found(new Filter { Owner = player, FriendlyFire = true }).Body == scene.Body("friend"));
            Check.That(Found(new Filter { Owner = player, Sensors = true }).Body == scene.Body("sensor"));
            Check.That(Found(new Filter { Owner = player, Ignore = enemy }).Kind == TargetKind.Wall);
            Check.That(Found(new Filter { Mask = 0 }).Kind == TargetKind.None);
        }

        private static void Shapes(Scene scene, World world)
        {
            var player = scene.Body("player");
            var hit = world.ShapeCast(new Area { Shape = Shape.Ball(1) }, new Vec3(9, 0), new Filter { Owner = player });
            Check.That(hit.Fraction == 0.5f && hit.Contact.Target.Body == scene.Body("enemy") && hit.Contact.Position.X == 5.5f);

            var bodies = world.BodiesInArea(new Area { Shape = Shape.Ball(4) });
            Check.That(bodies.Length == 2 && bodies[0] == player && bodies[1] == scene.Body("friend"));
        }

        private static void Counters(World world)
        {
            world.Launch(new Shot { Projectile = "slug", Position = new Vec3(5, 0), Velocity = new Vec3(60, 0) });
            world.Launch(new Shot { Projectile = "slug", Position = new Vec3(5, 50), Velocity = new Vec3(60, 0) });
            world.Step();
            Check.That(world.Counters() is { Rows: 2, Sweeps: 1, Hits: 1, ScriptSteps: 0 });
        }

        private static void Names(Scene scene, World world)
        {
            Check.That(world.Body(scene.Body("enemy")).Team.ToString() == "red");
            Check.That(((Tag)"弾").ToString() == "弾" && default(Tag).ToString() == "");
            Check.That(((Tag)new Tag(255).ToString()).Bits == 255);
            Check.That(new BodyHandle(2UL << 32 | 7).ToString() == "7v2" && default(BodyHandle).ToString() == "none");
            var unknown = Check.Throws<EnfiladeException>(() => world.Launch(new Shot { Projectile = "slgu" }));
            Check.That(unknown.Message.Contains("`slgu`; did you mean `slug`"));
        }
    }
}
