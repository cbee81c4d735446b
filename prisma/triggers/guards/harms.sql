CALL allow_change('harms', '{clearance}', 'OLD.clearance IS NULL');
CALL guard_table('harms');
