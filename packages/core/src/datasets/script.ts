// The user's side of a case of several turns. None of it but the messages, each in its turn, reaches the agent.
import { z } from "zod";
import { asksFor } from "../rules/case-paths.ts";
import { checkAgainst, type Issue, issueAt } from "../values/issues.ts";
import { hint } from "../values/word-issue.ts";
import { findUnplayable, hasSimulatedUser } from "./expectations.ts";

export const MAX_TURNS = 100;
export const DEFAULT_MAX_TURNS = 10;
export const MAX_SCRIPT_BYTES = 4 * 2 ** 20;
/** Of the goal and all else that the simulator is told at every turn. */
export const MAX_BRIEF_CHARS = 100_000;

type Fields = Readonly<Record<string, unknown>>;

const spoken = z.string().regex(/\S/, hint("issue.empty"));
const messageSchema = z.strictObject(
  {
    role: z.literal("user", hint("case.turn_role")).optional(),
    content: z.union([spoken, z.array(z.looseObject({})).min(1)], hint("case.turn_content")),
  },
  { error: ({ code }) => (code === "invalid_type" ? hint("case.turn") : undefined) },
);

const simulatedUserSchema = z.strictObject(
  {
    persona: z.unknown().optional(),
    /** Given away only when the agent asks. */
    facts: z.unknown().optional(),
    ends_when: z.string().nullish(),
    /** Scripted turns count too. */
    max_turns: z.int().min(1).max(MAX_TURNS).nullish(),
  },
  { error: ({ code }) => (code === "invalid_type" ? hint("case.simulated_user") : undefined) },
);
export type SimulatedUser = z.output<typeof simulatedUserSchema> & { goal: unknown; max_turns: number };

const scriptSchema = z.object({
  turns: z
    .array(
      z.preprocess((turn) => (typeof turn === "string" ? { content: turn } : turn), messageSchema),
      { error: ({ code }) => (code === "invalid_type" ? hint("case.turns") : undefined) },
    )
    .max(MAX_TURNS)
    .default([]),
  simulated_user: simulatedUserSchema.optional(),
});

/** The scripted turns come first. A simulated user goes on from there. */
export type Script = { turns: unknown[]; user?: SimulatedUser };

function partsOf(given: Fields): Fields {
  return {
    turns: asksFor(given, ["turns"]) ? given.turns : undefined,
    simulated_user: hasSimulatedUser(given) ? given.simulated_user : undefined,
  };
}

/** Undefined for a case of one turn, and for one whose `turns` are some other harness's and can't be played. */
export function scriptOf(given: Fields): Script | undefined {
  const parts = partsOf(given);
  const read = (parts.turns ?? parts.simulated_user) === undefined ? undefined : scriptSchema.safeParse(parts).data;
  if (!read) return undefined;
  const { turns, simulated_user: user } = read;
  return {
    turns: turns.map(({ content }) => content),
    ...(user && { user: { ...user, goal: given.user_goal, max_turns: user.max_turns ?? DEFAULT_MAX_TURNS } }),
  };
}

/** What keeps one form of a case from being played. `own` is the case, or the variant that changes `plain`. */
export function findScriptIssues(own: Fields, plain?: Fields): Issue[] {
  const field = findUnplayable(own);
  if (field) return [issueAt(field, "case.conversation")];
  const checked = checkAgainst(scriptSchema, partsOf(own));
  if (!checked.ok) return checked.issues;

  const script = scriptOf({ ...plain, ...own });
  if (!script) return [];
  const { turns, user } = script;
  const issues = [
    Buffer.byteLength(JSON.stringify(turns)) > MAX_SCRIPT_BYTES &&
      issueAt("turns", "issue.too_large", { mib: MAX_SCRIPT_BYTES / 2 ** 20 }),
    user &&
      JSON.stringify(user).length > MAX_BRIEF_CHARS &&
      issueAt("simulated_user", "case.long_brief", { most: MAX_BRIEF_CHARS }),
    user &&
      turns.length >= user.max_turns &&
      issueAt("simulated_user.max_turns", "case.no_turn_left", { turns: turns.length }),
    // Its runs would be reported as perturbed, though the agent met nothing new.
    plain &&
      own.user_goal !== undefined &&
      own.turns === undefined &&
      !user &&
      issueAt("user_goal", "case.variant_goal"),
  ];
  return issues.filter((issue) => !!issue);
}
