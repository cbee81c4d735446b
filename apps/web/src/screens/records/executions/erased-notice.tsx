import type { Erasure } from "@crivo/core/privacy/settings";
import type { ReactNode } from "react";
import { Notice } from "@/ui/notice";
import { Time } from "@/ui/values";

type Props = { erased: Erasure; title: string; children: ReactNode };

export function ErasedNotice({ erased: { at, cause }, title, children }: Props): ReactNode {
  return (
    <Notice title={`${title} ${cause === "request" ? "on request" : "when a retention period ended"}`}>
      <Time exact value={at} />. {children}
    </Notice>
  );
}
