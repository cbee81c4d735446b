-- CreateTable
CREATE TABLE "bound_checks" (
    "id" BIGSERIAL NOT NULL,
    "evaluator_id" UUID NOT NULL,
    "agent_id" UUID,
    "agent_version_id" UUID,

    CONSTRAINT "bound_checks_pkey" PRIMARY KEY ("id")
);

-- AddForeignKey
ALTER TABLE "bound_checks" ADD CONSTRAINT "bound_checks_evaluator_id_fkey" FOREIGN KEY ("evaluator_id") REFERENCES "evaluators"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
