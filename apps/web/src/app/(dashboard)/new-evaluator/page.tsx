export { NewEvaluatorScreen as default } from "@/screens/quality/evaluators/new-evaluator-screen";
