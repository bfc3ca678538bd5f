using UnityEngine;

namespace Enfilade
{
    // Coordinates are passed unchanged: the simulation is the same in a left-handed frame.
    public partial struct Vec3
    {
        public static implicit operator Vec3(Vector2 it) => new Vec3(it.x, it.y);

        public static implicit operator Vec3(Vector3 it) => new Vec3(it.x, it.y, it.z);

        public static explicit operator Vector2(Vec3 it) => new Vector2(it.X, it.Y);

        public static implicit operator Vector3(Vec3 it) => new Vector3(it.X, it.Y, it.Z);
    }

    public partial struct Quat
    {
        public static implicit operator Quat(Quaternion it) => new Quat { X = it.x, Y = it.y, Z = it.z, W = it.w };

        public static implicit operator Quaternion(Quat it) => new Quaternion(it.X, it.Y, it.Z, it.W);
    }

    public partial struct Colour
    {
        public static implicit operator Colour(Color32 it) => new Colour { R = it.r, G = it.g, B = it.b, A = it.a };

        public static implicit operator Color32(Colour it) => new Color32(it.R, it.G, it.B, it.A);
    }
}
