import { pageOf } from "@/app/page-of";
import { JoinScreen } from "@/screens/operate/access/join-screen";

export default pageOf(JoinScreen);
