import type { StandInAnswer } from "@crivo/judges/stand-in/start-stand-in";
import { verdict } from "../fixtures.ts";
import type { OracleRecord, Reply } from "./oracle-record.ts";
import { isGrade } from "./oracle-record.ts";
import { conversationOf, type Edition, revisionName, type Subject, stepName } from "./oracle-subjects.ts";
import { PANEL, valueOn } from "./put-to-crivo.ts";

const RUN_IDS = /run-\w+(-\d+)+/g;

/** What a judge or a scorer was given. It must be a whole conversation as it once stood, with its turns in order. */
export function findGiven(record: OracleRecord, runIds: string[], stepId?: string): Subject {
  const run = record.runs.find(({ id }) => id === runIds[0]);
  const names = run && {
    execution: run.id,
    conversation: revisionName(conversationOf(run), runIds.length),
    step: stepName(run.id, stepId ?? ""),
  };
  const subject = record.everySubject.find(({ id }) => id === names?.[record.setup.unit]);
  if (subject?.runs.map(({ id }) => id).join() === runIds.join()) return subject;
  throw new Error(`Wrong subject: nothing is made of ${[...runIds, stepId].join(" ")}`);
}

export function replyTo({ trouble }: OracleRecord, subject: Subject, edition: Edition): Reply {
  const { truth, mistake, runs } = subject;
  // Failed judgments are not random: they meet the runs that matter.
  const isUnusual = truth !== "good" || runs.some(({ shape }) => shape !== "plain") || mistake !== "none";
  if (trouble && (trouble.hits === "all" || isUnusual)) return trouble.trouble;
  if (mistake === "abstains") return "abstention";
  if (mistake === "misses") return "good";
  return mistake === "false_alarm" && edition.number % 2 === 1 ? "bad" : truth;
}

function readPrompt(record: OracleRecord, prompt: string): [Subject, Edition] {
  const [, number, named = "", shown = ""] = prompt.match(/Edition (\d+) judges(.*?), which(.*)/s) ?? [];
  const subject = findGiven(record, named.match(RUN_IDS) ?? [], named.match(/call-\d+/)?.[0]);
  const [turns, wanted] = [shown.match(RUN_IDS)?.join(), subject.runs.map(({ id }) => id).join()];
  if (record.setup.unit === "conversation" && !subject.long && turns !== wanted)
    throw new Error(`Wrong subject: the judge of ${wanted} read the turns ${turns}`);
  return [subject, record.editions[Number(number) - 1] as Edition];
}

/** An imperfect judge, which tells the record what it was asked and what it answered. */
export const judgeBy =
  (record: OracleRecord, complain: (error: unknown) => void): StandInAnswer =>
  ({ prompt, body }) => {
    const member = record.setup.kind === "panel" ? PANEL.indexOf(String(body.model)) : -1;
    if (member === 0 || member === 1) return verdict(member === 0 ? 5 : 1);
    try {
      const [subject, edition] = readPrompt(record, prompt);
      const reply = replyTo(record, subject, edition);
      record.hear(subject, edition, reply);
      if (reply === "outage") return { status: 503 };
      if (reply === "refusal") return { status: 400 };
      if (reply === "nonsense") return "It looks fine to me.";
      return verdict(isGrade(reply) ? valueOn(edition.scale, reply) : null);
    } catch (error) {
      // Thrown from here, it would pass for an outage.
      complain(error);
      return { status: 400 };
    }
  };
