import type { ReactNode } from "react";
import { InventoryScreen } from "@/screens/inventory/inventory-screen";

export default function Page(): ReactNode {
  return <InventoryScreen />;
}
