import { useMutation, useQueryClient } from "@tanstack/react-query";
import { clsx } from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import {
  type ComponentProps,
  createContext,
  type ReactElement,
  type ReactNode,
  useContext,
  useRef,
  useState,
} from "react";
import { Button, IconButton } from "./button.tsx";
import { TextareaField } from "./form/fields.tsx";
import { Form, type FormValues } from "./form/form.tsx";
import { mayLeave } from "./unsaved-work.ts";

type DialogProps = {
  title: string;
  description?: ReactNode;
  /** The button that opens it. Without one, the dialog is open for as long as it is rendered: pass `onClose`. */
  trigger?: ReactElement;
  onClose?: () => void;
  wide?: boolean;
};

const CloseContext = createContext(() => {});

/** Closes the dialog around the caller, with no question about unsaved work. */
export function useCloseDialog(): () => void {
  return useContext(CloseContext);
}

/** Its content is mounted only while it is open, so each opening starts afresh. */
export function Dialog({
  title,
  description,
  trigger,
  onClose,
  wide,
  children,
}: DialogProps & { children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => {
    setOpen(false);
    onClose?.();
  };
  const content = useRef<HTMLDivElement>(null);
  const dismiss = (): void => void (mayLeave(content.current) && close());
  return (
    <Radix.Root open={isOpen || !trigger} onOpenChange={(opens) => (opens ? setOpen(true) : dismiss())}>
      {trigger && <Radix.Trigger asChild>{trigger}</Radix.Trigger>}
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 overflow-y-auto bg-scrim p-3 sm:py-[10vh]">
          <Radix.Content
            ref={content}
            {...(!description && { "aria-describedby": undefined })}
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => event.preventDefault()}
            className={clsx(
              "relative mx-auto rounded-xl border bg-surface p-5 shadow-float outline-none motion-safe:animate-enter",
              wide ? "max-w-2xl" : "max-w-md",
            )}
          >
            <Radix.Title className="wrap-anywhere pr-8 font-semibold text-base">{title}</Radix.Title>
            {description && (
              <Radix.Description className="wrap-anywhere mt-1 text-muted">{description}</Radix.Description>
            )}
            <div className="mt-4 space-y-4">
              <CloseContext value={close}>{children}</CloseContext>
            </div>
            <IconButton icon={X} label="Close" onClick={dismiss} className="absolute top-4 right-4" />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap justify-end gap-2 pt-1">{children}</div>;
}

export function CloseButton(props: ComponentProps<typeof Button>): ReactNode {
  return <Button onClick={useCloseDialog()} {...props} />;
}

export function SubmitActions({ label, busy, danger }: { label: string; busy: boolean; danger?: boolean }): ReactNode {
  return (
    <DialogActions>
      <CloseButton>Cancel</CloseButton>
      <Button type="submit" variant={danger ? "danger" : "primary"} busy={busy}>
        {label}
      </Button>
    </DialogActions>
  );
}

type DialogFormProps<Base = undefined> = {
  submitLabel: string;
  danger?: boolean;
  issuePrefix?: string;
  /** The record that is edited. `onSubmit` gets it as it was when the dialog opened, for `saveEdit`. */
  base?: Base;
  /** The dialog closes when this resolves. If it rejects, the dialog stays and shows why. */
  onSubmit: (values: FormValues, base: Base) => Promise<unknown>;
  children?: ReactNode;
};

/** For a `Dialog` whose content keeps state of its own. Otherwise use `FormDialog`. With `staysOpen`, a next step can follow. */
export function DialogForm<Base = undefined>({
  base,
  submitLabel,
  danger,
  issuePrefix,
  onSubmit,
  staysOpen,
  children,
}: DialogFormProps<Base> & { staysOpen?: boolean }): ReactNode {
  const close = useCloseDialog();
  const queries = useQueryClient();
  const [opened] = useState(base as Base);
  const submit = useMutation({
    mutationFn: (values: FormValues) => onSubmit(values, opened),
    async onSuccess() {
      // Or an edit that is opened straight away would begin from the record as it was before this one.
      if (opened) await queries.refetchQueries({ type: "active" }, { cancelRefetch: false });
      if (!staysOpen) close();
    },
  });
  return (
    <Form onSubmit={submit.mutate} error={submit.error} issuePrefix={issuePrefix}>
      {children}
      <SubmitActions label={submitLabel} busy={submit.isPending} danger={danger} />
    </Form>
  );
}

/** A form in a dialog. With no fields, it is a confirmation. */
export function FormDialog<Base = undefined>({
  title,
  description,
  trigger,
  onClose,
  wide,
  ...form
}: DialogProps & DialogFormProps<Base>): ReactNode {
  return (
    <Dialog {...{ title, description, trigger, onClose, wide }}>
      <DialogForm {...form} />
    </Dialog>
  );
}

/** For an action that goes on the record with a reason. */
export function ReasonDialog({
  onSubmit,
  children,
  ...rest
}: DialogProps & Omit<DialogFormProps, "onSubmit"> & { onSubmit: (reason: string) => Promise<unknown> }): ReactNode {
  return (
    <FormDialog {...rest} onSubmit={({ reason = "" }) => onSubmit(reason)}>
      {children}
      <ReasonField />
    </FormDialog>
  );
}

export function ReasonField(): ReactNode {
  return <TextareaField name="reason" label="Reason" hint="Kept in the audit log, with your name." required />;
}

export function OptionalReasonField(): ReactNode {
  return <TextareaField name="reason" label="Reason" hint="Optional. Kept in the audit log, with your name." />;
}
