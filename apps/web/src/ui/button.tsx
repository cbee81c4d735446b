import { clsx } from "clsx";
import { LoaderCircle, type LucideIcon, Plus } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "./link.tsx";

const VARIANTS = {
  primary: "bg-accent-solid text-on-solid shadow-xs hover:brightness-95",
  secondary: "border border-line-strong bg-raised shadow-xs hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink",
  danger: "bg-bad-solid text-on-solid shadow-xs hover:brightness-95",
};
const SIZES = { normal: "h-8 px-3", small: "h-7 px-2.5 text-xs" };
const BASE =
  "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium disabled:opacity-50";

type Look = { variant?: keyof typeof VARIANTS; size?: keyof typeof SIZES; icon?: LucideIcon };

export function Button({
  variant = "secondary",
  size = "normal",
  icon: Icon,
  busy = false,
  className,
  children,
  onClick,
  ...rest
}: Look & ComponentProps<"button"> & { busy?: boolean }): ReactNode {
  return (
    <button
      type="button"
      // Not `disabled`, which would drop the keyboard's focus while the work runs.
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={clsx(BASE, VARIANTS[variant], SIZES[size], className)}
      {...rest}
    >
      {busy ? <LoaderCircle className="size-3.5 motion-safe:animate-spin" /> : Icon && <Icon className="size-3.5" />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant = "secondary",
  size = "normal",
  icon: Icon,
  className,
  children,
  ...rest
}: Look & ComponentProps<typeof Link>): ReactNode {
  return (
    <Link className={clsx(BASE, VARIANTS[variant], SIZES[size], className)} {...rest}>
      {Icon && <Icon className="size-3.5" />}
      {children}
    </Link>
  );
}

export function IconButton({
  icon: Icon,
  label,
  className,
  ...rest
}: ComponentProps<"button"> & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, VARIANTS.ghost, "size-7", className)}
      {...rest}
    >
      <Icon />
    </button>
  );
}

/** A page's main action, which makes a record. */
export function NewButton(props: ComponentProps<"button">): ReactNode {
  return <Button variant="primary" icon={Plus} {...props} />;
}

export function NewLink(props: ComponentProps<typeof Link>): ReactNode {
  return <ButtonLink variant="primary" icon={Plus} {...props} />;
}

/** Adds a row to a list in a form. */
export function AddButton(props: ComponentProps<"button">): ReactNode {
  return <Button size="small" icon={Plus} {...props} />;
}

/** A form's main action. */
export function SubmitButton(props: ComponentProps<typeof Button>): ReactNode {
  return <Button type="submit" variant="primary" {...props} />;
}
