import type { ReactNode } from "react";
import { ProvidersScreen } from "@/screens/governance/providers/providers-screen";

export default function Page(): ReactNode {
  return <ProvidersScreen />;
}
