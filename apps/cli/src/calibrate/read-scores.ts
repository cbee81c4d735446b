import { foldLabel } from "@crivo/core/calibration/label-table";
import { Translation } from "@crivo/core/files/formats/translation";
import { LABEL_LAYOUT } from "@crivo/core/labels/read-labels";
import { toText } from "@crivo/core/values/json";
import { describePlace, type Place, readFiles } from "../project/read-files.ts";
import { CliError } from "../terminal/cli-error.ts";

type Score = { execution_id: string; evaluator: string; value: unknown; source: string; annotator: string };
type Placed = Score & { place: Place };

export type ScoreOptions = { score?: string; judge?: string };
export type ScoreTable = { human: string[]; judge?: string; rows: { labels: string[]; place: Place }[] };

const NEEDS_COLUMNS = "Give --human, the column of people's labels. Only Langfuse's and LangSmith's scores need none.";

/** Langfuse's or LangSmith's scores as a table: a row for each trace, and a column for each person and for the judge. */
export async function readScoreTable(file: string, options: ScoreOptions): Promise<ScoreTable> {
  const translation = new Translation();
  const scores: Placed[] = [];
  await readFiles([file], {
    layout: { ...LABEL_LAYOUT, translation },
    reading: {},
    read: (value) => ({ ok: true, value: value as Score }),
    take: (score, place) => void scores.push({ ...score, place }),
  }).catch((error: unknown) => {
    if (translation.formats.size > 0) throw error;
  });
  if (translation.formats.size === 0) throw new CliError("bad_usage", NEEDS_COLUMNS);

  const { person = [], model = [] } = Object.groupBy(scores, ({ source }) => source);
  if (person.length === 0) throw new CliError("invalid_file", `${file} has no score that a person gave by hand.`);
  const name = chooseName(person, options.score, "--score");
  const isShared = model.some(({ evaluator }) => evaluator === name);
  const wanted = options.judge ?? (isShared ? name : undefined);
  const judge = model.length > 0 || wanted ? chooseName(model, wanted, "--judge") : undefined;

  const people = Map.groupBy(
    person.filter(({ evaluator }) => evaluator === name),
    ({ annotator }) => annotator,
  );
  if (!judge && people.size < 2)
    throw new CliError("invalid_file", `${file} has one person's scores, and no judge's to compare them with.`);
  const columns = [...people.values(), ...(judge ? [model.filter(({ evaluator }) => evaluator === judge)] : [])];
  return { human: [...people.keys()], judge, rows: toRows(columns, file) };
}

function chooseName(scores: Score[], wanted: string | undefined, flag: string): string {
  const names = [...new Set(scores.map(({ evaluator }) => evaluator))];
  const name = wanted ?? (names.length === 1 ? names[0] : undefined);
  if (name !== undefined && names.includes(name)) return name;
  const whose = flag === "--score" ? "people's" : "the judge's";
  throw new CliError("bad_usage", `${flag} must name ${whose} score. The file has: ${names.join(", ") || "none"}.`);
}

function toRows(columns: Placed[][], file: string): ScoreTable["rows"] {
  const rows = new Map<string, ScoreTable["rows"][number]>();
  for (const [column, scores] of columns.entries()) {
    for (const { execution_id, value, place } of scores) {
      const row = rows.get(execution_id) ?? { labels: columns.map(() => ""), place };
      const label = foldLabel(toText(value));
      if (row.labels[column] && row.labels[column] !== label) {
        const message = `gives ${execution_id} another score than the same rater did; see also ${describePlace(row.place)}`;
        throw new CliError("invalid_file", `${file} has two scores for one trace.`, [{ ...place, message }]);
      }
      row.labels[column] = label;
      rows.set(execution_id, row);
    }
  }
  return [...rows.values()];
}
