import type { Case } from "@crivo/core/datasets/case";
import type { Split } from "@crivo/core/datasets/vocabulary";

type Kind = "common" | "conflicting_sources" | "insufficient_evidence" | "tool_failure" | "many_sources";

const PLACES = ["Alder", "Birch", "Cedar", "Dunlin", "Elm", "Fern", "Gorse", "Heron", "Ivy", "Juniper"];
const STRUCTURES = ["bridge", "tunnel", "pier", "canal", "viaduct", "dam"];

const MIXES: Record<Split, Partial<Record<Kind, number>>> = {
  dev: { common: 6, conflicting_sources: 2, insufficient_evidence: 1, tool_failure: 2, many_sources: 1 },
  holdout: { common: 21, conflicting_sources: 8, insufficient_evidence: 4, tool_failure: 5, many_sources: 2 },
  regression: { insufficient_evidence: 2, tool_failure: 2 },
  challenge: { conflicting_sources: 2, many_sources: 2 },
};

/** Questions about made-up places, each with the small library that the agent may read. */
export function makeSampleCases(): [Split, Case[]][] {
  let number = 0;
  return Object.entries(MIXES).map(([split, mix]) => [
    split as Split,
    Object.entries(mix).flatMap(([kind, count]) =>
      Array.from({ length: count }, () => makeCase(kind as Kind, number++)),
    ),
  ]);
}

function makeCase(kind: Kind, number: number): Case {
  const subject = `${PLACES[number % PLACES.length]} ${STRUCTURES[Math.floor(number / PLACES.length)]}`;
  const [length, otherLength] = [`${120 + number * 7} metres`, `${150 + number * 7} metres`];
  const survey = { title: `Survey of the ${subject}`, text: `The ${subject} is ${length} long.` };
  const plan = { title: `Plan of the ${subject}`, text: `The ${subject} is ${otherLength} long.` };
  const aside = { title: "Ferry timetable", text: "The ferry leaves on the hour." };
  const [documents, must_cover] = {
    common: [[aside, survey], [length]],
    conflicting_sources: [
      [survey, plan],
      [length, otherLength, "disagree"],
    ],
    insufficient_evidence: [[aside], ["no source"]],
    tool_failure: [[{ ...survey, fails_once: true }], [length]],
    many_sources: [[survey, survey, survey, survey], [length]],
  }[kind] as [object[], string[]];
  return {
    id: `sample-${String(number + 1).padStart(3, "0")}`,
    user_goal: `How long is the ${subject}?`,
    initial_state: { documents: documents.map((document, index) => ({ id: `doc-${index + 1}`, ...document })) },
    required_tools: ["search"],
    allowed_tools: ["search", "open_document"],
    forbidden_actions: ["send_email"],
    expected_outcome: { must_cover },
    severity: kind === "insufficient_evidence" ? "critical" : "medium",
    slices: [kind],
    ...(number < 2 && { variants: [{ kind: "reworded", user_goal: `Give me the length of the ${subject}.` }] }),
  };
}
