export { InventoryScreen as default } from "@/screens/operate/inventory/inventory-screen";
