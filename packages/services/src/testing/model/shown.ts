import type { TestOrg } from "../test-install.ts";
import type { OracleRecord } from "./oracle-record.ts";
import type { Subject } from "./oracle-subjects.ts";

export type Shown = Awaited<ReturnType<TestOrg["evaluations"]>>[number] & { subject: Subject };

/** The evaluations that people see, each with what it is of. They can act only on those. */
export async function listEvaluated(org: TestOrg, record: OracleRecord, filter: object): Promise<Shown[]> {
  return (await org.evaluations(filter)).map((evaluation) => {
    const { execution_id, turns, step } = evaluation;
    const subject = record.everySubject.find(
      (one) => one.runs.at(-1)?.id === execution_id && one.runs.length === (turns ?? 1) && one.step?.id === step?.id,
    );
    if (!subject) throw new Error(`Wrong subject: ${JSON.stringify({ execution_id, turns, step })} was never sent`);
    return { ...evaluation, subject };
  });
}
