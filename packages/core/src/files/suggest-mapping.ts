import { foldForSearch } from "../values/text.ts";
import { toComparable } from "./column-path.ts";
import type { Layout } from "./layout.ts";
import type { Mapping } from "./reading.ts";

const ID = "id|uuid|identifier|runid|traceid|executionid";
const ASKED =
  "inputs?|(user)?(question|prompt|query|request|message|input)|instruction|task|pergunta|pregunta|frage|domanda";
const ANSWER = "outputs?|answer|response|completion|reply|resposta|respuesta|antwort|reponse|risposta";
const TAGS = "tags?|categor(y|ies)|topic|segment";

/** By field, what other files call it, in the form of `toComparable`. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  id: `${ID}|caseid|testid|ticket(id)?`,
  execution_id: ID,
  agent: "agentname|bot|app|application|service",
  version: "agentversion|release|build",
  environment: "env|stage",
  input: ASKED,
  output: `(actual|model|agent|bot|final)?(${ANSWER})`,
  started_at: "timestamp|time|date|datetime|createdat|starttime",
  conversation_id: "(session|thread|chat)id",
  latency_ms: "(duration|elapsed|time)ms",
  slices: TAGS,
  user_goal: `${ASKED}|goal`,
  initial_state: "context|state",
  "expected_outcome.output": `(expected|reference|ideal|gold|correct)(${ANSWER})?|groundtruth|target|${ANSWER}`,
  required_tools: "(expected)?tools",
  value: "(human)?(score|label|rating|grade|verdict)",
  measure: "metric|criterion|dimension",
  rationale: "comments?|reason|explanation|notes?",
  annotator: "reviewer|rater|label+er|author",
};

/** The field that a column fills without any mapping. */
export function fieldNamedBy(column: string, { columns }: Layout, isTable: boolean): string | undefined {
  return Object.keys(columns).find((field) =>
    isTable ? toComparable(field) === toComparable(column) : field === column,
  );
}

/** Guesses from names alone, for a person to accept or not. */
export function suggestMapping(columns: readonly string[], layout: Layout, isTable: boolean): Mapping {
  const { map = {} } = layout;
  const named = (column: string): string | undefined => fieldNamedBy(column, layout, isTable);
  const taken = new Set([...Object.keys(map), ...columns.map(named)]);
  const free = columns.filter((column) => !named(column) && !Object.values(map).includes(column));
  const suggested: Mapping = {};
  for (const field of Object.keys(layout.columns)) {
    if (taken.has(field) || taken.has(field.split(".")[0])) continue;
    const pattern = new RegExp(`^(${[toComparable(field), OTHER_NAMES[field] ?? []].flat().join("|")})$`);
    const fits = (column: string): boolean => pattern.test(toComparable(foldForSearch(column.split(".").at(-1) ?? "")));
    // Of `inputs` and `inputs.question`, the text.
    const [column] = free.filter(
      (one) => fits(one) && !free.some((inner) => inner.startsWith(`${one}.`) && fits(inner)),
    );
    if (column === undefined) continue;
    suggested[field] = column;
    free.splice(free.indexOf(column), 1);
  }
  return suggested;
}
