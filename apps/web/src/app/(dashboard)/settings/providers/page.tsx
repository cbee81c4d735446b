import type { ReactNode } from "react";
import { ProvidersScreen } from "@/screens/providers/providers-screen";

export default function Page(): ReactNode {
  return <ProvidersScreen />;
}
