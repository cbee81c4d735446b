"use client";

import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApiAll } from "@/client/hooks";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { SelectField, TextareaField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { humanize } from "@/ui/format";
import { Section } from "@/ui/page";
import { toast } from "@/ui/toast";
import { Muted, Time } from "@/ui/values";
import type { Agent } from "./agent-screen.tsx";

export function Environments({ agent }: { agent: Agent }): ReactNode {
  const canPromote = useCan("promote");
  const moves = useApiAll("GET /promotions", { agent: agent.name }).data ?? [];
  return (
    <Section title="Environments">
      <ol aria-label="Environments" className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] gap-3">
        {agent.environments.map(({ name, version, since, kind }, index) => {
          const earlier = [
            ...new Set(
              moves.filter((move) => move.to === name && move.version !== version).map((move) => move.version),
            ),
          ];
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
              </div>
              {canPromote && earlier.length > 0 && <RollBack agent={agent.name} to={name} earlier={earlier} />}
            </li>
          );
        })}
      </ol>
    </Section>
  );
}

function RollBack({ agent, to, earlier }: { agent: string; to: string; earlier: string[] }): ReactNode {
  const rollBack = async ({ version, reason }: FormValues): Promise<void> => {
    const { open_blocks } = await api("POST /rollbacks", { agent, to, version, reason: reason?.trim() || undefined });
    toast(`${version} is back in ${to}${open_blocks.length ? ", with a blocking alert still open on it" : ""}.`);
  };
  return (
    <FormDialog
      danger
      title={`Roll back ${to}`}
      description="A version that held this environment before needs no pass. Any blocks open on it go on the record."
      trigger={
        <Button size="small" icon={Undo2}>
          Roll back
        </Button>
      }
      submitLabel="Roll back"
      onSubmit={rollBack}
    >
      <SelectField name="version" label="Version to put back" options={earlier} />
      <TextareaField name="reason" label="Reason" hint="Optional. Kept in the audit log, with your name." />
    </FormDialog>
  );
}
