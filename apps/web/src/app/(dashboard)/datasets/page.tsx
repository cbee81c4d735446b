export { DatasetsScreen as default } from "@/screens/quality/datasets/datasets-screen";
