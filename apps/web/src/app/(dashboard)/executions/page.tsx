export { ExecutionsScreen as default } from "@/screens/pipeline/executions/executions-screen";
