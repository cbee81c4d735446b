export { AlertsScreen as default } from "@/screens/pipeline/alerts/alerts-screen";
