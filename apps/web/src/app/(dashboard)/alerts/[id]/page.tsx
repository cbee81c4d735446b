import { pageOf } from "@/app/page-of";
import { AlertScreen } from "@/screens/pipeline/alerts/alert-screen";

export default pageOf(AlertScreen);
