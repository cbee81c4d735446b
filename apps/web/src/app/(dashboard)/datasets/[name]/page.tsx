import { pageOf } from "@/app/page-of";
import { DatasetScreen } from "@/screens/quality/datasets/dataset-screen";

export default pageOf(DatasetScreen);
