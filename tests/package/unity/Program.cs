using System;
using System.Linq;
using Tenet;
using Tenet.Editor;
using UnityEditor.AssetImporters;

// Imports a file: FILE IS_PROGRAM STRIP_NAMES [IMPORT_FOLDER ...]
var context = new AssetImportContext { assetPath = args[0] };
new TenetImporter { isProgram = bool.Parse(args[1]), stripNames = bool.Parse(args[2]), importFolders = args.Skip(3).ToArray() }
    .OnImportAsset(context);
try
{
    AssetImportContext.Tell("pack", Convert.ToBase64String(((TenetPack)context.mainObject).Bytes));
}
catch (InvalidOperationException error)
{
    AssetImportContext.Tell("refusal", error.Message);
}
