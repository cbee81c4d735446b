import { pageOf } from "@/app/page-of";
import { QueueScreen } from "@/screens/quality/review/queue-screen";

export default pageOf(QueueScreen);
