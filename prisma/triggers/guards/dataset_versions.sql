CALL allow_change('dataset_versions', '{note}', 'is_erasing() AND NEW.note IS NULL');
CALL guard_table('dataset_versions');
