import { Download, KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { type RowOf, useApiAll } from "@/client/hooks";
import { saveFile } from "@/client/save-file";
import { useCan } from "@/client/session";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { CopyButton } from "@/ui/copy-button";
import { FormDialog } from "@/ui/dialog";
import { Loaded, NothingYet } from "@/ui/states";
import { timeColumn } from "@/ui/table/columns";
import { type Column, Table } from "@/ui/table/table";

type SigningKey = RowOf<"GET /signing-keys">;

const COLUMNS: Column<SigningKey>[] = [
  {
    header: "Key",
    cell: ({ id }) => (
      <div className="flex items-center gap-1">
        <span className="break-all font-mono text-xs">{id}</span>
        <CopyButton text={id} what="the key's id" />
      </div>
    ),
  },
  {
    header: "State",
    cell: ({ retired_at }) => (retired_at ? <Badge>Retired</Badge> : <Badge tone="good">In use</Badge>),
  },
  timeColumn("Made", ({ created_at }) => created_at, { align: "right", hideBelow: "md", exact: true }),
];

export function SigningKeysCard(): ReactNode {
  const keys = useApiAll("GET /signing-keys", {});
  const canRotate = useCan("keys:manage");
  const pem = keys.data?.map(({ public_key }) => public_key).join("");
  return (
    <Card
      flush
      title="Signing keys"
      description="Ed25519 keys that sign checkpoints and gate decisions. Give their ids to whoever verifies."
      actions={
        pem && (
          <>
            <Button icon={Download} onClick={() => saveFile("crivo-keys.pem", pem, "application/x-pem-file")}>
              Download public keys
            </Button>
            {canRotate && (
              <FormDialog
                title="Rotate the signing key"
                description="A new key signs from now on, and the old private key is destroyed. What it signed still verifies. Whoever verifies will need the new key's id."
                submitLabel="Rotate key"
                trigger={<Button icon={KeyRound}>Rotate</Button>}
                onSubmit={() => api("POST /signing-keys/rotate", {})}
              />
            )}
          </>
        )
      }
    >
      <Loaded query={keys} what="the signing keys">
        {(rows) =>
          rows.length > 0 ? (
            <Table label="Signing keys" columns={COLUMNS} rows={rows} />
          ) : (
            <NothingYet icon={KeyRound} title="Nothing has been signed yet">
              The first key is made with the first checkpoint or gate decision.
            </NothingYet>
          )
        }
      </Loaded>
    </Card>
  );
}
