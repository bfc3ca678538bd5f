using System.IO;
using System.Text;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Enfilade.Editor
{
    /// <summary>Makes each .toml file a TextAsset, which Unity does not do by itself.</summary>
    [ScriptedImporter(1, "toml")]
    public sealed class TomlImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext ctx)
        {
            // Strict, as by default bytes in another encoding would quietly garble names.
            var text = new TextAsset(File.ReadAllText(ctx.assetPath, new UTF8Encoding(false, true)));
            ctx.AddObjectToAsset("text", text);
            ctx.SetMainObject(text);
        }
    }
}
