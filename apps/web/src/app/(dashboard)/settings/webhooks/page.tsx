import type { ReactNode } from "react";
import { WebhooksScreen } from "@/screens/operate/webhooks/webhooks-screen";

export default function Page(): ReactNode {
  return <WebhooksScreen />;
}
