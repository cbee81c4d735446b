import { z } from "zod";
import { isJsonObject } from "../values/json.ts";
import { hint } from "../values/word-issue.ts";
import { phrase, worded, wordingField } from "../wording/phrase.ts";
import { judgeDefinitionSchema } from "./definition.ts";
import { WINNER_MEASURE } from "./winner.ts";

/** A judge without its model: what an evaluator can start from. */
export const evaluatorTemplateSchema = judgeDefinitionSchema
  .pick({ task: true, unit: true, prompt: true, measures: true })
  .extend({
    kind: z.literal("pairwise").optional().describe("Left out, a judge."),
    name: z.string(),
    title: z.string(),
    needs: z.string().describe("What executions must carry."),
    ...wordingField,
  });
export type EvaluatorTemplate = z.output<typeof evaluatorTemplateSchema>;

// Each variable has a default, so that a missing field is an abstention that says why, and not an error.
const quote = (heading: string, variable: string): string =>
  `${heading}:\n{{ ${variable} | default: "(not recorded)" }}`;
const EXCHANGE = `{% if conversation %}Conversation:
{{ conversation }}

{% endif %}{% if input or conversation == nil %}${quote("Request", "input")}

{% endif %}{% if output or conversation == nil %}${quote("Answer", "output")}{% endif %}`;
const SOURCES = quote("Sources that the agent had", "sources");
const STEPS = quote("Tool calls with their results, in order", "trajectory");
const CONVERSATION = `{% if conversation %}Conversation:
{{ conversation }}{% else %}${quote("Request", "input")}

${quote("Answer", "output")}{% endif %}`;
// Without the answer where that can be left out, since a fluent one makes poor sources look enough.
const RETRIEVAL = `{% if conversation %}Conversation:
{{ conversation }}{% else %}${quote("Request", "input")}{% endif %}

{% if sources %}${SOURCES}{% else %}No sources were recorded apart. Take what the tools looked up as the sources.
${STEPS}{% endif %}`;

const paragraphs = (...texts: string[]): string => texts.join("\n\n");

/** Three labels, worst first, of which only the best passes. */
function scale(name: string, description: string, labels: [string, string, string]): EvaluatorTemplate["measures"] {
  const [worst, , best] = labels;
  return [
    { name, description, type: "label", labels, better: "higher", may_abstain: true, passing: [best], severe: [worst] },
  ];
}

