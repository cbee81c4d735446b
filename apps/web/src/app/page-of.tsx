import type { ComponentType, ReactNode } from "react";

/** A page that gives the names in its address to a screen, decoded, as props. */
export function pageOf<Params extends Record<string, string>>(
  Screen: ComponentType<Params>,
): (props: { params: Promise<Params> }) => Promise<ReactNode> {
  return async ({ params }) => {
    const entries = Object.entries(await params).map(([name, value]) => [name, decodeURIComponent(value)]);
    return <Screen {...(Object.fromEntries(entries) as Params)} />;
  };
}
