import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { saveFile } from "@/client/save-file";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { toastError } from "@/ui/toast";
import { Code } from "@/ui/values";

export function ProofCard({ id, hasBundle }: { id: string; hasBundle: boolean }): ReactNode {
  return (
    <Card title="For an auditor">
      <p className="max-w-3xl text-muted">
        {hasBundle
          ? "The bundle holds the signed decision with the sample and the scores under it, and no execution's content."
          : "This decision moved no version, so it has a signed statement and no evidence bundle."}{" "}
        <Code>crivo audit verify</Code> checks it with no server.
      </p>
      <div className="flex flex-wrap gap-2">
        {hasBundle && <DownloadButton id={id} kind="bundle" label="Download the evidence bundle" />}
        <DownloadButton id={id} kind="statement" label="Download the signed statement" />
      </div>
    </Card>
  );
}

function DownloadButton({ id, kind, label }: { id: string; kind: "bundle" | "statement"; label: string }): ReactNode {
  const download = useMutation({
    mutationFn: async () => {
      const file = await api(`GET /gate/decisions/{id}/${kind}`, { id });
      saveFile(`crivo-${kind}-${id}.json`, `${JSON.stringify(file)}\n`, "application/json");
    },
    onError: toastError,
  });
  return (
    <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
      {label}
    </Button>
  );
}
