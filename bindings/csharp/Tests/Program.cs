using System;
using System.Numerics;
using System.Text;

namespace Enfilade.Tests
{
    internal static class Program
    {
        private static void Main()
        {
            for (var dimensions = 2; dimensions <= 3; dimensions++)
            {
                using Tour tour = new Tour(dimensions), again = new Tour(dimensions);
                tour.Run();
                Check.MakesNoGarbage(again.Frame);
            }
            FailuresAreExceptions();
            StructsComeBackWhole();
            Queries.Run();
        }

        private static void FailuresAreExceptions()
        {
            var refusal = Check.Throws<EnfiladeException>(() => Arsenal.Parse("[projectile.a]\n'dámage' = 1"));
            Check.That(refusal.Status == Status.Load && refusal.Diagnostics.Count == 1);
            Check.That(refusal.Diagnostics[0] == ("<text>", 2, 1, "unknown key `dámage`; did you mean `damage`?"));
            Check.That(Check.Throws<EnfiladeException>(() => Arsenal.Parse("\0")).Status == Status.Invalid);
            Check.That(Check.Throws<EnfiladeException>(() => Arsenal.Parse(null)).Status == Status.Null);

            using var arsenal = Arsenal.Parse("");
            var world = new World(arsenal);
            Check.That(Check.Throws<EnfiladeException>(() => world.RemoveBody(default)).Status == Status.Stale);
            Check.That(Check.Throws<EnfiladeException>(() => world.Restore(null)).Status == Status.Null);
            Check.Throws<EnfiladeException>(() => world.Draw().InstancesOf<Matrix4x4>(default));
            world.Dispose();
            world.Dispose();
            Check.Throws<ObjectDisposedException>(world.Step);
        }

        private static void StructsComeBackWhole()
        {
            using var loader = new Loader();
            loader.AddFile("a.toml", Encoding.UTF8.GetBytes("projectile.a.look = { sprite = 'ö', size = [4, 2], colour = '#102030' }"));
            using var scene = loader.LoadScene("a.toml");
            scene.SetSettings(new Settings { Rank = 0, Field = new Field { Max = new Vec3(9, 9), Margin = 2 }, ReportExpiries = true });
            using var world = scene.MakeWorld();
            var settings = world.Settings();
            Check.That(settings.Rank.Value == 0 && settings.Field.Value?.Margin == 2 && settings.Bounds.Value == null);
            Check.That(settings.TickRate == 60 && settings.ReportExpiries && !settings.ReportLaunches);

            var shot = world.Launch(new Shot { Projectile = "a", Position = new Vec3(1, 2), Velocity = new Vec3(0, 5), User = ulong.MaxValue });
            Check.That(world.Projectile(shot) is { User: ulong.MaxValue, Speed: 5, AtRest: false } && world.HasProjectile(shot));
            var drawing = world.Draw(new DrawOptions { Details = true });
            var sprite = drawing.InstancesOf<Sprite2D>(drawing.Batches[0])[0];
            Check.That(sprite.Position == new Vector2(1, 2) && sprite.Direction == Vector2.UnitY && sprite.Size == new Vector2(4, 2));
            Check.That(sprite.Colour.B == 0x30 && drawing.Details[0].Handle == shot && scene.TextOf(drawing.Batches[0].Sprite) == "ö");
        }
    }
}
