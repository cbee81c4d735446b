import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type Reading, readingSchema } from "@crivo/core/files/reading";
import { checkAgainst } from "@crivo/core/values/issues";
import { z } from "zod";
import { CliError, type PlacedIssue } from "../terminal/cli-error.ts";
import { readSettings } from "./read-settings.ts";

/** Beside files of cases or runs, it says how each is read. */
export const MAPPING_FILE = "mapping.yaml";

const RECORD_FILES = /\.(jsonl?|ndjson|[ct]sv|xls[xm]|eval)$/i;
/** What editors, spreadsheets and file managers leave. */
const LITTER =
  /^(\.|~\$)|^#.*#$|~$|\.(bak|sw[op]|tmp|orig)$|^(thumbs\.db|desktop\.ini|icon\r|__macosx|__pycache__)$|:zone\.identifier$/i;
const ABOUT_THE_FOLDER = /^(readme|licen[cs]e|changelog|notice)(\.(md|txt|rst))?$/i;
/** A folder of runs also holds their outputs and logs, so there only these are surely meant to be read. */
const UNREAD_DATA = /\.(xlsb?|ods|numbers|parquet|(jsonl?|[ct]sv)\.(gz|zip|zst|bz2|xz))$/i;

const mappingFileSchema = z.strictObject({
  /** A list reads the file once for each entry, as for several sheets. */
  files: z
    .record(
      z.string(),
      z.preprocess((entry) => (Array.isArray(entry) ? entry : [entry]), z.array(readingSchema).min(1)),
    )
    .default({}),
  ignore: z.array(z.string()).default([]),
});
type MappingFile = z.output<typeof mappingFileSchema>;

export type Source = { file: string; reading: Reading };

async function readMappingFile(folder: string): Promise<MappingFile> {
  const file = join(folder, MAPPING_FILE);
  if (!existsSync(file)) return { files: {}, ignore: [] };
  return readSettings(
    file,
    (data) => checkAgainst(mappingFileSchema, data),
    () => true,
  );
}

/** macOS may spell a file's accents otherwise than an editor does. */
const isSameName = (a: string, b: string): boolean => a.normalize() === b.replace(/\/$/, "").normalize();

function sourcesOf(file: string, { files }: MappingFile): Source[] | undefined {
  const entry = Object.entries(files).find(([name]) => isSameName(basename(file), name));
  return entry?.[1].map((reading) => ({ file, reading }));
}

/** What to read for a file or a folder. With `holdsOnlyRecords`, anything in a folder that is left unread is a fault. */
export async function listSources(path: string, holdsOnlyRecords: boolean): Promise<Source[]> {
  const plain = (file: string): Source[] => [{ file, reading: {} }];
  if (path === "-") return plain(path);
  if (!(await stat(path).catch(() => undefined))?.isDirectory())
    return sourcesOf(path, await readMappingFile(dirname(path))) ?? plain(path);

  const mapping = await readMappingFile(path);
  const entries = (await readdir(path, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1));
  const issues: PlacedIssue[] = Object.keys(mapping.files)
    .filter((named) => !entries.some(({ name }) => isSameName(name, named)))
    .map((name) => ({ file: join(path, MAPPING_FILE), field: `files.${name}`, message: "is not in the folder" }));
  const sources = entries.flatMap((entry) => {
    const { name } = entry;
    const file = join(path, name);
    if (mapping.ignore.some((ignored) => isSameName(name, ignored))) return [];
    const named = sourcesOf(file, mapping);
    if (named) return named;
    if (name === MAPPING_FILE || LITTER.test(name) || ABOUT_THE_FOLDER.test(name)) return [];
    if (!entry.isDirectory() && RECORD_FILES.test(name)) return plain(file);
    const remedy = entry.isDirectory()
      ? "is a folder, whose files are not read; move them up"
      : "is not read; save it as .xlsx, .csv, .json or .jsonl";
    if (holdsOnlyRecords || UNREAD_DATA.test(name))
      issues.push({ file, message: `${remedy}, move it away, or list it under "ignore" in ${MAPPING_FILE}` });
    return [];
  });
  if (issues.length > 0) throw new CliError("invalid_file", `Not everything in ${path} can be read.`, issues);
  return sources;
}
