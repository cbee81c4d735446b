CALL allow_change('dataset_cases', '{until_version}', 'OLD.until_version IS NULL');
CALL allow_change('dataset_cases', '{content, summary, search_text}', 'is_erasing()');
CALL allow_change('dataset_cases', '{erased_at}', 'is_erasing() AND OLD.erased_at IS NULL');
CALL guard_table('dataset_cases');
