declare module "jstat" {
  const jStat: {
    beta: { inv(probability: number, alpha: number, beta: number): number };
    betaln(a: number, b: number): number;
    /** The regularized incomplete beta function. */
    ibeta(x: number, a: number, b: number): number;
  };
  export default jStat;
}
