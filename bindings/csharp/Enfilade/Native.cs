using System;
using System.Runtime.InteropServices;

namespace Enfilade
{
    // Every import takes only numbers, pointers and structs of floats, so that no runtime has to marshal anything.
    internal static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_TVOS) && !UNITY_EDITOR
        private const string Name = "__Internal";
#else
        private const string Name = "enfilade_ffi";
#endif
        private const CallingConvention Convention = CallingConvention.Cdecl;

        [DllImport(Name, CallingConvention = Convention)]
        public static extern ulong enf_tag(void* name);

        [DllImport(Name, CallingConvention = Convention)]
        public static extern UIntPtr enf_tag_name(ulong tag, void* buffer, UIntPtr capacity);

        [DllImport(Name, CallingConvention = Convention)]
        public static extern void enf_failure_free(void* failure);
    }

    [StructLayout(LayoutKind.Sequential)]
    internal readonly unsafe struct NativeList
    {
        private readonly void* items;
        private readonly UIntPtr count;

        public Span<T> As<T>() where T : unmanaged => new Span<T>(items, checked((int)count));
    }

    // On the native heap, so that it makes no garbage.
    internal readonly unsafe ref struct Utf8
    {
        public readonly void* Pointer;

        public Utf8(string text)
        {
            if (text != null && text.Contains('\0'))
            {
                throw new EnfiladeException(Status.Invalid, "text must not hold a zero character");
            }
            Pointer = (void*)Marshal.StringToCoTaskMemUTF8(text);
        }

        public void Dispose() => Marshal.FreeCoTaskMem((IntPtr)Pointer);
    }
}
