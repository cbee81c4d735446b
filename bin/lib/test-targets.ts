// Reads the output of `vitest list --filesOnly`, and prints the targets that those tests need built.
import { readFileSync } from "node:fs";
import { needs } from "./test-needs.ts";

const files = readFileSync(0, "utf8").match(/\S+\.test\.ts$/gm) ?? [];
if (files.some((file) => needs(file, "servers"))) console.log("cli worker web");
else if (files.some((file) => needs(file, "cli"))) console.log("cli");
