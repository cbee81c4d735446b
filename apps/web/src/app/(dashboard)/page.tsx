export { OverviewScreen as default } from "@/screens/operate/overview/overview-screen";
