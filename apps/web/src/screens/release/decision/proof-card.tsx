import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { saveFile } from "@/client/save-file";
import { ActionButton } from "@/ui/action-button";
import { Card } from "@/ui/card";
import { Code } from "@/ui/values";

export function ProofCard({ id, hasBundle }: { id: string; hasBundle: boolean }): ReactNode {
  async function download(kind: "bundle" | "statement"): Promise<void> {
    const file = await api(`GET /gate/decisions/{id}/${kind}`, { id });
    saveFile(`crivo-${kind}-${id}.json`, `${JSON.stringify(file)}\n`, "application/json");
  }
  return (
    <Card title="For an auditor">
      <p className="max-w-3xl text-muted">
        {hasBundle
          ? "The bundle holds the signed decision with the sample and the scores under it, and no execution's content."
          : "This decision moved no version, so it has a signed statement and no evidence bundle."}{" "}
        <Code>crivo audit verify</Code> checks it with no server.
      </p>
      <div className="flex flex-wrap gap-2">
        {hasBundle && (
          <ActionButton icon={Download} run={() => download("bundle")}>
            Download the evidence bundle
          </ActionButton>
        )}
        <ActionButton icon={Download} run={() => download("statement")}>
          Download the signed statement
        </ActionButton>
      </div>
    </Card>
  );
}
