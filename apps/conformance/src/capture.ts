import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { ROOT } from "./sender.ts";
import type { Take } from "./truth.ts";

/** Attributes that describe the machine, or whoever ran it. */
const OF_THE_MACHINE = /^(host|process|os|user|organization|terminal)\./;

const pathOf = (id: string): string => join(ROOT, "captures", `${id}.json.gz`);

export function readCapture(id: string): Take[] {
  return JSON.parse(gunzipSync(readFileSync(pathOf(id))).toString());
}

export function writeCapture(id: string, takes: Take[]): void {
  writeFileSync(pathOf(id), gzipSync(JSON.stringify(takes), { level: 9 }));
}

/** Captures are committed, and stack traces name folders. */
export function anonymize(takes: Take[], folders: string[]): Take[] {
  const json = JSON.stringify(takes, (key, value) =>
    key === "attributes" && Array.isArray(value) ? value.filter((one) => !OF_THE_MACHINE.test(one.key)) : value,
  );
  return JSON.parse([...folders, homedir()].reduce((text, folder) => text.replaceAll(folder, "/app"), json));
}
