import { findScale, foldLabel, type GivenScale, MAX_CATEGORIES } from "@crivo/core/calibration/label-table";
import { describeRange, type Measure, type Score } from "@crivo/core/evaluators/measure";
import { toComparable } from "@crivo/core/files/column-path";
import type { Layout } from "@crivo/core/files/layout";
import type { Selection } from "@crivo/core/labels/label";
import { type Checked, refuse } from "@crivo/core/values/issues";
import { isExactNumber, isJsonObject } from "@crivo/core/values/json";
import { type Place, readFiles } from "../project/read-files.ts";
import { CliError } from "../terminal/cli-error.ts";
import { readScoreTable } from "./read-scores.ts";

export type LabelOptions = {
  human?: string[];
  score?: string;
  judge?: string;
  slice?: string;
  scale?: GivenScale;
  severe?: string[];
  selection?: Selection;
  probability?: string;
  sheet?: string;
};

export type LabelRow = { people: (Score | null)[]; judge: Score | null; slices: string[]; chance: number };

type TextRow = { labels: string[]; slices: string[]; chance: string };

type Raters = { human: string[]; judge?: string };

export async function readLabels(
  file: string,
  options: LabelOptions,
): Promise<Raters & { measure: Measure; rows: LabelRow[] }> {
  const { probability } = options;
  if (probability !== undefined && options.selection !== "random") {
    throw new CliError("bad_usage", "--probability applies only with --selection random.");
  }
  const { human, judge, texts } = await readTable(file, options);
  const raters = judge === undefined ? human : [...human, judge];
  const { measure, read } = findScale(judge ?? "labels", new Set(texts.flatMap(({ labels }) => labels)), options.scale);
  if (measure.type === "label" && measure.labels.length > MAX_CATEGORIES) {
    const advice = "Check the columns' names, or give a range of numbers, as in --scale 0..1.";
    throw new CliError("invalid_file", `${file} holds over ${MAX_CATEGORIES} different labels. ${advice}`);
  }

  const severe = options.severe?.map((label) => {
    const score = read(foldLabel(label));
    if (score !== null && score !== undefined) return score;
    throw new CliError("bad_usage", `--severe: "${label}" must be ${describeRange(measure)}.`);
  });
  const rows = texts.map(({ labels, slices, chance, place }) => {
    const scores = labels.map((label, column) => {
      const score = read(label);
      if (score !== undefined) return score;
      const issue = { ...place, field: raters[column], message: `"${label}" must be ${describeRange(measure)}` };
      throw new CliError("invalid_file", `A label in ${file} is not on the scale.`, [issue]);
    });
    const people = scores.slice(0, human.length);
    const isWeighed = probability !== undefined && people.some((score) => score !== null);
    const share = isWeighed ? Number(foldLabel(chance.replace(/%$/, ""))) / (chance.endsWith("%") ? 100 : 1) : 1;
    if (!(share > 0 && share <= 1)) {
      const issue = { ...place, field: probability, message: `"${chance}" must be above 0 and at most 1, or 100%` };
      throw new CliError("invalid_file", `A row of ${file} has no chance that can be read.`, [issue]);
    }
    return { people, judge: scores[human.length] ?? null, slices, chance: share };
  });
  return { human, judge, measure: { ...measure, severe }, rows };
}

async function readTable(
  file: string,
  options: LabelOptions,
): Promise<Raters & { texts: (TextRow & { place: Place })[] }> {
  const { human, judge, score, slice, probability } = options;
  if (!human) {
    if (slice ?? probability)
      throw new CliError("bad_usage", "--slice and --probability name columns, and need --human.");
    const { rows, ...raters } = await readScoreTable(file, options);
    return { ...raters, texts: rows.map((row) => ({ ...row, slices: [], chance: "" })) };
  }
  if (score) throw new CliError("bad_usage", "Give --human for a table, or --score for another tool's scores.");
  const raters = judge === undefined ? human : [...human, judge];
  if (raters.length < 2) throw new CliError("bad_usage", "Give --judge, or a second --human to compare people.");
  if (new Set(raters.map(toComparable)).size < raters.length) {
    throw new CliError("bad_usage", "Each --human and --judge must name a different column.");
  }
  return { human, judge, texts: await readTexts(file, raters, options) };
}

async function readTexts(
  file: string,
  raters: string[],
  { slice, probability, sheet }: LabelOptions,
): Promise<(TextRow & { place: Place })[]> {
  const wanted = [...raters, slice, probability].filter((column) => column !== undefined);
  const layout: Layout = {
    listKey: "labels",
    keyFields: wanted,
    areKeyFieldsChosen: true,
    columns: Object.fromEntries(wanted.map((column) => [column, "name_or_null"])),
    maxRecordBytes: 2 ** 24,
  };
  const fields = new Set<string>();
  const spellings = new Map<string, string>();
  const asFirstSpelled = (slice: string): string => {
    const key = slice.normalize("NFKC").toLowerCase().replace(/\.$/, "");
    if (!spellings.has(key)) spellings.set(key, slice);
    return spellings.get(key) ?? slice;
  };
  const rows: (TextRow & { place: Place })[] = [];
  const read = (record: unknown): Checked<TextRow> => {
    if (!isJsonObject(record)) return refuse("", "issue.type", { expected: "object" });
    for (const key of Object.keys(record)) fields.add(key);
    const values = new Map(Object.entries(record).map(([key, value]) => [toComparable(key), value]));
    const labels = raters.map((column) => toText(values.get(toComparable(column))));
    const slices = slice === undefined ? [] : [values.get(toComparable(slice))].flat().map(toText);
    const field = slices.includes(undefined) ? slice : raters[labels.indexOf(undefined)];
    if (field) return refuse(field, "verbatim", { text: "must be text, a number, true, false or null" });
    const names = slices.flatMap((name) => name || []).map(asFirstSpelled);
    const chance = toText(probability && values.get(toComparable(probability))) ?? "";
    return { ok: true, value: { chance, labels: labels.map((label = "") => foldLabel(label)), slices: names } };
  };
  await readFiles([file], {
    layout,
    reading: { sheet },
    read,
    take: (row, place) => void rows.push({ ...row, place }),
  });

  if (rows.length === 0) throw new CliError("invalid_file", `${file} holds no rows.`);
  const absent = wanted.find((column) => ![...fields].some((key) => toComparable(key) === toComparable(column)));
  if (absent === undefined) return rows;
  const real = [...fields].slice(0, 50).join(", ");
  throw new CliError("invalid_file", `${file} has no field named "${absent}". Its fields are: ${real}.`);
}

function toText(value: unknown): string | undefined {
  if (value === null || value === undefined) return "";
  if (isExactNumber(value)) return value.rawJSON;
  return typeof value === "object" ? undefined : String(value).trim();
}
