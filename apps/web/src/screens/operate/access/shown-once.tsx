"use client";

import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { Snippet } from "@/ui/copy-button";
import { DialogActions } from "@/ui/dialog";
import { Notice } from "@/ui/notice";

type ShownOnceProps = { secret: string; what: string; close: () => void; children: ReactNode };

/** The last step of a dialog that made a secret, of which Crivo keeps only a hash. */
export function ShownOnce({ secret, what, close, children }: ShownOnceProps): ReactNode {
  return (
    <>
      <Notice tone="warn" title={`Copy ${what} now: it is not shown again`}>
        {children}
      </Notice>
      <Snippet text={secret} what={what} />
      <DialogActions>
        <Button variant="primary" onClick={close} autoFocus>
          Done
        </Button>
      </DialogActions>
    </>
  );
}
