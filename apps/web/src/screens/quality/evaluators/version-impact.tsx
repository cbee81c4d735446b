import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";

/** The gates that would shut if this version became current. */
export function VersionImpact({ name, number }: { name: string; number: number }): ReactNode {
  const query = useApi("GET /evaluators/{name}/versions/{number}/impact", { name, number });
  return (
    <Loaded query={query} what="the effect on gates">
      {({ block_policies, gates, is_complete }) => {
        const limit = !is_complete && "Only the 50 agent versions with the newest scores were looked at.";
        if (block_policies.length === 0)
          return <Notice>No block policy rests on this evaluator, so no gate changes.</Notice>;
        if (gates.length === 0)
          return (
            <Notice tone={is_complete ? "good" : "warn"}>On the scores so far, it would shut no gate. {limit}</Notice>
          );
        return (
          <Notice tone="warn" title="Gates that it would shut">
            <ul className="my-1 space-y-1">
              {gates.map(({ agent, version, to, code, policy, message }) => (
                <li key={JSON.stringify([agent, version, code, policy])}>
                  <TextLink href={paths.agent(agent, { version })}>
                    {agent} {version ?? "(every version)"}
                  </TextLink>
                  {to && ` to ${to}`}: {message}
                </li>
              ))}
            </ul>
            {gates.some(({ code }) => code === "insufficient_evidence" || code === "risk_unproven") &&
              `Backfill v${number} first to give it evidence. `}
            {limit}
          </Notice>
        );
      }}
    </Loaded>
  );
}
