import type { Scene } from "../faults/fault.ts";
import { breaches, isSampled, type Sent } from "../load/ledger.ts";
import { outputOf } from "../load/requests.ts";
import { countScorings } from "../stack/tripwires.ts";

type ExecutionRow = { id: string; version: string; outcome: string; revision: number };
type EvaluationRow = { execution_id: string; status: string; scores: { solved: number } | null };
type AlertRow = { version: string; action: string; breaches: number };

/** Each acknowledged execution is stored once and whole, and nothing else is. */
export async function* checkExecutions({ client, ledger, stack }: Scene): AsyncGenerator<string> {
  const stored = Map.groupBy(await client.list<ExecutionRow>("executions"), ({ id }) => id);
  const payloads = await stack.database.query<{ id: string; output: string; spans: string | null }>(`
    SELECT external_id AS id, content::json ->> 'output' AS output, content::json #>> '{otlp,spans}' AS spans
    FROM executions JOIN execution_payloads ON execution_id = id`);
  const contents = new Map(payloads.map((payload) => [payload.id, payload]));

  for (const sent of ledger.sent.values()) {
    const [row, ...more] = stored.get(sent.id) ?? [];
    const content = contents.get(sent.id);
    const isWhole = content?.output === outputOf(sent) && content.spans === (sent.channel === "otlp" ? "2" : null);
    if (!row) yield `${sent.id} was acknowledged over ${sent.channel}, and is lost.`;
    else if (more.length > 0 || row.revision > 1) yield `${sent.id} is stored twice.`;
    else if (!isWhole || row.version !== sent.version || row.outcome !== sent.outcome) yield `${sent.id} has changed.`;
  }
  for (const id of stored.keys()) if (!ledger.sent.has(id)) yield `${id} is stored, and was never sent.`;
}

/** The sample, and only the sample, has a score: the judge's, given once. */
export async function* checkScores({ client, ledger, stack }: Scene): AsyncGenerator<string> {
  const evaluations = Map.groupBy(await client.list<EvaluationRow>("evaluations"), (row) => row.execution_id);
  const scorings = await countScorings(stack.database);

  for (const sent of ledger.sent.values()) {
    const [row, ...more] = evaluations.get(sent.id) ?? [];
    if (!isSampled(sent)) {
      if (row) yield `${sent.id} is outside the sample, and has an evaluation.`;
    } else if (row?.status !== "scored") yield `${sent.id} is in the sample, and is ${row?.status ?? "not evaluated"}.`;
    else if (more.length > 0 || scorings.get(sent.id) !== 1) yield `${sent.id} was scored more than once.`;
    else if (!sent.judgedAt || row.scores?.solved !== sent.score)
      yield `${sent.id} has a score that the judge never gave.`;
  }
}

/** Each breach is counted once, in an alert on its version. */
export async function* checkAlerts({ client, ledger }: Scene): AsyncGenerator<string> {
  const alerts = Map.groupBy(await client.list<AlertRow>("alerts"), ({ version }) => version);
  for (const [version, executions] of Map.groupBy(ledger.sent.values(), (sent: Sent) => sent.version)) {
    const counted = (alerts.get(version) ?? []).reduce((sum, alert) => sum + alert.breaches, 0);
    const due = executions.filter(breaches).length;
    if (counted !== due) yield `${version} had ${due} breaches, and its alerts count ${counted}.`;
  }
}
