export { ExperimentsScreen as default } from "@/screens/release/experiments/experiments-screen";
