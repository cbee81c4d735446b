-- CreateTable
CREATE TABLE "holdout_copies" (
    "dataset_id" UUID NOT NULL,
    "case_id" TEXT NOT NULL,
    "case_digest" TEXT NOT NULL,
    "held_dataset_id" UUID NOT NULL,
    "held_case_id" TEXT NOT NULL,
    "id" BIGSERIAL NOT NULL,

    CONSTRAINT "holdout_copies_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "holdout_copies_dataset_id_case_id_idx" ON "holdout_copies"("dataset_id", "case_id");

-- What a case asks and expects, however it is filed. jsonb refuses some \u escapes, so all are made harmless first.
CREATE FUNCTION task_of_case(content text) RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
  RETURN encode(sha256(convert_to((replace(content, '\u', '\/')::jsonb
    - '{id,split,slices,severity,verified,generated_by,graders,found_by,metadata}'::text[])::text, 'UTF8')), 'hex');
EXCEPTION WHEN numeric_value_out_of_range THEN
  RETURN NULL;
END $$;

-- Links the holdout cases that one version saved to their earlier copies in the organization.
CREATE PROCEDURE link_holdout_copies(saved_dataset uuid, saved_version int) LANGUAGE sql AS $$
  WITH held AS MATERIALIZED (
    SELECT id, case_id, summary, task_of_case(content) AS task FROM dataset_cases
    WHERE dataset_id = saved_dataset AND since_version = saved_version AND split = 'holdout' AND erased_at IS NULL
  ), earlier AS MATERIALIZED (
    SELECT c.id, c.dataset_id, c.case_id, c.case_digest, task_of_case(c.content) AS task
    FROM datasets d JOIN dataset_cases c ON c.dataset_id = d.id
    WHERE d.org_id = (SELECT org_id FROM datasets WHERE id = saved_dataset) AND c.split <> 'holdout' AND c.erased_at IS NULL
      AND (c.dataset_id, c.since_version) <> (saved_dataset, saved_version) AND c.summary IN (SELECT summary FROM held)
  )
  INSERT INTO holdout_copies (dataset_id, case_id, case_digest, held_dataset_id, held_case_id)
  SELECT DISTINCT earlier.dataset_id, earlier.case_id, earlier.case_digest, saved_dataset, held.case_id
  FROM held JOIN earlier USING (task)
  WHERE earlier.id < held.id AND (earlier.dataset_id, earlier.case_id) <> (saved_dataset, held.case_id)
$$;

DO $$
DECLARE saved record;
BEGIN
  FOR saved IN SELECT DISTINCT dataset_id, since_version FROM dataset_cases WHERE split = 'holdout' LOOP
    CALL link_holdout_copies(saved.dataset_id, saved.since_version);
  END LOOP;
END $$;
