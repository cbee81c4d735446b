import type { ReactNode } from "react";
import { WebhooksScreen } from "@/screens/webhooks/webhooks-screen";

export default function Page(): ReactNode {
  return <WebhooksScreen />;
}
