using System.Runtime.InteropServices;

namespace Enfilade
{
    /// <summary>An optional value, in the library's layout. Assign a <typeparamref name="T"/> to set it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Maybe<T> where T : unmanaged
    {
        private readonly byte isSet;
        private readonly T value;

        private Maybe(T value) => (isSet, this.value) = (1, value);

        /// <summary>The value, or null if it is unset.</summary>
        public T? Value => isSet != 0 ? value : (T?)null;

        /// <summary>Makes one that is set to this value.</summary>
        public static implicit operator Maybe<T>(T value) => new Maybe<T>(value);
    }
}
