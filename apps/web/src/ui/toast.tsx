import { CircleAlert, CircleCheck, Hourglass, TriangleAlert, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { IconButton } from "./button.tsx";
import { TextLink } from "./text-link.tsx";

type ToastLink = { label: string; href: string };
type Toast = { id: number; message: string; isError: boolean; isWarning?: boolean; link?: ToastLink };

const SHOWN_MS = 5000;
let lastId = 0;
let show: ((toast: Toast) => void) | undefined;

/** Confirms that something was done. It goes by itself. */
export function toast(message: string): void {
  show?.({ id: ++lastId, message, isError: false });
}

/** Says that something is not done yet, and where it waits. It stays until dismissed or followed. */
export function toastWaiting(message: string, link: ToastLink): void {
  show?.({ id: ++lastId, message, isError: false, link });
}

/** Says that something which was done may not work as meant. It stays until dismissed. */
export function toastWarning(message: string): void {
  show?.({ id: ++lastId, message, isError: false, isWarning: true });
}

/** For an action that has no form to show its failure in. It stays until dismissed. */
export function toastError(error: Error): void {
  show?.({ id: ++lastId, message: error.message, isError: true });
}

export function Toaster(): ReactNode {
  const [toasts, setToasts] = useState<Toast[]>([]);
  useEffect(() => {
    show = (added) => {
      setToasts((shown) => [...shown.slice(-3), added]);
      if (!added.isError && !added.isWarning && !added.link)
        setTimeout(() => setToasts((shown) => shown.filter((one) => one !== added)), SHOWN_MS);
    };
  }, []);

  return (
    <section
      aria-label="Notifications"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 bottom-4 z-60 flex flex-col items-end gap-2"
    >
      {toasts.map((one) => (
        <div
          key={one.id}
          className="pointer-events-auto flex max-w-sm items-center gap-2.5 rounded-lg border bg-raised py-1.5 pr-1.5 pl-3 shadow-float motion-safe:animate-enter"
        >
          {one.isError ? (
            <CircleAlert className="text-bad" />
          ) : one.isWarning ? (
            <TriangleAlert className="text-warn" />
          ) : one.link ? (
            <Hourglass className="text-warn" />
          ) : (
            <CircleCheck className="text-good" />
          )}
          <p className="wrap-anywhere">
            {one.message}{" "}
            {one.link && (
              <TextLink href={one.link.href} onClick={() => setToasts(toasts.filter((other) => other !== one))}>
                {one.link.label}
              </TextLink>
            )}
          </p>
          <IconButton
            icon={X}
            label="Dismiss notification"
            onClick={() => setToasts(toasts.filter((other) => other !== one))}
          />
        </div>
      ))}
    </section>
  );
}
