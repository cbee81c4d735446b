-- LZ4 is several times faster than the default, but not every build of PostgreSQL has it.
DO $$ BEGIN
  ALTER TABLE "evaluation_prompts" ALTER "content" SET COMPRESSION lz4;
  ALTER TABLE "attempts" ALTER "record" SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;
