import { parseKeptCheckpoints } from "@crivo/core/evidence/kept-checkpoints";
import { countOf } from "@crivo/core/values/text";
import { useMutation } from "@tanstack/react-query";
import { Download, ShieldCheck } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { RouteInput, RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { useApi } from "@/client/hooks";
import { saveFrom } from "@/client/save-file";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Snippet } from "@/ui/copy-button";
import { Field } from "@/ui/form/fields";
import { Notice } from "@/ui/notice";
import { toastError } from "@/ui/toast";

type Verification = RouteOutput<"POST /audit/verify">;

const VERDICTS = {
  pass: { tone: "good", title: "The log matches your checkpoint" },
  inconclusive: { tone: "warn", title: "Not verified: choose a checkpoint that you kept" },
  fail: { tone: "bad", title: "Verification failed" },
} as const;

async function verify(files: File[]): Promise<Verification> {
  const read = async (file: File): Promise<unknown[]> => {
    const kept = parseKeptCheckpoints(await file.text());
    if (!kept.ok) throw new Error(`${file.name} ${kept.problem}.`);
    return kept.checkpoints;
  };
  const checkpoints = (await Promise.all(files.map(read))).flat();
  return api("POST /audit/verify", { checkpoints } as RouteInput<"POST /audit/verify">);
}

export function VerificationCard(): ReactNode {
  const summary = useApi("GET /audit/summary", {});
  const input = useRef<HTMLInputElement>(null);
  const verifying = useMutation({ mutationFn: () => verify([...(input.current?.files ?? [])]) });

  async function exportLog(): Promise<void> {
    // A link can't say which organization this tab shows, nor explain an ended session. A request can.
    const { error } = await summary.refetch();
    if (error) return toastError(error);
    saveFrom("/api/v1/audit/export");
  }

  return (
    <Card
      title="Verify the log"
      description={
        summary.data &&
        `${countOf(summary.data.entries, "entry", "entries")}; ${countOf(summary.data.waiting, "judgment or decision waits", "judgments and decisions wait")} for a seal.`
      }
    >
      <div className="grid gap-x-8 gap-y-5 lg:grid-cols-2">
        <div className="min-w-0 space-y-3">
          <h3 className="font-medium">On this server</h3>
          <p className="text-muted">
            Checks every entry, and every sealed judgment and gate decision. Only a checkpoint that you kept elsewhere
            shows that the log was not rewritten.
          </p>
          <Field name="checkpoints" label="Kept checkpoints" hideLabel>
            {(control) => (
              <input
                {...control}
                ref={input}
                type="file"
                multiple
                onChange={verifying.reset}
                className="block w-full rounded-lg border border-line-strong border-dashed p-2 text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium file:text-ink"
              />
            )}
          </Field>
          <Button variant="primary" icon={ShieldCheck} busy={verifying.isPending} onClick={() => verifying.mutate()}>
            Verify
          </Button>
        </div>
        <div className="min-w-0 space-y-3">
          <h3 className="font-medium">On your own machine</h3>
          <p className="text-muted">
            An auditor need not take this server's word for the result. An export verifies with no server and no
            database.
          </p>
          <Snippet what="the command" text="crivo audit verify audit-export.jsonl --checkpoint checkpoint.json" />
          <Button icon={Download} onClick={exportLog}>
            Export the log
          </Button>
        </div>
      </div>
      <div aria-live="polite">
        {verifying.error && <Notice tone="bad" title={verifying.error.message} />}
        {verifying.data && <Result verification={verifying.data} />}
      </div>
    </Card>
  );
}

function Result({ verification: { verdict, fault, proven, not_proven } }: { verification: Verification }): ReactNode {
  const section = (title: string, items: string[]): ReactNode =>
    items.length > 0 && (
      <>
        <p className="mt-2 font-medium">{title}</p>
        <ul className="list-disc pl-5">
          {items.map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ul>
      </>
    );
  return (
    <Notice {...VERDICTS[verdict]}>
      {fault?.message}
      {section("Proven", proven)}
      {section("Not proven", not_proven)}
    </Notice>
  );
}
