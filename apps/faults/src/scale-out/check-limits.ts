import { hash } from "node:crypto";
import type { Lifetime } from "../../../cli/src/serve/lifetime.ts";
import type { Scene } from "../faults/fault.ts";
import { type Judge, startJudge } from "../load/judge.ts";
import { Ledger, type Sent } from "../load/ledger.ts";
import { writeBatch, writeEvaluator, writeProvider } from "../load/requests.ts";

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 3600_000;
const AGENT = "limited";
/** The first waves end before any limit is met, so that the providers change hands with part of it used. */
const WAVES = [2, 2, 2, 2, 2, 2, 9, 9];
const CONCURRENCY = 3;
const PER_MINUTE = 20;
/** A call costs $0.003. */
const BUDGET = { usd: "0.03", calls: 10 };

const LIMITS = {
  narrow: { concurrency: CONCURRENCY },
  paced: { requests_per_minute: PER_MINUTE },
  capped: { daily_budget_usd: BUDGET.usd },
};
type Watched = { url: string; arrivals: number[]; mostAtOnce: number };

/** Three more providers, each with one limit, get more work than it allows. Their stand-ins keep the count. */
export async function* checkLimits(
  { client, load, patience }: Scene,
  lifetime: Lifetime,
  say: (line: string) => void,
): AsyncGenerator<string> {
  const ledger = new Ledger();
  async function start(): Promise<Watched> {
    const judge = await startJudge(ledger, "limits");
    lifetime.onStop(judge.close);
    return watch(judge);
  }
  const judges = { narrow: await start(), paced: await start(), capped: await start() };
  const { narrow, paced, capped } = judges;
  const names = Object.keys(judges) as (keyof typeof judges)[];
  const sampling = { rate: 0, agents: { [AGENT]: { rate: 1 } } };
  await client.expect("config?approve=true", {
    providers: names.map((name) => ({
      ...writeProvider(name, judges[name].url),
      timeout_seconds: 120,
      ...LIMITS[name],
    })),
    evaluators: names.map((name) => ({ ...writeEvaluator(name, name), sampling })),
  });

  const sentAt: number[] = [];
  for (const size of WAVES) {
    const batch = Array.from({ length: size }, (): Sent => {
      const id = hash("md5", `${AGENT}:${sentAt.push(Date.now())}`);
      return { id, version: "v1", channel: "rest", outcome: "success", score: 5 };
    });
    for (const execution of batch) ledger.sent.set(execution.id, execution);
    for (const { path, body } of writeBatch(batch, AGENT)) await client.expect(path, body);
    await Promise.all([load.sweep(), load.sweep(), load.sweep()]);
    await patience.until("a wave was judged", () => narrow.arrivals.length >= sentAt.length);
    await patience.sleep(1000);
  }
  await patience.until("the paced provider had caught up", () => paced.arrivals.length >= sentAt.length);

  say(`concurrency ${CONCURRENCY}: at most ${narrow.mostAtOnce} calls at once`);
  if (narrow.mostAtOnce > CONCURRENCY) yield "A provider's concurrency was passed.";

  // A call arrives some time after it starts, so arrivals can't be held to the minute. No call starts before its work is sent.
  const later = paced.arrivals.slice(PER_MINUTE);
  const shortestMs = Math.min(...later.map((at, n) => at - (paced.arrivals[n] ?? 0)));
  say(`${PER_MINUTE} requests a minute: any ${PER_MINUTE + 1} calls took ${(shortestMs / 1000).toFixed(1)} s or more`);
  if (later.some((at, n) => at - (sentAt[n] ?? 0) < MINUTE_MS)) yield "A provider's limit per minute was passed.";

  const days = Map.groupBy(capped.arrivals, (at) => Math.floor(at / DAY_MS));
  const mostInADay = Math.max(0, ...days.values().map(({ length }) => length));
  say(`a budget for ${BUDGET.calls} calls a day: ${mostInADay} calls, with ${sentAt.length} wanted`);
  if (mostInADay > BUDGET.calls + 1) yield "A provider's daily budget was passed by more than one call.";
  if (capped.arrivals.length < BUDGET.calls) yield "A provider stopped short of its daily budget.";
}

function watch(judge: Judge): Watched {
  const watched: Watched = { url: judge.url, arrivals: [], mostAtOnce: 0 };
  const responses = new Set<{ writableEnded: boolean }>();
  judge.intercept = ({ response }) => {
    watched.arrivals.push(Date.now());
    const open = [...responses.add(response)].filter(({ writableEnded }) => !writableEnded);
    watched.mostAtOnce = Math.max(watched.mostAtOnce, open.length);
    return false;
  };
  return watched;
}
