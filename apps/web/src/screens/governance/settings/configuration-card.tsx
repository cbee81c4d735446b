import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { saveFile } from "@/client/save-file";
import { ActionButton } from "@/ui/action-button";
import { Card } from "@/ui/card";
import { Code } from "@/ui/values";

async function downloadConfiguration(): Promise<void> {
  // The YAML writer is large, and few visits need it.
  const { formatGovernance } = await import("@crivo/core/governance/format-governance");
  saveFile("governance.yaml", formatGovernance(await api("GET /config", {})), "application/yaml");
}

export function ConfigurationCard(): ReactNode {
  return (
    <Card title="Configuration">
      <p className="max-w-3xl text-muted">
        What is in force, as a governance file to keep under version control and load with <Code>crivo apply</Code>.
        Provider keys and drafts of approved evaluators are left out.
      </p>
      <ActionButton icon={Download} run={downloadConfiguration}>
        Download governance.yaml
      </ActionButton>
    </Card>
  );
}
