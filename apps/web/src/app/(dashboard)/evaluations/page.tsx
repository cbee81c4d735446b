export { EvaluationsScreen as default } from "@/screens/pipeline/evaluations/evaluations-screen";
