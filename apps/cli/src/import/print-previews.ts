import type { Preview } from "@crivo/core/files/preview-file";
import type { Mapping, Reading } from "@crivo/core/files/reading";
import { isJsonObject } from "@crivo/core/values/json";
import { CliError } from "../terminal/cli-error.ts";
import type { JsonOption } from "../terminal/options.ts";
import { type Line, print, printJson, styled, toTable } from "../terminal/print.ts";
import { readBytes } from "./import-files.ts";

const VALUE_CHARS = 160;

type Previewer = (bytes: AsyncIterable<Uint8Array>, file: string, reading: Reading) => Promise<Preview>;

/** Ends in an error if a record that it looked at is faulty. `spell` writes a mapping as the user would give it. */
export async function printPreviews(
  sources: readonly { file: string; reading: Reading }[],
  preview: Previewer,
  { json }: JsonOption,
  spell: (map: Mapping) => string = asFlags,
): Promise<void> {
  const previews = [];
  for (const { file, reading } of sources) {
    const found = await preview(readBytes(file), file, reading);
    previews.push({ file, ...found });
    if (!json) print(...describe(file, found, reading.map ?? {}, spell));
  }
  if (json) printJson({ previews });
  const issues = previews.flatMap(({ file, issues }) => issues.map((issue) => ({ file, ...issue })));
  if (issues.length === 0) return;
  if (!json) throw new CliError("invalid_file", "As it is, this can't be imported.", issues);
  process.exitCode = 3;
}

function describe(file: string, preview: Preview, map: Mapping, spell: (map: Mapping) => string): Line[] {
  const { format, sheets, columns, suggested, records } = preview;
  const rows = columns.map(({ name, field, samples }) => {
    const mapped = Object.keys(map).filter((one) => map[one] === name);
    return [name, mapped.join(", ") || (field && !(field in map) ? field : ""), samples.join(" | ").slice(0, 80)];
  });
  return [
    styled(sheets.length > 1 ? `${file}, with the sheets ${sheets.join(", ")}` : file, "bold"),
    ...(format ? [`Format: ${format}`] : []),
    ...(rows.length > 0 && !format ? toTable(["Column", "Field", "Values"], rows) : []),
    ...(Object.keys(suggested).length > 0 ? ["", `Perhaps add: ${spell(suggested)}`] : []),
    ...records.flatMap(({ line, value }) => ["", styled(`Line ${line}`, "bold"), ...describeRecord(value)]),
    "",
  ];
}

function describeRecord(record: unknown): Line[] {
  return Object.entries(isJsonObject(record) ? record : {}).map(([field, value]) => {
    const text = JSON.stringify(value) ?? "";
    return `  ${field}: ${text.length > VALUE_CHARS ? `${text.slice(0, VALUE_CHARS)}...` : text}`;
  });
}

/** To be pasted into a shell, so a heading must stay text there. */
function asFlags(map: Mapping): string {
  const quote = (text: string): string => (/^[\w.=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  return Object.entries(map)
    .map(([field, column]) => `--map ${quote(`${field}=${column}`)}`)
    .join(" ");
}
