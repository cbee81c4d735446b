/** What happens in a history. Events name nothing that another one made, so any of them can be left out. */

export const VERSIONS = ["v1", "v2"] as const;
export type Version = (typeof VERSIONS)[number];

/** A middling run breaches only the strict policy. */
export type Grade = "good" | "middling" | "bad";

/** Both run from 1 to 5, so that a value which is read on the wrong one means its opposite. */
export type Scale = "higher" | "lower";

/** How the judge errs on a run. A false alarm comes only from evaluator versions with an odd number. */
export type Mistake = "none" | "misses" | "false_alarm" | "abstains";

export type Traits = {
  version: Version | null;
  truth: Grade;
  mistake: Mistake;
  /** A crash has no output. `always` lists its outcome, and `failure`. */
  shape: "plain" | "failure" | "crash" | "tool_error";
  long: boolean;
};

export type Tool = "search" | "refund";

/** Without any of these, each of a `send` is one run. Otherwise only its turn or call number `at` has the traits. */
export type Parts = {
  /** Each is a conversation. `reversed` sends its last turn first. */
  turns?: { count: number; at: number; ends: boolean; reversed: boolean };
  /** Null if the run does not record its calls. */
  calls?: { tools: Tool[] | null; at: number };
  /** Its user tells the truth about it, before it arrives or just after. */
  rated?: "before" | "after" | "never";
};

export type Sampling = { rate: number; salt: string };

/** An outage passes, and sweeps retry it. The other two wait for someone. */
export type JudgeTrouble = "outage" | "refusal" | "nonsense";

/** A scorer that `dies`, or whose score is `out of range`, keeps its leases until time has passed. */
export type ScorerTrouble = "absent" | "old revision" | "dies" | "out of range" | "throws";

export type Trouble = JudgeTrouble | ScorerTrouble;

/** Which of the runs, conversations or steps, where there are such: `pick` chooses among them. */
export type Target = { among: "all" | "bad" | "unaccounted" | "labelled" | "rated"; pick: number };

export type Question = { kind: "wait" | "promote" | "override"; version: Version };

export type Event =
  | ({ kind: "send"; batch: string; count: number } & Traits & Parts)
  /** One more turn of a conversation. A `late` one happened before the last. */
  | ({ kind: "turn"; late: boolean; ends: boolean } & Traits & Target)
  /** `again` repeats the last opinion. `whole` names the conversation, and not a turn. */
  | ({ kind: "feedback"; says: Grade | "again"; whole: boolean } & Target)
  /** Every user who still owes feedback gives it. */
  | { kind: "answer" }
  | { kind: "time"; hours: number }
  | { kind: "trouble"; trouble: Trouble; hits: "all" | "unusual" }
  | { kind: "heal" | "pause" | "resume" | "retry" | "backfill" | "draft" | "work" }
  | { kind: "edit"; change: "prompt" | "truncate" | "scale" | "selector" }
  | { kind: "approve"; pick: number }
  | ({ kind: "sampling" } & Sampling)
  | { kind: "policy"; strict: boolean }
  /** Without `finish` the runs are sampled, and wait for the judge. */
  | { kind: "sweep"; finish: boolean; forGate?: Version }
  | ({ kind: "label" | "retract" | "erase" | "dismiss" } & Target)
  | { kind: "resolve"; judgeWasWrong: boolean }
  /** A person labels each run that no judge can score. */
  | { kind: "settle" }
  | Question;

/** What the evaluator scores, and who scores. With `thumbs`, a second one blocks on volunteered feedback. */
export type Variant = {
  unit: "execution" | "conversation" | "step";
  kind: "judge" | "panel" | "code" | "owed" | "volunteered";
  thumbs?: true;
};

export const nameOf = ({ unit, kind, thumbs }: Variant): string => `${unit}s by ${kind}${thumbs ? " and thumbs" : ""}`;

export const isFeedback = ({ kind }: Variant): boolean => kind === "owed" || kind === "volunteered";

/** All else is as an install starts. `tolerant` sets `max_unjudged_share` to 100%, to see what even that can't waive. */
export type Setup = Variant & { rate: number; windowed: boolean; tolerant: boolean };

export type History = { setup: Setup; events: Event[] };
