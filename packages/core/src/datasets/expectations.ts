// A case's fields that are meant for a grader or for the agent, and could be lost on the way.
import { toComparable } from "../files/column-path.ts";
import { asksFor, type CasePath } from "../rules/case-paths.ts";
import { isJsonObject } from "../values/json.ts";

type Fields = Readonly<Record<string, unknown>>;

/** How other tools name an answer key, and near misses of the tool lists. */
const ANSWER_KEY =
  /^(expect|must|forbid|required?(tool|action)|(dis)?allowed(tool|action)|groundtruth|assert|rubric|(success|evaluation)?criteria$)|^(reference|gold|golden|ideal|correct|target)?(answer|output|response|solution)s?$|^(reference|gold|golden|ideal|target)s?$/;
const READ_BY_CRIVO = new Set(["expected_outcome", "required_tools", "allowed_tools", "forbidden_actions"]);

/** Other names and forms of `turns` and `simulated_user`, such as a spreadsheet's column for each turn. */
const CONVERSATION =
  /^((user)?turns|(user)?turns?\d+(content)?|messages|conversation|dialog(ue)?|(chat|conversation|message)?history|followups?|simulateduser(persona|facts|endswhen|maxturns)?)$/;
const PLAYED = ["turns", "simulated_user"];

/** Each thing that the case expects of a run, apart from its tool lists. */
export function expectationsOf(given: Fields): CasePath[] {
  const within = (path: CasePath, value: unknown): CasePath[] => {
    const isGroup = isJsonObject(value) && (path.length === 1 || (path.length === 2 && path[1] === "arguments"));
    return isGroup ? Object.entries(value).flatMap(([key, member]) => within([...path, key], member)) : [path];
  };
  const others = Object.keys(given).filter((key) => !READ_BY_CRIVO.has(key) && ANSWER_KEY.test(toComparable(key)));
  return [...within(["expected_outcome"], given.expected_outcome), ...others.map((key) => [key])].filter((path) =>
    asksFor(given, path),
  );
}

/** As messages name it. The tool whose arguments are expected is left out, since that is part of a holdout's content. */
export function nameExpectation(path: CasePath): string {
  return path.slice(0, 2).join(".");
}

/** An empty one is a user with nothing but the case's goal. */
export function hasSimulatedUser({ simulated_user: user }: Fields): boolean {
  return user != null && user !== "" && user !== false;
}

/** A field that holds turns of a conversation under a name that Crivo does not play. */
export function findUnplayable(given: Fields): string | undefined {
  return Object.keys(given).find(
    (key) => !PLAYED.includes(key) && CONVERSATION.test(toComparable(key)) && asksFor(given, [key]),
  );
}

/** A field that makes the case more than one call of the agent, if any does. */
export function findConversation(given: Fields): string | undefined {
  if (asksFor(given, ["turns"])) return "turns";
  return hasSimulatedUser(given) ? "simulated_user" : findUnplayable(given);
}
