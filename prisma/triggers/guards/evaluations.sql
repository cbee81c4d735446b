-- An error or an abstention can be queued again; a score is never redone.
CALL allow_change('evaluations',
  '{status, scores, has_unknowns, confidence, finished_at, error_code, transient_failures, invalid_replies, not_before}',
  $$OLD.status = 'queued' OR (OLD.status <> 'scored' AND NEW.status = 'queued')$$);
CALL allow_change('evaluations', '{error_message}',
  $$OLD.status = 'queued' OR (OLD.status <> 'scored' AND NEW.status = 'queued') OR is_erasing()$$);
CALL allow_change('evaluations', '{answering_model, order_winners}', $$OLD.status = 'queued'$$);
CALL allow_change('evaluations', '{votes, split}',
  $$(OLD.status = 'queued' OR (OLD.status = 'error' AND NEW.status = 'queued'))
    AND (OLD.votes IS NULL OR NEW.votes @> jsonb_path_query_array(OLD.votes, '$[*] ? (exists(@.scores))'))$$);
CALL allow_change('evaluations', '{provider_id}', $$OLD.status = 'queued' AND NEW.votes IS NOT NULL$$);
CALL allow_change('evaluations', '{retried_by_sweeps}', $$OLD.status = 'queued' OR NOT NEW.retried_by_sweeps$$);
CALL allow_change('evaluations', '{attempts, known_cost_usd, cost_is_unknown}',
  'NEW.attempts = OLD.attempts + 1 AND NEW.known_cost_usd >= OLD.known_cost_usd AND NEW.cost_is_unknown >= OLD.cost_is_unknown');
CALL allow_change('evaluations', '{entry_path, sampling_revision_id, rate, sample_value}', $$
  (array_position('{feedback, manual, retry, signal, sampled, always}', NEW.entry_path), NEW.rate)
  > (array_position('{feedback, manual, retry, signal, sampled, always}', OLD.entry_path), OLD.rate)$$);
CALL allow_change('evaluations', '{superseded}', 'NEW.superseded');
CALL allow_change('evaluations', '{past_opinion}', 'OLD.past_opinion = 0 AND NEW.superseded AND NEW.feedback_due_at IS NOT NULL');
CALL allow_change('evaluations', '{dismissal}',
  $$(OLD.dismissal IS NULL AND OLD.has_unknowns) OR (NEW.dismissal IS NULL AND NEW.status = 'queued')
    OR erases_reason(OLD.dismissal, NEW.dismissal)$$);
CALL allow_change('evaluations', '{label_scores, labelled}', 'NEW.has_unknowns OR NOT NEW.labelled');
CALL guard_table('evaluations');
