import type { ReactNode } from "react";
import { InventoryScreen } from "@/screens/operate/inventory/inventory-screen";

export default function Page(): ReactNode {
  return <InventoryScreen />;
}
