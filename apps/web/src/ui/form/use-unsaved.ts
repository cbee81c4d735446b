import { type RefObject, useEffect, useRef } from "react";
import { watchForm } from "../unsaved-work.ts";

/** Controls with no name count too, so `FormData` won't do. */
function readControls(form: HTMLFormElement): string {
  const controls = form.querySelectorAll<HTMLInputElement>("input, select, textarea");
  return JSON.stringify([...controls].map(({ value, checked }) => [value, checked]));
}

/** A form is unsaved while it differs from what it showed when it was first touched, or touched after `saved` changed. */
export function useUnsaved(ref: RefObject<HTMLFormElement | null>, isGuarded: boolean, saved: unknown): void {
  const start = useRef({ controls: "", isTouched: false, saved });
  // Choices and defaults may arrive after the first render.
  useEffect(() => {
    if (ref.current && (!start.current.isTouched || start.current.saved !== saved))
      start.current = { controls: readControls(ref.current), isTouched: false, saved };
  });
  useEffect(() => {
    const form = ref.current;
    if (!form || !isGuarded) return;
    const listening = new AbortController();
    const touch = ({ type }: Event): void => {
      // These come before the change that they make, and after any that a field made by itself.
      if (!start.current.isTouched && ["keydown", "pointerdown"].includes(type))
        start.current.controls = readControls(form);
      start.current.isTouched = true;
    };
    for (const type of ["keydown", "pointerdown", "click", "input", "change"])
      form.addEventListener(type, touch, { signal: listening.signal });
    const unwatch = watchForm(form, () => start.current.isTouched && start.current.controls !== readControls(form));
    return () => {
      listening.abort();
      unwatch();
    };
  }, [ref, isGuarded]);
}
