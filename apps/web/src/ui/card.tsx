import { clsx } from "clsx";
import { type ComponentType, type ReactNode, useId } from "react";
import { Count, Duration, Money, Time, Tokens } from "./values.tsx";

type CardProps = {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or a list that reaches the edges. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
};

/** With a title it is a named region: `getByRole("region", { name })` finds it. */
export function Card({ title, description, actions, flush, className, children }: CardProps): ReactNode {
  const titleId = useId();
  return (
    <section
      aria-labelledby={title ? titleId : undefined}
      className={clsx("min-w-0 overflow-clip rounded-lg border bg-surface", className)}
    >
      {title && (
        <div className="flex min-h-11 flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-2">
          <div className="wrap-anywhere min-w-0">
            <h2 id={titleId} className="font-semibold">
              {title}
            </h2>
            {description && <p className="text-muted text-xs">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      <div className={flush ? undefined : "space-y-3 p-4"}>{children}</div>
    </section>
  );
}

/** Labelled values, in as many columns as fit. */
export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <dl className="grid grid-cols-[repeat(auto-fill,minmax(8.5rem,1fr))] gap-x-4 gap-y-3">{children}</dl>;
}

export function Fact({ label, wide, children }: { label: string; wide?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={clsx("min-w-0", wide && "col-span-full")}>
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="wrap-anywhere mt-0.5">{children}</dd>
    </div>
  );
}

/** Puts a `Fact` around a value. */
function factOf<Props extends object>(Value: ComponentType<Props>): ComponentType<{ label: string } & Props> {
  return ({ label, ...rest }) => (
    <Fact label={label}>
      <Value {...(rest as Props)} />
    </Fact>
  );
}

export const CountFact = factOf(Count);
export const DurationFact = factOf(Duration);
export const MoneyFact = factOf(Money);
export const TimeFact = factOf(Time);
export const TokensFact = factOf(Tokens);
