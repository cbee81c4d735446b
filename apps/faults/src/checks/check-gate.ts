import type { Scene } from "../faults/fault.ts";
import { breaches, type Ledger, type Sent } from "../load/ledger.ts";
import { type Objection, objectTo } from "./oracle.ts";

const byVersion = ({ sent }: Ledger): Map<string, Sent[]> => Map.groupBy(sent.values(), ({ version }) => version);

/** For each question so far, what stood against a pass. */
export function listObjections(ledger: Ledger): (Objection | undefined)[] {
  const versions = byVersion(ledger);
  return ledger.asked.map((asked) => objectTo(asked, versions.get(asked.version) ?? []));
}

/** Once all is judged, a version passes if and only if it has no breach. */
export async function* checkLastVerdicts({ ledger, load, patience }: Scene): AsyncGenerator<string> {
  for (const [version, executions] of byVersion(ledger)) {
    let verdict = "";
    // On a busy machine the gate may run out of its five seconds.
    await patience.until("the gate decided", async () => {
      verdict = await load.askGate(version);
      return verdict !== "error" && verdict !== "none";
    });
    const due = executions.some(breaches) ? "fail" : "pass";
    if (verdict !== due) yield `In the end the gate said "${verdict}" of ${version}, where "${due}" was due.`;
  }
}

/** No pass was wrong, and each decision that the gate named is stored as it was given. */
export async function* checkAnswers({ ledger, stack }: Scene): AsyncGenerator<string> {
  const objections = listObjections(ledger);
  const rows = await stack.database.query<{ id: string; verdict: string }>("SELECT id, verdict FROM gate_decisions");
  const stored = new Map<string | null, string>(rows.map(({ id, verdict }) => [id, verdict]));

  for (const [index, { version, passed, verdict, decisionId }] of ledger.asked.entries()) {
    const objection = objections[index];
    if (passed && objection) yield `The gate passed ${version}, although ${objection.message}.`;
    if ((passed || decisionId) && stored.get(decisionId) !== verdict)
      yield `The decision ${decisionId} on ${version}, "${verdict}", is not stored.`;
  }
  yield* ledger.complaints;
}
