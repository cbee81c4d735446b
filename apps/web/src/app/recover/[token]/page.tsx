import { pageOf } from "@/app/page-of";
import { RecoverScreen } from "@/screens/operate/access/recover-screen";

export default pageOf(RecoverScreen);
