using System;
using UnityEngine;

namespace Enfilade
{
    /// <summary>A body that follows its transform, except for the scale. It is reset each time it is enabled.</summary>
    [DefaultExecutionOrder(900)]
    public sealed class EnfiladeBody : WorldBehaviour
    {
        public ShapeKind shape = ShapeKind.Ball;
        public float radius = 0.5f;
        [Tooltip("Of a capsule, ends included")]
        public float height = 2;
        [Tooltip("Of a box")]
        public Vector3 size = new Vector3(1, 1, 1);
        [Tooltip("At 0 it is indestructible")]
        public float health;
        public string team;
        public string surface;
        public string[] sets = Array.Empty<string>();
        [Tooltip("It stops shots and blocks sight, as a wall does")]
        public bool solid;

        /// <summary>The body's handle. It is none while the component is disabled.</summary>
        public BodyHandle Handle { get; private set; }

        /// <summary>The body's state, such as the health that it has left.</summary>
        public BodyInfo Info => Joined.World.Body(Handle);

        // A 2D world has only the turn about z, even of a sprite that is flipped about y.
        internal Quaternion Rotation => Joined.is3D
            ? transform.rotation
            : Quaternion.Euler(0, 0, Mathf.Atan2(transform.right.y, transform.right.x) * Mathf.Rad2Deg);

        /// <summary>Moves the body and its transform at once, with no sweep on the way.</summary>
        public void Teleport(Vector3 position)
        {
            transform.position = position;
            Joined.World.TeleportBody(Handle, position, Rotation);
        }

        protected override void OnEnable()
        {
            base.OnEnable();
            var body = new Body
            {
                Shape = new Shape { Kind = shape, Radius = radius, Height = height, Size = size },
                Position = transform.position,
                Rotation = Rotation,
                Health = health,
                Team = team,
                Surface = surface,
                Solid = solid,
            };
            Span<Tag> tags = stackalloc Tag[sets.Length];
            for (var i = 0; i < sets.Length; i++) tags[i] = sets[i];
            Handle = Joined.World.AddBody(body, tags);
            Joined.Bodies[Handle] = this;
        }

        private void FixedUpdate()
        {
            if (Handle.IsNone) return;
            Joined.World.MoveBody(Handle, transform.position);
            Joined.World.TurnBody(Handle, Rotation);
        }

        protected override void OnDisable()
        {
            try
            {
                if (!Handle.IsNone && Joined.Bodies.Remove(Handle)) Joined.World.RemoveBody(Handle);
            }
            finally
            {
                Handle = default;
                base.OnDisable();
            }
        }
    }
}
