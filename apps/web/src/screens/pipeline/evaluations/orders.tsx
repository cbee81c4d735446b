import type { Winner } from "@crivo/core/evaluators/winner";
import { describeOrder, SHOWN_AS } from "@crivo/core/pairwise/orders";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { Badge } from "@/ui/badge";
import { Disclosure } from "@/ui/disclosure";
import { Money, Muted } from "@/ui/values";
import { LongText } from "@/ui/viewers/text-viewer";
import { hasReply, Prompt, Reply, Truncations } from "./exchange.tsx";

export type OrderView = RouteOutput<"POST /evaluators/test-pair">["orders"][number];

/** The result of both orders together, and how it follows from them. */
export function PairOutcome({ winner, orders }: { winner: Winner; orders: OrderView[] }): ReactNode {
  const agree = orders.every((order) => order.winner === winner);
  return (
    <div>
      <p className="font-semibold text-xl tracking-tight">{winner === "tie" ? "A tie" : `The ${winner} wins`}</p>
      <p className="text-muted">
        {agree ? "The judge said so in both orders." : "The judge's answer changed when the order did."}
      </p>
    </div>
  );
}

/** Side by side where there is room. */
export function Orders({ orders, isErased }: { orders: OrderView[]; isErased?: boolean }): ReactNode {
  return (
    <div className="@container">
      <ul aria-label="Orders" className="grid items-start gap-3 @2xl:grid-cols-2">
        {orders.map((order) => (
          <OneOrder key={order.order} {...order} isErased={isErased} />
        ))}
      </ul>
    </div>
  );
}

function OneOrder({
  order,
  choice,
  winner,
  rationale,
  rendered_prompt,
  ...rest
}: OrderView & { isErased?: boolean }): ReactNode {
  const { truncations, attempts, cost_usd, isErased } = rest;
  const { A, B } = SHOWN_AS[order];
  return (
    <li className="min-w-0 space-y-2 rounded-md border p-3">
      <div className="flex flex-wrap items-start justify-between gap-2">
        <div>
          <h3 className="font-medium">{describeOrder(order)}</h3>
          <p className="text-muted text-xs">
            A is the {A}, B the {B}
            {attempts > 0 && (
              <>
                {" · "}
                {countOf(attempts, "call")}, <Money value={cost_usd} />
              </>
            )}
          </p>
        </div>
        {winner ? (
          <Badge tone="accent">{winner === "tie" ? "Said tie" : `Chose ${choice}, the ${winner}`}</Badge>
        ) : (
          <Badge tone={attempts > 0 ? "warn" : "neutral"}>{attempts > 0 ? "No verdict" : "Not asked"}</Badge>
        )}
      </div>
      {winner &&
        (rationale === null ? (
          <Muted>{isErased ? "Rationale erased" : "No rationale given"}</Muted>
        ) : (
          <LongText text={rationale} />
        ))}
      <Truncations truncations={truncations} />
      {rendered_prompt && (
        <Disclosure summary={attempts > 0 ? "Prompt as sent" : "Prompt, not sent"}>
          <Prompt messages={rendered_prompt} />
        </Disclosure>
      )}
      {hasReply(rest) && (
        <Disclosure summary="Verdict as received" defaultOpen={!winner}>
          <Reply {...rest} />
        </Disclosure>
      )}
    </li>
  );
}
