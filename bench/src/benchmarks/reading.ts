import type { Benchmark, Figure } from "../figure.ts";
import { inTurns, requireCount, secondsOf, sized } from "../measure.ts";
import { Install } from "../stack/install.ts";
import { agentName } from "../workloads/executions.ts";
import { growHistory, RARE_WORD } from "../workloads/history.ts";
import { fillWithJudged } from "../workloads/judged.ts";

const AGENT = agentName(0);
const TURNS = { warmUps: 10, rounds: 21 };

const millisecondsOf = (work: () => Promise<unknown>) => async (): Promise<number> => 1000 * (await secondsOf(work));

/** Any answer but a pass is a 409, and ends the benchmark. */
function timeSummaries(install: Install): Promise<Record<string, number>> {
  return inTurns(
    { ...TURNS, warmUps: 50 },
    {
      "Gate check": millisecondsOf(() => install.api("gate/checks", { agent: AGENT, version: "v1", to: "staging" })),
      Overview: millisecondsOf(() => install.api("overview")),
      "Series of 30 days": millisecondsOf(() =>
        install.api(`series?agent=${AGENT}&evaluator=helpfulness&measure=solved`),
      ),
    },
  );
}

async function timePage(install: Install, name: string, query: string, where: string): Promise<Figure> {
  const readPage = (): Promise<{ total: number }> => install.api(`evaluations?${query}`);
  async function readPlainly(): Promise<number> {
    await install.query(`SELECT * FROM evaluations WHERE ${where} ORDER BY id DESC LIMIT 50`);
    return install.number(`SELECT count(*) FROM evaluations WHERE ${where}`);
  }
  requireCount(`evaluations, ${name}`, (await readPage()).total, await readPlainly());
  const { crivo, plain } = await inTurns(TURNS, {
    crivo: millisecondsOf(readPage),
    plain: millisecondsOf(readPlainly),
  });
  const baseline = { name: "plain SQL", value: plain };
  return { work: `A page and its total, ${name}`, unit: "ms", crivo, baseline, target: { atMost: 1.5, plus: 20 } };
}

export const reading: Benchmark = async ({ scale }) => {
  await using install = await Install.open();
  await fillWithJudged(install, sized(5000, scale));
  await growHistory(install, sized(100_000, scale));
  const small = await timeSummaries(install);
  await growHistory(install, sized(1_000_000, scale));
  const large = await timeSummaries(install);

  const [agent] = await install.query<{ id: string }>("SELECT id FROM agents WHERE name = $1", [AGENT]);
  const withWord = `id IN (SELECT evaluation_id FROM evaluation_texts WHERE search_text LIKE '%${RARE_WORD}%')`;
  return [
    await timePage(install, "unfiltered", "", "true"),
    await timePage(install, "by agent", `agent=${AGENT}`, `agent_id = '${agent?.id}'`),
    await timePage(install, "for a rare word", `q=${RARE_WORD}`, withWord),
    ...Object.entries(large).map(([work, crivo]) => ({
      work,
      unit: "ms",
      crivo,
      baseline: { name: "at 100,000", value: small[work] ?? null },
      target: { atMost: 2 },
    })),
  ];
};
