using System;

namespace Enfilade
{
    /// <summary>An object in native memory, for one thread at a time. A span that it returns is valid until it returns
    /// another of the same type, or is disposed of. It has no finaliser, which could free a span in use.</summary>
    public abstract class NativeObject : IDisposable
    {
        private protected IntPtr Pointer { get; set; }

        private protected NativeObject() { }

        private protected abstract void Free(IntPtr pointer);

        // A null object becomes a null pointer, which the library refuses by its parameter's name.
        private protected static IntPtr PointerOf(NativeObject it) =>
            it == null ? IntPtr.Zero
            : it.Pointer != IntPtr.Zero ? it.Pointer
            : throw new ObjectDisposedException(it.GetType().Name);

        /// <summary>Frees the object. Calling this again does nothing.</summary>
        public void Dispose()
        {
            Free(Pointer);
            Pointer = IntPtr.Zero;
            GC.SuppressFinalize(this);
        }
    }
}
