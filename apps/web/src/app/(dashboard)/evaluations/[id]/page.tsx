import { pageOf } from "@/app/page-of";
import { EvaluationScreen } from "@/screens/pipeline/evaluations/evaluation-screen";

export default pageOf(EvaluationScreen);
