import type { ReactNode } from "react";
import { DatasetsScreen } from "@/screens/quality/datasets/datasets-screen";

export default function Page(): ReactNode {
  return <DatasetsScreen />;
}
