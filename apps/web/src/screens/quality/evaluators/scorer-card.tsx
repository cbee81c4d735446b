import type { Measure } from "@crivo/core/evaluators/measure";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { EvaluatorDetail } from "@/client/resources";
import { Card, CountFact, Fact, Facts } from "@/ui/card";
import { Snippet } from "@/ui/copy-button";
import { Disclosure } from "@/ui/disclosure";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { Count, Muted, Time } from "@/ui/values";

type Queue = RouteOutput<"GET /evaluators/{name}/scorer">["versions"][number];

/** What waits for a code evaluator's scorer, and how to run one. */
export function ScorerCard({ evaluator }: { evaluator: EvaluatorDetail }): ReactNode {
  const { name } = evaluator;
  const live = evaluator.current_version ?? evaluator.draft_version;
  const query = useApi("GET /evaluators/{name}/scorer", { name }, { pollWhile: () => true, pollMs: 5000 });
  const queueOf = ({ number, queued }: Queue): ReactNode => (
    <TextLink href={paths.evaluations({ evaluator: name, evaluator_version: String(number), status: "queued" })}>
      <Count value={queued} />
    </TextLink>
  );
  return (
    <Card
      title="Your scorer"
      description="It runs in your process. Crivo chooses the runs, and the gate waits for their scores."
    >
      <Loaded query={query} what="the scorer's queue">
        {({ versions }) => {
          const own = versions.find(({ number }) => number === live?.number);
          if (!own || !live) return null;
          const others = versions.filter((one) => one !== own && one.queued > 0);
          const snippets = writeSnippets(name, own.revision, live.measures);
          return (
            <>
              <Facts>
                <Fact label="Revision">{own.revision}</Fact>
                <Fact label="Waiting">{queueOf(own)}</Fact>
                <CountFact label="Of those, claimed" value={own.leased} />
                <Fact label="Oldest queued">
                  {own.oldest_at ? <Time value={own.oldest_at} /> : <Muted>None</Muted>}
                </Fact>
                <Fact label="Last asked for work">
                  {own.last_claimed_at ? <Time value={own.last_claimed_at} /> : <Muted>Never</Muted>}
                </Fact>
                {own.last_claimed_by && <Fact label="Asked by">{own.last_claimed_by.name}</Fact>}
              </Facts>
              {others.map((other) => (
                <p key={other.number}>
                  Version {other.number} has {queueOf(other)} waiting for revision {other.revision}. A scorer takes
                  those by naming that version.
                </p>
              ))}
              <Disclosure summary="How to run it" defaultOpen={own.last_claimed_at === null}>
                <p className="mb-2 text-muted">Set CRIVO_URL, and CRIVO_API_KEY to a key with the scope score.</p>
                <div className="grid items-start gap-3 lg:grid-cols-2">
                  <Snippet text={snippets.python} what="the Python" />
                  <Snippet text={snippets.typescript} what="the TypeScript" />
                </div>
              </Disclosure>
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

/** A JSON string is a string in both languages, so a name stays text. The scores are left out, so that none is made up. */
function writeSnippets(name: string, revision: string, measures: Measure[]): Record<"python" | "typescript", string> {
  const [quotedName, quotedRevision] = [name, revision].map((text) => JSON.stringify(text));
  const scores = `{${measures.map((measure) => `${JSON.stringify(measure.name)}: ...`).join(", ")}}`;
  return {
    python: `from crivo import Crivo

def score(execution):
    return {"scores": ${scores}, "rationale": ...}

Crivo().run_scorer(${quotedName}, score, revision=${quotedRevision})`,
    typescript: `import { Crivo } from "@crivo/sdk";

const score = async (execution) =>
  ({ scores: ${scores}, rationale: ... });

await new Crivo().runScorer(${quotedName}, score, { revision: ${quotedRevision} });`,
  };
}
