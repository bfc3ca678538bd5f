using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Enfilade
{
    public partial struct Vec3
    {
        /// <summary>Makes a vector. A 2D world needs no z.</summary>
        public Vec3(float x, float y, float z = 0) => (X, Y, Z) = (x, y, z);

        /// <summary>Converts a 2D vector, with z at 0.</summary>
        public static implicit operator Vec3(Vector2 it) => new Vec3(it.X, it.Y);

        /// <summary>Converts a 3D vector.</summary>
        public static implicit operator Vec3(Vector3 it) => new Vec3(it.X, it.Y, it.Z);

        /// <summary>Converts to a 2D vector, dropping z.</summary>
        public static explicit operator Vector2(Vec3 it) => new Vector2(it.X, it.Y);

        /// <summary>Converts a 3D vector.</summary>
        public static implicit operator Vector3(Vec3 it) => new Vector3(it.X, it.Y, it.Z);

        /// <inheritdoc/>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Quat
    {
        /// <summary>Converts a quaternion.</summary>
        public static implicit operator Quat(Quaternion it) => new Quat { X = it.X, Y = it.Y, Z = it.Z, W = it.W };

        /// <summary>Converts a quaternion.</summary>
        public static implicit operator Quaternion(Quat it) => new Quaternion(it.X, it.Y, it.Z, it.W);
    }

    public readonly partial struct Tag
    {
        /// <summary>Hashes a name. Null or an empty name gives none. Keep the tag, rather than hash it each frame.</summary>
        public static unsafe implicit operator Tag(string name)
        {
            using var text = new Utf8(name == "" ? null : name);
            return new Tag(Native.enf_tag(text.Pointer));
        }

        /// <summary>The name, or the bits if the library does not remember it. Either converts back to this tag.</summary>
        public override unsafe string ToString()
        {
            var length = (int)Native.enf_tag_name(Bits, null, UIntPtr.Zero);
            var text = stackalloc byte[length + 1];
            Native.enf_tag_name(Bits, text, (UIntPtr)(length + 1));
            return Marshal.PtrToStringUTF8((IntPtr)text);
        }
    }

    public partial struct Shape
    {
        /// <summary>Makes a circle in 2D, or a sphere in 3D.</summary>
        public static Shape Ball(float radius) => new Shape { Kind = ShapeKind.Ball, Radius = radius };

        /// <summary>Makes a box with this full size along each axis.</summary>
        public static Shape Box(Vec3 size) => new Shape { Kind = ShapeKind.Box, Size = size };

        /// <summary>Makes an upright capsule. The height includes its ends.</summary>
        public static Shape Capsule(float radius, float height) =>
            new Shape { Kind = ShapeKind.Capsule, Radius = radius, Height = height };
    }

    /// <summary>One instance of a 2D world, in <see cref="Layout.Compact"/>.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 32)]
    public readonly struct Sprite2D
    {
        /// <summary>Its centre.</summary>
        public Vector2 Position { get; }

        /// <summary>The unit vector that its own +x points along.</summary>
        public Vector2 Direction { get; }

        /// <summary>Its full size on each of its own axes.</summary>
        public Vector2 Size { get; }

        /// <summary>Its tint.</summary>
        public Colour Colour { get; }
    }

    public partial struct Drawing
    {
        /// <summary>Views a batch's instances as a type of the same size, such as <see cref="Sprite2D"/> or a matrix.</summary>
        public readonly unsafe Span<T> InstancesOf<T>(in Batch batch) where T : unmanaged =>
            sizeof(T) == 4 * Stride
                ? MemoryMarshal.Cast<float, T>(Instances).Slice((int)batch.First, (int)batch.Count)
                : throw new EnfiladeException(Status.Invalid, $"an instance is {4 * Stride} bytes, not {sizeof(T)}");
    }

    public sealed partial class World
    {
        /// <summary>Sets where bodies of a 2D world will be after the next step.</summary>
        public void MoveBodies(ReadOnlySpan<BodyHandle> bodies, ReadOnlySpan<Vector2> positions) =>
            MoveBodies(bodies, MemoryMarshal.Cast<Vector2, float>(positions));

        /// <summary>Sets where bodies of a 3D world will be after the next step.</summary>
        public void MoveBodies(ReadOnlySpan<BodyHandle> bodies, ReadOnlySpan<Vector3> positions) =>
            MoveBodies(bodies, MemoryMarshal.Cast<Vector3, float>(positions));
    }
}
