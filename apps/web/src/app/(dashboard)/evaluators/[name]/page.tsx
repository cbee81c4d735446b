import { pageOf } from "@/app/page-of";
import { EvaluatorScreen } from "@/screens/quality/evaluators/evaluator-screen";

export default pageOf(EvaluatorScreen);
