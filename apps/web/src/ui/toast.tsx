"use client";

import { CircleAlert, CircleCheck, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { IconButton } from "./button.tsx";

type Toast = { id: number; message: string; isError: boolean };

const SHOWN_MS = 5000;
let lastId = 0;
let show: ((toast: Toast) => void) | undefined;

/** Confirms that something was done. It goes by itself. */
export function toast(message: string): void {
  show?.({ id: ++lastId, message, isError: false });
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
      if (!added.isError) setTimeout(() => setToasts((shown) => shown.filter((one) => one !== added)), SHOWN_MS);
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
          {one.isError ? <CircleAlert className="text-bad" /> : <CircleCheck className="text-good" />}
          <p className="wrap-anywhere">{one.message}</p>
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
