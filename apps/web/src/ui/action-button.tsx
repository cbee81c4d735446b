import { useMutation } from "@tanstack/react-query";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button.tsx";
import { toastError } from "./toast.tsx";

type Props = ComponentProps<typeof Button> & { run: () => Promise<unknown> };

/** Acts at once, with no form. It is busy meanwhile, and a failure shows as a toast. */
export function ActionButton({ run, ...rest }: Props): ReactNode {
  const action = useMutation({ mutationFn: () => run(), onError: toastError });
  return <Button busy={action.isPending} onClick={() => action.mutate()} {...rest} />;
}