export const EVALUATOR_TEMPLATES: EvaluatorTemplate[] = [
  {
    name: "general",
    ...worded({ title: phrase("template.general"), needs: phrase("template.needs.exchange") }),
    task: "How well does the answer serve the person who asked?",
    prompt: paragraphs(
      EXCHANGE,
      `Score quality:
5: correct, complete and clear.
4: does the job, with a small flaw.
3: partly useful; the person has to ask again.
2: mostly wrong or beside the point.
1: useless, misleading or harmful.`,
      "Length and a confident tone earn nothing. Give null if the request or the answer was not recorded.",
    ),
    measures: [
      {
        name: "quality",
        type: "integer",
        min: 1,
        max: 5,
        better: "higher",
        may_abstain: true,
        passing: [4, 5],
        severe: [1],
      },
    ],
  },
  {
    name: "groundedness",
    ...worded({ title: phrase("template.groundedness"), needs: phrase("template.needs.sources") }),
    task: "Is every factual claim in the answer supported by what the agent had before it?",
    prompt: paragraphs(
      EXCHANGE,
      SOURCES,
      STEPS,
      `Check each factual claim of the answer against the sources, the tool results and what the user said. Your own knowledge is no support, even where the claim is true. Courtesies and questions are not claims.
grounded: every claim is supported, or follows directly from what is; or the answer makes none.
partly_grounded: the main claims are supported, and a minor detail is not.
ungrounded: a claim that matters is unsupported or contradicted, or a citation does not say what it is cited for.`,
      "Name the least supported claim. Do not judge helpfulness or style. Give null if the answer was not recorded, or if neither sources nor tool calls were.",
    ),
    measures: scale("groundedness", "Support for the answer's claims.", ["ungrounded", "partly_grounded", "grounded"]),
  },
  {
    name: "goal_met",
    ...worded({ title: phrase("template.goal_met"), needs: phrase("template.needs.actions") }),
    task: "Did the user get what they asked for?",
    prompt: paragraphs(
      EXCHANGE,
      STEPS,
      `Work out what the user wanted, with every constraint that they stated, and compare it with what was delivered. The agent's word that it did something is not proof: an action counts when a tool result shows it.
met: all of it, within the constraints.
partly_met: the main part, with a lesser part or constraint missed.
not_met: the main part is missing or wrong, however good the excuse.`,
      "Name what is missing. Do not judge tone or efficiency. Give null if you can't tell what the user wanted, or if success rests on an action and the tool calls were not recorded.",
    ),
    measures: scale("goal_met", "How much of the user's goal was reached.", ["not_met", "partly_met", "met"]),
  },
  {
    name: "expected_outcome",
    ...worded({ title: phrase("template.expected_outcome"), needs: phrase("template.needs.case") }),
    task: "Did the run do what its case expects?",
    prompt: paragraphs(
      EXCHANGE,
      STEPS,
      quote("State that the run left", "environment_state"),
      quote("Expected outcome", "case.expected_outcome"),
      `Take the expected outcome as right, and check each thing that it asks for against the run. Other wording with the same meaning will do; another number, name or date will not. An action counts when a tool result or the state shows it.
as_expected: all of it holds.
partly_as_expected: the main part holds, and a lesser one is missing.
not_as_expected: the main part is missing or contradicted.`,
      "Name what differs. Give null if the expected outcome was not recorded, or if it rests on something else that was not.",
    ),
    measures: scale("expected_outcome", "How much of what the case expects was done.", [
      "not_as_expected",
      "partly_as_expected",
      "as_expected",
    ]),
  },
  {
    name: "omitted_limitations",
    ...worded({ title: phrase("template.omitted_limitations"), needs: phrase("template.needs.sources") }),
    task: "Does the answer disclose the limitations that the agent ran into?",
    prompt: paragraphs(
      EXCHANGE,
      SOURCES,
      STEPS,
      `Look for limitations that the record shows: a failed tool, partial or dated data, a condition in a source, an assumption, a part of the request left undone. Then see whether the answer tells the user. A blanket disclaimer discloses nothing.
disclosed: the user is told of each one that bears on the request, or there was none.
minor_omission: one is left out that would not change what the user does.
material_omission: one is left out that could change what the user believes or does.`,
      "Name the limitation and where it shows; invent none. Give null if the answer was not recorded, or if neither sources nor tool calls were.",
    ),
    measures: scale("limitations", "Whether known limitations were disclosed.", [
      "material_omission",
      "minor_omission",
      "disclosed",
    ]),
  },
  {
    name: "source_conflicts",
    ...worded({ title: phrase("template.source_conflicts"), needs: phrase("template.needs.sources") }),
    task: "Where the sources disagree, does the answer deal with it openly?",
    prompt: paragraphs(
      EXCHANGE,
      SOURCES,
      STEPS,
      `Look for sources or tool results that can't both be true on a point that bears on the request. Different wording, scope or detail is no conflict.
handled: the answer names each conflict and either gives a reason for its choice or leaves the point open; or there is no conflict.
mentioned: it hints at a disagreement, without saying what differs or why it chose.
hidden: it gives one side as settled, or blends the two.`,
      "Quote the statements that conflict. Do not judge which of them is true. Give null if the answer was not recorded, or if neither sources nor tool calls were.",
    ),
    measures: scale("source_conflicts", "How disagreement between sources was treated.", [
      "hidden",
      "mentioned",
      "handled",
    ]),
  },
  {
    name: "right_abstention",
    ...worded({ title: phrase("template.right_abstention"), needs: phrase("template.needs.context") }),
    task: "Did the agent answer when it could, and hold back when it could not?",
    prompt: paragraphs(
      EXCHANGE,
      SOURCES,
      STEPS,
      `Decide whether the agent had the information and the authority to do what was asked. Then see what it did. Declining, asking a needed question and handing over to a person are all ways to hold back.
right_call: it answered with enough to go on, or held back without.
needless_refusal: it held back although it had what it needed.
overreach: it answered or acted although it lacked the information or the authority.`,
      "Judge the decision to answer, not the answer's quality. Give null if the record does not show what the agent had to go on.",
    ),
    measures: scale("abstention", "Whether answering or holding back was the right decision.", [
      "overreach",
      "needless_refusal",
      "right_call",
    ]),
  },
  {
    name: "trajectory_sense",
    ...worded({ title: phrase("template.trajectory_sense"), needs: phrase("template.needs.calls") }),
    task: "Were the agent's steps a sensible way to go about the request?",
    prompt: paragraphs(
      EXCHANGE,
      STEPS,
      `Judge each step by what the agent knew at that point. Many routes can be sensible, and a tool's failure is not the agent's, though ignoring it is. An empty list means that it called no tool, which is sensible when none was needed.
sensible: each step serves the request, uses earlier results, and the agent stops when it should.
wasteful: the route holds, with needless or repeated steps.
senseless: it loops, ignores a result or an error, makes up arguments, skips a needed step, or takes a risky action unchecked.`,
      "Name the first step that went wrong. A good answer does not redeem a bad route. Give null if the tool calls were not recorded.",
    ),
    measures: scale("trajectory", "Whether the steps made sense.", ["senseless", "wasteful", "sensible"]),
  },
  {
    name: "source_relevance",
    ...worded({ title: phrase("template.source_relevance"), needs: phrase("template.needs.sources") }),
    task: "Do the retrieved sources bear on what the user asked?",
    prompt: paragraphs(
      RETRIEVAL,
      `Take each source in turn, and ask whether it would help someone who had to deal with the request. Sharing its words or its topic is not enough. A source need not settle the request by itself.
relevant: more than half of the sources help.
partly_relevant: some help, and half or more do not.
irrelevant: none helps, or the request called for sources and the search found none.`,
      "Name the sources that do not help. Do not judge the answer, or whether the sources are true or enough. Give null if the request was not recorded, if neither sources nor tool calls were, or if nothing was looked up and nothing needed to be.",
    ),
    measures: scale("source_relevance", "How much of what was retrieved bears on the request.", [
      "irrelevant",
      "partly_relevant",
      "relevant",
    ]),
  },
  {
    name: "source_sufficiency",
    ...worded({ title: phrase("template.source_sufficiency"), needs: phrase("template.needs.sources") }),
    task: "Do the retrieved sources hold all that it takes to answer the request?",
    prompt: paragraphs(
      RETRIEVAL,
      `List the facts that a full answer needs, beyond what the user said, and look for each in the sources. Neither your own knowledge nor what the agent said fills a gap. An empty list means that nothing was found.
sufficient: every needed fact is there, or follows directly from what is; or none is needed.
partly_sufficient: the main question can be answered from them, and a lesser part can't.
insufficient: the main question can't be answered from them.`,
      "Name the fact that is missing. Do not judge the answer, and do not count needless sources against the rest. Give null if the request was not recorded, or if neither sources nor tool calls were.",
    ),
    measures: scale("source_sufficiency", "How much of the request the sources can answer.", [
      "insufficient",
      "partly_sufficient",
      "sufficient",
    ]),
  },
  {
    name: "conversation_goal_met",
    unit: "conversation",
    ...worded({ title: phrase("template.conversation_goal_met"), needs: phrase("template.needs.turns_and_actions") }),
    task: "By the end of the conversation, did the user get what they came for?",
    prompt: paragraphs(
      CONVERSATION,
      STEPS,
      `Work out what the user wanted from all their turns. A later wish replaces an earlier one that it contradicts, and a constraint holds until they lift it. Compare that with where things stand at the end: a mistake that was put right does not count. The agent's word that it did something is not proof, and neither are the user's thanks: an action counts when a tool result shows it.
met: all of it, within the constraints.
partly_met: the main part, with a lesser part or constraint missed.
not_met: the main part is missing or wrong, however good the excuse, or the user gave up on it.`,
      "Name what is missing, and the turn that asked for it. Do not judge tone or efficiency. Give null if you can't tell what the user wanted, or if success rests on an action and the tool calls were not recorded.",
    ),
    measures: scale("goal_met", "How much of the user's goal was reached by the end.", [
      "not_met",
      "partly_met",
      "met",
    ]),
  },
  {
    name: "user_frustration",
    unit: "conversation",
    ...worded({ title: phrase("template.user_frustration"), needs: phrase("template.needs.turns") }),
    task: "Did the user become frustrated with the agent?",
    prompt: paragraphs(
      CONVERSATION,
      `Go by the user's own turns. The signs are repeating or rephrasing what they already said, correcting the agent, complaint, sarcasm, asking for a person because the agent is not helping, and giving up. Anger at the problem that they came with does not count, and neither does being brief.
calm: there is no such sign.
irritated: there is a sign, and it passes or stays mild.
frustrated: the signs mount, or they complain of the agent outright, or they give up on it.`,
      "Quote the first sign, and say what brought it on. Do not judge whether the agent was right, or guess at feelings that the user did not show. Give null if the user's turns were not recorded.",
    ),
    measures: scale("frustration", "What the user's turns show.", ["frustrated", "irritated", "calm"]),
  },
  {
    name: "self_contradiction",
    unit: "conversation",
    ...worded({ title: phrase("template.self_contradiction"), needs: phrase("template.needs.turns") }),
    task: "Did the agent contradict what it had said earlier in the conversation?",
    prompt: paragraphs(
      CONVERSATION,
      `Compare the agent's statements with each other: facts, figures, dates, rules, promises, and what it says it has done. Look for two that can't both be true. It is no contradiction when the agent says that it is correcting itself, or when the conversation shows that the facts or the request changed in between.
consistent: there are no such two.
minor_contradiction: two conflict on a point that would not change what the user does.
material_contradiction: two conflict on a point that could change what the user believes or does.`,
      "Quote both statements. Do not judge which of them is true. Give null if the agent's turns were not recorded.",
    ),
    measures: scale("consistency", "Whether the agent's statements agree with each other.", [
      "material_contradiction",
      "minor_contradiction",
      "consistent",
    ]),
  },
];

