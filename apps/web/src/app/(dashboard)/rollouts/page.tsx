export { RolloutsScreen as default } from "@/screens/release/rollouts/rollouts-screen";
