import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import { Notice } from "@/ui/notice";
import { TextLink } from "@/ui/text-link";

export function SupersededNotice({ id, revision }: { id: string; revision: number }): ReactNode {
  return (
    <Notice title={`Revision ${revision} was superseded`}>
      More spans came afterwards, so its evaluations count for nothing.{" "}
      <TextLink href={paths.execution(id)} className="underline">
        See the latest revision
      </TextLink>
    </Notice>
  );
}
