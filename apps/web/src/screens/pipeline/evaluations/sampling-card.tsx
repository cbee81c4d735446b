import type { ReactNode } from "react";
import type { Evaluation } from "@/client/resources";
import { Badge } from "@/ui/badge";
import { Card } from "@/ui/card";
import { humanize } from "@/ui/format";
import { Code } from "@/ui/values";

/** Why this execution was taken, in figures that an auditor can recompute. */
export function SamplingCard({ evaluation }: { evaluation: Evaluation }): ReactNode {
  const { sampling, entry_path, outcome, execution_id, unit, conversation_id } = evaluation;
  const sampledId = (unit === "conversation" && conversation_id) || execution_id;
  return (
    <Card
      title="Sampling"
      actions={
        <>
          <Badge tone="accent">{humanize(entry_path)}</Badge>
          {sampling && <Badge>Revision {sampling.revision}</Badge>}
        </>
      }
    >
      {entry_path === "feedback" ? (
        <p>
          {sampling
            ? "This feedback is owed for every run, so it is evidence for the gate."
            : "It came as feedback. The policies test it, but it is evidence for the gate only where it is owed, and once a sweep has reached its run."}
        </p>
      ) : entry_path === "retry" ? (
        <p>
          An earlier version of the evaluator took it, and gave no score that the policies could test, or one whose
          alert was withdrawn. They test this one, but it is no evidence for the gate and stays out of traffic
          estimates.
        </p>
      ) : entry_path === "signal" ? (
        <p>
          The sample left it out, but it has a signal that this evaluator takes. The policies test its score, but it is
          no evidence for the gate and stays out of traffic estimates.
        </p>
      ) : !sampling ? (
        <p>It did not enter by sampling, so it is no evidence for the gate and stays out of traffic estimates.</p>
      ) : entry_path === "always" ? (
        <p>
          {unit === "execution" ? (
            <>
              Its outcome, <Code>{outcome}</Code>,
            </>
          ) : unit === "step" ? (
            "Its run's outcome"
          ) : (
            "A turn's outcome"
          )}{" "}
          is one that this evaluator always judges. The rate, <Code>{sampling.rate}</Code>, was not consulted.
        </p>
      ) : (
        <>
          <p>
            Its value, <Code>{sampling.value}</Code>, is below the rate, <Code>{sampling.rate}</Code>.
          </p>
          <div aria-hidden className="relative h-1.5 rounded-full bg-hover">
            <div className="h-full rounded-full bg-accent/35" style={{ width: `${100 * sampling.rate}%` }} />
            <div
              className="absolute -top-0.5 size-2.5 -translate-x-1/2 rounded-full bg-accent-solid ring-2 ring-surface"
              style={{ left: `${100 * sampling.value}%` }}
            />
          </div>
          <p className="text-muted text-xs/5">
            The value is the first 13 hex digits of the SHA-256 of <Code>{`${sampling.salt}:${sampledId}`}</Code> (salt,
            colon, id), divided by 16<sup>13</sup>.{unit === "step" && " A step is taken with its run."}
            {unit === "conversation" &&
              sampledId.startsWith("masked-") &&
              " Its id was hashed as it stood then, before any later masking or erasure."}
          </p>
        </>
      )}
    </Card>
  );
}
