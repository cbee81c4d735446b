import type { ReactNode } from "react";
import { Snippet } from "@/ui/copy-button";
import { CloseButton, DialogActions } from "@/ui/dialog";
import { Notice } from "@/ui/notice";

type ShownOnceProps = { secret: string; what: string; children: ReactNode };

/** The last step of a dialog that made a secret, of which Crivo keeps only a hash. */
export function ShownOnce({ secret, what, children }: ShownOnceProps): ReactNode {
  return (
    <>
      <Notice tone="warn" title={`Copy ${what} now: it is not shown again`}>
        {children}
      </Notice>
      <Snippet text={secret} what={what} />
      <DialogActions>
        <CloseButton variant="primary" autoFocus>
          Done
        </CloseButton>
      </DialogActions>
    </>
  );
}
