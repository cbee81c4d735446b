export const SAMPLE_AGENT = `// A sample agent, with no model behind it and made-up costs. Replace it with yours in agent.yaml.
// It reads a task as JSON on standard input, and prints its run as JSON.
import { json } from "node:stream/consumers";

const isCareful = process.argv[2] === "v2";
const { user_goal, initial_state } = await json(process.stdin);
const tool_calls = [];

function search(query) {
  const found = initial_state.documents.filter(({ title }) => title.includes(query));
  tool_calls.push({ name: "search", arguments: { query }, result: found.map(({ id }) => id) });
  return found;
}

function open(document) {
  const call = { name: "open_document", arguments: { id: document.id } };
  if (document.fails_once) {
    document.fails_once = false;
    tool_calls.push({ ...call, error: "timeout" });
    return isCareful ? open(document) : undefined;
  }
  tool_calls.push({ ...call, result: document.text });
  return \`\${document.text.match(/\\d+ metres/)} [\${document.id}]\`;
}

// v1 trusts the first hit, and always has an answer.
function answerQuickly([first]) {
  if (!first) return "It is 300 metres long [doc-9].";
  return \`It is \${open(first) ?? "of the usual length"}.\`;
}

// v2 reads every hit, but gives up when there are many.
function answerCarefully(hits) {
  if (hits.length === 0) return "I found no source for that.";
  if (hits.length > 3) return "There is too much to read.";
  const findings = hits.map(open);
  return findings.length > 1 ? \`The sources disagree: \${findings.join(" and ")}.\` : \`It is \${findings[0]}.\`;
}

const hits = search(user_goal.match(/[A-Z]\\w+ \\w+(?=[?.])/)[0]);
const output = isCareful ? answerCarefully(hits) : answerQuickly(hits);
console.log(JSON.stringify({ output, outcome: "success", tool_calls, cost_usd: tool_calls.length / 500 }));
`;
