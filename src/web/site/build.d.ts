/**
 * `tools/build-site` fills it in. A file with a digest is in the folder of its version, as is the
 * `data`, which is kept only once it has been needed.
 */
declare const BUILD: { version: string; files: Record<string, string | null>; data: string[] };
