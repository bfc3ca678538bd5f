using System;
using System.Collections.Generic;

namespace Enfilade
{
    /// <summary>Why a call failed. Unless its status is <see cref="Status.Panic"/>, the call changed nothing.</summary>
    public sealed class EnfiladeException : Exception
    {
        private readonly List<(string, int, int, string)> diagnostics = new List<(string, int, int, string)>();

        internal EnfiladeException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }

        /// <summary>For a file or text, each of its errors. Lines and columns count from 1.</summary>
        public IReadOnlyList<(string File, int Line, int Column, string Message)> Diagnostics => diagnostics;

        internal static unsafe EnfiladeException Take(Failure* failure)
        {
            var exception = new EnfiladeException(failure->Status, failure->Message);
            foreach (var it in failure->Diagnostics)
            {
                exception.diagnostics.Add((it.File, (int)it.Line, (int)it.Column, it.Message));
            }
            Native.enf_failure_free(failure);
            return exception;
        }
    }
}
