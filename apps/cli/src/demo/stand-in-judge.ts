import type { Scores } from "@crivo/core/evaluators/measure";
import { distilRationales } from "@crivo/judges/stand-in/distil-rationales";
import type { StandInReply, StandInRequest } from "@crivo/judges/stand-in/start-stand-in";

/** Stands in for a model: it compares the citations in the prompt's answer with the prompt's sources. */
export function answerAsStandIn({ prompt }: Pick<StandInRequest, "prompt">): StandInReply {
  const guidelines = distilRationales(prompt);
  if (guidelines) return guidelines;
  const judgment = prompt.includes("kept_to_instructions") ? judgeConversation(prompt) : judgeAnswer(prompt);
  if (!judgment)
    return { status: 400, text: "The stand-in can only judge the demo's own prompts. Add a real provider." };
  const { finding, scores } = judgment;
  const text = JSON.stringify({ rationale: `Stand-in judge, not a model: ${finding}`, scores });
  return { text, usage: { input_tokens: Math.ceil(prompt.length / 4), output_tokens: Math.ceil(text.length / 4) } };
}

type Judgment = { finding: string; scores: Scores };

function judgeAnswer(prompt: string): Judgment | undefined {
  const [sources, answer] = [readBlock(prompt, "Sources"), readBlock(prompt, "Answer")];
  if (sources === undefined || answer === undefined) return undefined;
  const judge = prompt.includes("citations_valid") ? judgeGroundedness : judgeCompleteness;
  return judge(findDocumentIds(answer), findDocumentIds(sources));
}

function judgeConversation(prompt: string): Judgment | undefined {
  const conversation = readBlock(prompt, "Conversation");
  if (conversation === undefined) return undefined;
  const withdrawn = /Leave out (doc-\d+).*\[\1\]/s.exec(conversation)?.[1];
  return withdrawn
    ? {
        finding: `the user ruled out ${withdrawn}, and a later answer cites it.`,
        scores: { kept_to_instructions: false },
      }
    : { finding: "no answer cites a document that the user had ruled out.", scores: { kept_to_instructions: true } };
}

/** What the demo's script says of a run, where a person would review it. */
export function reviewByScript({
  output,
  sources,
}: {
  output?: unknown;
  sources?: unknown;
}): Judgment & { rationale: string } {
  const judgment = judgeGroundedness(findDocumentIds(String(output)), findDocumentIds(JSON.stringify(sources)));
  return { ...judgment, rationale: `The demo's script, not a person: ${judgment.finding}` };
}

function judgeGroundedness(cited: string[], retrieved: string[]): Judgment {
  if (!cited.length && retrieved.length) {
    const finding = "the answer invents no source, but rests on none of those retrieved.";
    return { finding, scores: { citations_valid: true, support: 1 } };
  }
  const invented = cited.filter((id) => !retrieved.includes(id));
  if (!invented.length) {
    const finding = cited.length
      ? `every citation (${cited.join(", ")}) is among the retrieved sources.`
      : "the answer cites nothing, so it invents no source.";
    return { finding, scores: { citations_valid: true, support: 5 } };
  }
  return {
    finding: `the answer cites ${invented.join(", ")}, which the agent never retrieved.`,
    scores: { citations_valid: false, support: 1 + Math.floor(3 * (1 - invented.length / cited.length)) },
  };
}

function judgeCompleteness(cited: string[], retrieved: string[]): Judgment {
  const unused = retrieved.filter((id) => !cited.includes(id));
  if (unused.length === retrieved.length) {
    return { finding: "the answer draws on no source.", scores: { coverage: "none" } };
  }
  return unused.length
    ? { finding: `the answer leaves out what ${unused.join(" and ")} found.`, scores: { coverage: "partial" } }
    : { finding: "the answer draws on every retrieved source.", scores: { coverage: "full" } };
}

function readBlock(prompt: string, heading: string): string | undefined {
  return new RegExp(`^${heading}: <(data-\\w+)>(.*?)</\\1>`, "ms").exec(prompt)?.[2];
}

function findDocumentIds(text: string): string[] {
  return [...new Set(text.match(/\bdoc-\d+/g))];
}
