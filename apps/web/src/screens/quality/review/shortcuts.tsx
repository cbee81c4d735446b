import { type ReactNode, useLayoutEffect } from "react";
import { Dialog } from "@/ui/dialog";

const SHORTCUTS = {
  "0 to 9": "Choose a value, and go to the next measure",
  "J, K": "Go to the next or the previous measure",
  Enter: "Go on from a value that is typed",
  R: "Write a rationale",
  Esc: "Leave a text field",
  "Ctrl+Enter": "Submit, and take the next item",
  S: "Skip this item",
  "?": "Show this help",
};

export function Key({ children }: { children: ReactNode }): ReactNode {
  return <kbd className="rounded border bg-sunken px-1 font-normal font-sans text-muted text-xs">{children}</kbd>;
}

type DialogProps = { shortcuts?: Record<string, string>; onClose: () => void };

export function ShortcutsDialog({ shortcuts = SHORTCUTS, onClose }: DialogProps): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="space-y-2">
        {Object.entries(shortcuts).map(([keys, does]) => (
          <div key={keys} className="flex gap-3">
            <dt className="w-20 shrink-0">
              <Key>{keys}</Key>
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

/** `actions` are by key, in lower case. A key that is held acts once, so it never reaches the item that comes next. */
export function useShortcuts(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      if (event.defaultPrevented || event.altKey || target.closest("[role=dialog], [role=menu]")) return;
      const isTyping = target.matches("textarea, select, input:not([type=radio])");
      const key = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.key.toLowerCase()}`;
      if (isTyping && key === "escape") target.blur();
      // Enter belongs to buttons, links and text areas. In any other control it would submit the form.
      if (key === "enter" ? !target.matches("input, select") : isTyping && key !== "ctrl+enter") return;
      if (!Object.hasOwn(actions, key)) return;
      event.preventDefault();
      if (!event.repeat) actions[key]?.();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [actions]);
}
