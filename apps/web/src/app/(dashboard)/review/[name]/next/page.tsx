import { pageOf } from "@/app/page-of";
import { DeskScreen } from "@/screens/quality/review/desk-screen";

export default pageOf(DeskScreen);
