using System;
using UnityEngine;

namespace Enfilade
{
    /// <summary>A component that keeps a world running while it is enabled.</summary>
    public abstract class WorldBehaviour : MonoBehaviour
    {
        public WorldAsset world;

        /// <summary>The asset that it joined. It is null while it is disabled, or if the world could not be made.</summary>
        protected WorldAsset Joined { get; private set; }

        protected virtual void OnEnable()
        {
            if (world == null) throw new InvalidOperationException($"{name} has no world");
            world.Join();
            Joined = world;
        }

        protected virtual void OnDisable()
        {
            if (Joined is object) Joined.Leave();
            Joined = null;
        }
    }
}
