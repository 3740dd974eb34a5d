// @ts-check
// Usage: node tools/site/types.js OUT
// Writes OUT/schema.d.ts, the types of the API's JSON, from the server's OpenAPI description.
// MERELS may name the program, in place of building it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { compile } from "json-schema-to-typescript";

const out = process.argv[2];
const manifest = new URL("../../Cargo.toml", import.meta.url).pathname;
const cargo = ["cargo", "run", "--locked", "--manifest-path", manifest, "--"];
const [program, ...args] = process.env.MERELS ? [process.env.MERELS] : cargo;
const empty = mkdtempSync(join(tmpdir(), "merels-types-"));
args.push("serve", "--json", "--port", "0", "--db", empty, "--rooms", empty);
const server = spawn(program, args);
let log = "";
server.stderr.on("data", (text) => (log += text));
const closed = once(server, "close");
const [line] = await Promise.race([once(createInterface(server.stdout), "line"), closed]);
if (typeof line !== "string") throw new Error(`the server did not start: ${log}`);
const { components } = await (await fetch(`${JSON.parse(line).url}api/openapi.json`)).json();
server.kill();
await closed;
rmSync(empty, { recursive: true });

/**
 * An answer has every field that may be `null`. A request, which takes no other fields, need not.
 * @type {(name: string, schema: any) => unknown}
 */
function adapt(_, schema) {
  // With a description of its own, each reference would become a type of its own.
  if (schema?.$ref) return { $ref: schema.$ref.replace("components/schemas", "definitions") };
  if (!schema?.properties || schema.additionalProperties === false) return schema;
  const isNullable = (/** @type {any} */ field) =>
    [field, ...(field.oneOf ?? [])].some(({ type }) => [type].flat().includes("null"));
  const nullable = Object.keys(schema.properties).filter((it) => isNullable(schema.properties[it]));
  return { ...schema, required: [...(schema.required ?? []), ...nullable] };
}

const definitions = JSON.parse(JSON.stringify(components.schemas, adapt));
const options = { unreachableDefinitions: true, additionalProperties: false };
mkdirSync(out, { recursive: true });
writeFileSync(
  join(out, "schema.d.ts"),
  await compile({ definitions, type: "object" }, "Api", options),
);
