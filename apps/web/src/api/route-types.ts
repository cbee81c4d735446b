import type { z } from "zod";
import type { routes } from "./routes.ts";

type Routes = typeof routes;

export type RouteKey = keyof Routes;

/** Path parameters, query and body as one object. A POST's query flags are also taken in its body. */
export type RouteInput<Key extends RouteKey> = z.input<Routes[Key]["useCase"]["input"]>;

type UseCaseOutput<Key extends RouteKey> = z.output<Routes[Key]["useCase"]["output"]>;

export type RouteOutput<Key extends RouteKey> = Routes[Key] extends { reply: "start-session" }
  ? Omit<UseCaseOutput<Key>, "session_token" | "device_token">
  : UseCaseOutput<Key>;
