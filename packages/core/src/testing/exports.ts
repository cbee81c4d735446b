import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const exportPath = (name: string) => fileURLToPath(new URL(`exports/${name}`, import.meta.url));
export const readExport = (name: string) => readFileSync(exportPath(name));
