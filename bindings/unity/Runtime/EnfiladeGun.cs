using UnityEngine;

namespace Enfilade
{
    /// <summary>A gun that follows its transform, and points along its forward axis, or in 2D its right one.</summary>
    [DefaultExecutionOrder(950)]
    public sealed class EnfiladeGun : WorldBehaviour
    {
        [Tooltip("Its name in the arsenal")]
        public string weapon;
        [Tooltip("The body that owns it, and whose team it takes")]
        public EnfiladeBody carrier;
        public AimMode aim;
        [Tooltip("The muzzle's distance from the transform")]
        public float barrel;
        [Tooltip("Degrees a second. At 0 it aims at once")]
        public float turretTurnRate;
        [Tooltip("In place of its carrier's")]
        public string team;

        private BodyHandle mountedOn;
        private bool? trigger;

        /// <summary>The gun's handle. It is none until the first fixed update in which it and its carrier are enabled.</summary>
        public GunHandle Handle { get; private set; }

        /// <summary>Presses or releases the trigger. An automatic gun's trigger starts pressed.</summary>
        public void SetTrigger(bool down)
        {
            trigger = down;
            if (!Handle.IsNone) Joined.World.SetTrigger(Handle, down);
        }

        // It is added here, as Unity may enable it before its carrier.
        private void FixedUpdate()
        {
            var body = carrier != null ? carrier.Handle : default;
            if (body != mountedOn) Unmount();
            if (Joined == null || (carrier != null && body.IsNone)) return;

            var (position, direction) = (transform.position, Joined.is3D ? transform.forward : transform.right);
            if (carrier != null)
            {
                var inverse = Quaternion.Inverse(carrier.Rotation);
                (position, direction) = (inverse * (position - carrier.transform.position), inverse * direction);
            }
            if (Handle.IsNone)
            {
                var gun = new Gun { Weapon = weapon, Carrier = body, Aim = aim, Barrel = barrel, Team = team };
                if (turretTurnRate > 0) gun.Turret = new Turret { TurnRate = turretTurnRate };
                (Handle, mountedOn) = (Joined.World.AddGun(gun), body);
                if (trigger is bool down) SetTrigger(down);
            }
            Joined.World.MoveGun(Handle, position, direction);
        }

        private void Unmount()
        {
            var gun = Handle;
            Handle = default;
            if (!gun.IsNone) Joined.World.RemoveGun(gun);
        }

        protected override void OnDisable()
        {
            try
            {
                Unmount();
            }
            finally
            {
                base.OnDisable();
            }
        }
    }
}
