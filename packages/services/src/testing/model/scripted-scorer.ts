import { expect } from "vitest";
import { claimWork } from "#pipeline/scorers/claim-work";
import { storeResult } from "#pipeline/scorers/store-result";
import type { TestOrg } from "../test-install.ts";
import { isGrade, type OracleRecord } from "./oracle-record.ts";
import type { Edition } from "./oracle-subjects.ts";
import { valueOn } from "./put-to-crivo.ts";
import { findGiven, replyTo } from "./scripted-judge.ts";

/** Any passing of time ends it. */
const LEASE_SECONDS = 3600;

type Claimed = { id: string; execution_ids?: string[]; step?: { id: string } };

/** The user's code, at the current version's revision and each draft's, until it is given nothing more. */
export async function runScorers({ admin }: TestOrg, record: OracleRecord): Promise<void> {
  const claim = (more: object) =>
    claimWork(admin, { name: "quality", limit: 100, lease_seconds: LEASE_SECONDS, ...more });
  if (record.trouble?.trouble === "absent") return;
  if (record.trouble?.trouble === "old revision") {
    const revision = String(record.current.number - 1);
    return expect(claim({ revision })).rejects.toMatchObject({ code: "revision_mismatch" });
  }

  async function answer(edition: Edition, id: string, { execution_ids, step, ...run }: Claimed): Promise<void> {
    const subject = findGiven(record, execution_ids ?? [run.id], step?.id);
    const reply = replyTo(record, subject, edition);
    record.hear(subject, edition, reply);
    if (reply === "dies") return;
    if (reply === "out of range")
      return expect(storeResult(admin, { id, scores: { solved: 6 } })).rejects.toMatchObject({ code: "invalid_input" });
    const scores = { solved: isGrade(reply) ? valueOn(edition.scale, reply) : null };
    await storeResult(admin, { id, ...(reply === "throws" ? { error: "It threw" } : { scores }) });
  }

  for (const edition of [record.current, ...record.editions.filter(({ approved }) => !approved)]) {
    const asked = { revision: String(edition.number), ...(!edition.approved && { evaluator_version: edition.number }) };
    for (let { data } = await claim(asked); data.length > 0; { data } = await claim(asked))
      for (const { evaluation_id, execution } of data) await answer(edition, evaluation_id, execution as Claimed);
  }
}