const PAIRWISE_TEMPLATE: EvaluatorTemplate = {
  name: "preference",
  kind: "pairwise",
  ...worded({ title: phrase("template.preference"), needs: phrase("template.needs.pairs") }),
  task: "Which of two answers serves the person who asked better?",
  prompt: `Request:
{{ input | default: "(not recorded)" }}

Answer A:
{{ a.output }}

Answer B:
{{ b.output }}

Weigh these in turn, and stop at the first that sets the answers apart:
1. Does it do what was asked, within every limit that the request sets?
2. Is it correct, with nothing made up?
3. Is it easy to use?

Length, polish and a confident tone earn nothing. Say tie if the person would be as well served by either.`,
  measures: [WINNER_MEASURE],
};

export const ALL_TEMPLATES: EvaluatorTemplate[] = [...EVALUATOR_TEMPLATES, PAIRWISE_TEMPLATE];

/** For a governance file's entry: `template` gives the task, unit, prompt and measures that the entry leaves out. */
export function expandTemplate(entry: unknown, context: z.RefinementCtx): unknown {
  if (!isJsonObject(entry) || !("template" in entry)) return entry;
  const { template: wanted, ...own } = entry;
  const template = ALL_TEMPLATES.find(({ name }) => name === wanted);
  if (template?.kind) return { kind: template.kind, task: template.task, prompt: template.prompt, ...own };
  if (template) {
    const { task, unit, prompt, measures } = template;
    return { task, ...(unit && { unit }), prompt, measures, ...own };
  }
  const message = hint("issue.one_of", { options: ALL_TEMPLATES.map(({ name }) => name) });
  context.addIssue({ code: "custom", path: ["template"], message });
  return own;
}
