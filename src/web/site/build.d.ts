/** `tools/build-site` fills it in. A file with a digest is in the folder of its version. */
declare const BUILD: { version: string; files: Record<string, string | null> };
