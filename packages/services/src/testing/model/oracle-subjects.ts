import type { Grade, Mistake, Scale, Tool, Traits, Variant, Version } from "./events.ts";

// What an evaluator scores, made of the runs that were sent: a run, a step of one, or a conversation as it stood.

export type Edition = { number: number; scale: Scale; truncate: boolean; tool: Tool; approved: boolean };

/** A score or a gold label. Once an alert on it is `resolved` it need not block, and if `shown` there it must not. */
export type Finding = { grade: Grade; scale: Scale; resolved?: boolean; shown?: boolean };

export type Run = Traits & {
  id: string;
  /** `place` orders a conversation's turns. */
  turn?: { of: string; place: number; ends: boolean };
  calls?: { tools: Tool[] | null; at: number };
  /**
   * A conversation's sample value is kept only for the `salts` that had been used by then. An evaluator version up to
   * number `readBy` may have found its steps before.
   */
  erased?: { salts: string[]; readBy: number };
};

/** What judges and people can see of it. */
type Looks = { truth: Grade; mistake: Mistake; long: boolean };

export type Subject = Looks & {
  id: string;
  sampledBy: string;
  /** A conversation's turns in order, or else the one run. */
  runs: Run[];
  /** Without a tool it stands for the steps that can't be known. */
  step?: { id: string; tool?: Tool };
  hour: number;
  /** The same conversation with one more turn. */
  next?: Subject;
  /** Crivo has it as a whole. A conversation gets there by a sweep, once it has ended or a gate waits for it. */
  formed: "no" | "maybe" | "yes";
  dismissed: boolean;
  label?: Finding;
  scores: Map<Edition, Finding>;
  /** Its last reply was no score, and nothing will ask again by itself. */
  hasFailed?: boolean;
  lapses: number;
  /** A sweep has decided it. One that came in a long pause never is. */
  swept: boolean;
  /** A backfill or a sweep for a gate may have decided it instead, and left it out. */
  mayBeDeclined: boolean;
  /** The evaluator versions that certainly took it. A draft's choice counts once the draft is approved. */
  chosenBy: Set<Edition>;
  mayBeChosen: boolean;
  /** A bad label has it judged though the sample left it out, so a request for it proves no choice. */
  mayBePicked?: boolean;
  /** It breached the policy as its score or label came. Only a resolution ends that. */
  mustAlert: boolean;
  /** Something about it has breached the policy since it was last resolved, or ever. */
  mayAlert: boolean;
  everBreached: boolean;
};

const FINE: Looks = { truth: "good", mistake: "none", long: false };

export const stepName = (runId: string, stepId: string): string => `${runId}#${stepId}`;
export const revisionName = (conversation: string, turns: number): string => `${conversation}@${turns}`;

/** A run without a conversation is one of a single turn. */
export const conversationOf = ({ id, turn }: Run): string => turn?.of ?? id;

function looksOf(turns: Run[]): Looks {
  return {
    truth: (["bad", "middling"] as const).find((grade) => turns.some(({ truth }) => truth === grade)) ?? "good",
    mistake: turns.find(({ mistake }) => mistake !== "none")?.mistake ?? "none",
    long: turns.some(({ long }) => long),
  };
}

/** What the last of these runs gives an evaluator to score. */
export function subjectsOf({ unit }: Variant, sent: Run[], hour: number): Subject[] {
  const run = sent.at(-1) as Run;
  const subject = (own: Partial<Subject>): Subject => ({
    ...{ id: run.id, sampledBy: run.id, runs: [run], ...looksOf([run]), hour, formed: "yes", lapses: 0 },
    ...{ scores: new Map(), chosenBy: new Set(), dismissed: false, swept: false, mayBeDeclined: false },
    ...{ mayBeChosen: false, mustAlert: false, mayAlert: false, everBreached: false },
    ...own,
  });
  if (unit === "execution") return [subject({})];
  if (unit === "step") {
    const calls = (run.calls?.tools ?? []).map((tool, at) => ({ id: `call-${at + 1}`, tool }));
    return [...calls, { id: "unknown" }].map((step, at) =>
      subject({ id: stepName(run.id, step.id), step, ...(at !== run.calls?.at && FINE) }),
    );
  }
  const sampledBy = conversationOf(run);
  const runs = sent
    .filter((one) => conversationOf(one) === sampledBy)
    .sort((a, b) => (a.turn?.place ?? 0) - (b.turn?.place ?? 0));
  return [subject({ id: revisionName(sampledBy, runs.length), sampledBy, runs, ...looksOf(runs), formed: "no" })];
}

export const isErased = ({ runs }: Subject): boolean => runs.some(({ erased }) => erased);

export const isAlways = ({ runs }: Subject): boolean =>
  runs.some(({ shape }) => shape === "failure" || shape === "crash");

export const isUnknownStep = ({ step }: Subject): boolean => step !== undefined && !step.tool;

export const isSuperseded = ({ next }: Subject): boolean =>
  next !== undefined && (next.formed === "yes" || isSuperseded(next));

/** A run without a version may be any version's, and a conversation binds those of all its turns. */
export const binds = ({ runs }: Subject, version: Version): boolean =>
  runs.some((run) => run.version === null || run.version === version);

export const isEvidenceFor = ({ runs }: Subject, version: Version): boolean =>
  runs.every((run) => run.version === version);

/** Whether this version's selector takes it. Any step may have been in a run that is erased, or records none. */
export function isSelected({ tool }: Edition, subject: Subject): boolean {
  if (!subject.step) return true;
  const isHidden = isErased(subject) || subject.runs.some(({ calls }) => calls?.tools === null);
  return subject.step.tool === (isHidden ? undefined : tool);
}
