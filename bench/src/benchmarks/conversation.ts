import type { Benchmark } from "../figure.ts";
import { inTurns, requireCount, secondsOf, times, until } from "../measure.ts";
import { avoidScheduledSweep, Install } from "../stack/install.ts";
import { startStandIn } from "../stack/stand-in.ts";
import { shortExecution } from "../workloads/executions.ts";
import { govern } from "../workloads/governance.ts";
import { Prose } from "../workloads/prose.ts";

const [SHORT, LONG] = [50, 200];
/** Each round has this many conversations at once, so that their turns outweigh a sweep's fixed cost. */
const AT_ONCE = 20;
const TURNS_A_SWEEP = 10;

/** Turns of conversations that never go idle, sent as they happen, with sweeps in between. */
export const conversation: Benchmark = async () => {
  await using install = await Install.open();
  await using judge = await startStandIn(0);
  await govern(install, judge, { rate: 1, concurrency: 64 }, { unit: "conversation", prompt: "{{ conversation }}" });
  await avoidScheduledSweep(120);
  const prose = new Prose(2);
  const bytes = new Map<number, number>();

  async function talk(turns: number, round: number): Promise<number> {
    const size = (): Promise<number> => install.number("SELECT pg_database_size(current_database())");
    const judged = (): Promise<number> => install.number("SELECT count(*) FROM attempts");
    const [sizeBefore, judgedBefore] = [await size(), await judged()];
    const seconds = await secondsOf(async () => {
      for (let turn = 1; turn <= turns; turn++) {
        const executions = times(AT_ONCE, (index) => ({
          ...shortExecution("support"),
          conversation_id: `${turns}-${round}-${index}`,
          conversation_ended: turn === turns,
          input: prose.take(400),
          output: prose.take(1000),
          tool_calls: [],
        }));
        await install.api("executions", { executions });
        if (turn % TURNS_A_SWEEP === 0) await install.sweep("done");
      }
    });
    await until("all is sealed", async () => (await install.number("SELECT count(*) FROM unsealed_records")) === 0);
    requireCount("calls to the judge", (await judged()) - judgedBefore, AT_ONCE);
    await install.query("VACUUM");
    bytes.set(turns, ((await size()) - sizeBefore) / (turns * AT_ONCE));
    return (1000 * seconds) / (turns * AT_ONCE);
  }

  const { short, long } = await inTurns(
    { warmUps: 1, rounds: 3 },
    { short: (round) => talk(SHORT, round), long: (round) => talk(LONG, round) },
  );
  const [name, target] = [`in one of ${SHORT}`, { atMost: 1.25 }];
  return [
    { work: `Time for a turn of ${LONG}`, unit: "ms", crivo: long, baseline: { name, value: short }, target },
    {
      work: `Stored for a turn of ${LONG}`,
      unit: "bytes",
      crivo: bytes.get(LONG) ?? Number.NaN,
      baseline: { name, value: bytes.get(SHORT) ?? null },
      target,
    },
  ];
};
