import type { ReactNode } from "react";
import { useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Agent } from "@/client/resources";
import { useCan } from "@/client/session";
import { UncheckedBadge } from "@/screens/release/gate/finding";
import { humanize } from "@/ui/format";
import { Section } from "@/ui/page";
import { TextLink } from "@/ui/text-link";
import { Muted, Time } from "@/ui/values";
import { RollBackActions } from "./roll-back-dialog.tsx";

export function Environments({ agent }: { agent: Agent }): ReactNode {
  const canPromote = useCan("promote");
  const moves = useApiAll("GET /promotions", { agent: agent.name }).data ?? [];
  const harms = useApiAll("GET /harms", { agent: agent.name, status: "standing" }).data;
  return (
    <Section title="Environments">
      <ol aria-label="Environments" className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] gap-3">
        {agent.environments.map(({ name, version, since, kind }, index) => {
          const harm = harms?.find((standing) => standing.version === version);
          const newest = index === 0 ? agent.latest_version : null;
          return (
            <li key={name} className="flex items-start justify-between gap-3 rounded-lg border p-4">
              <div className="wrap-anywhere min-w-0">
                <p className="font-medium text-muted">{name}</p>
                <p className="font-semibold text-lg">{version ?? newest ?? <Muted>No version</Muted>}</p>
                <p className="text-muted text-xs">
                  {kind ? (
                    <>
                      {humanize(kind)}, <Time value={since} />
                    </>
                  ) : index === 0 ? (
                    "Every version starts here"
                  ) : (
                    "Nothing has been promoted here"
                  )}
                </p>
                {kind === "promotion" && <UncheckedBadge findings={moves.find(({ to }) => to === name)?.risks} />}
                {harm && (
                  <p className="mt-1 text-xs">
                    <TextLink href={paths.agent(agent.name, { version: harm.version, to: name })}>
                      Harm stands against it, from {harm.environment}
                    </TextLink>
                  </p>
                )}
              </div>
              {canPromote && harms && (
                <RollBackActions
                  agent={agent.name}
                  to={name}
                  moves={moves.filter(({ to }) => to === name)}
                  harms={harms}
                />
              )}
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
