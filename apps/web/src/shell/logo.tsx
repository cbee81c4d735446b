import type { ReactNode } from "react";

/** A sieve, which is what "crivo" means. */
export function Logo({ className }: { className: string }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true" className={className}>
      <rect width="24" height="24" rx="6" className="fill-accent-solid" />
      <path
        d="M7 8h0m5 0h0m5 0h0m-7.5 4.25h0m5 0h0M12 16.5h0"
        strokeWidth="3"
        strokeLinecap="round"
        className="stroke-on-solid"
      />
    </svg>
  );
}
