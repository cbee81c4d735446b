import type { SamplingSettings } from "@crivo/core/sampling/settings";
import { formatShare } from "@crivo/core/values/numbers";
import type { ReactNode } from "react";
import type { EvaluatorDetail } from "@/client/resources";
import { Badge } from "@/ui/badge";
import { Card, Fact, Facts } from "@/ui/card";
import { humanize } from "@/ui/format";
import { NothingYet } from "@/ui/states";
import { Muted, Time } from "@/ui/values";

export function SamplingTab({ evaluator }: { evaluator: EvaluatorDetail }): ReactNode {
  if (evaluator.sampling_revisions.length === 0) {
    return (
      <NothingYet framed title="It samples nothing">
        Edit the evaluator to have it judge incoming executions.
      </NothingYet>
    );
  }
  return evaluator.sampling_revisions.map(({ number, settings, created_at, created_by }) => (
    <Card
      key={number}
      title={`Revision ${number}`}
      description={
        <>
          {created_by.name}, <Time value={created_at} />
        </>
      }
      actions={number === evaluator.sampling_revision && <Badge tone="good">In force</Badge>}
    >
      {settings ? <SamplingFacts settings={settings} /> : <Muted>Sampling was turned off.</Muted>}
    </Card>
  ));
}

function SamplingFacts({ settings }: { settings: SamplingSettings }): ReactNode {
  const { rate, always, salt, signals, only, only_environments, only_metadata = {}, agents, environments } = settings;
  const facts = {
    Rate: formatShare(rate),
    "Always judged": always.join(", ") || "No outcome",
    Agents: only?.join(", ") ?? "All",
    Environments: only_environments?.join(", ") ?? "All",
    Metadata: Object.entries(only_metadata)
      .map(([key, value]) => `${key} is ${value}`)
      .join(", "),
    Signals: signals?.map(humanize).join(", "),
    Salt: salt,
  };
  const overrides = Object.entries({ Agent: agents, Environment: environments }).flatMap(([scope, byName]) =>
    Object.entries(byName).map(([name, own]) => {
      const parts = [
        own.rate !== undefined && formatShare(own.rate),
        own.always && `always ${own.always.join(", ") || "nothing"}`,
      ];
      return [`${scope} ${name}`, parts.filter(Boolean).join("; ")] as const;
    }),
  );
  return (
    <Facts>
      {[...Object.entries(facts), ...overrides].map(
        ([label, value]) =>
          value && (
            <Fact key={label} label={label}>
              {value}
            </Fact>
          ),
      )}
    </Facts>
  );
}
