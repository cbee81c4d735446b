import type { ReactNode } from "react";
import { ExecutionsScreen } from "@/screens/pipeline/executions/executions-screen";

export default function Page(): ReactNode {
  return <ExecutionsScreen />;
}
