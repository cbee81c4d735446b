from crivo import Crivo
from deepeval.metrics import FaithfulnessMetric
from deepeval.test_case import LLMTestCase


def score(run: dict) -> dict:
    metric = FaithfulnessMetric(threshold=0.8, async_mode=False)
    metric.measure(LLMTestCase(input=run["input"], actual_output=run["output"], retrieval_context=run["sources"]))
    return {"scores": {"score": metric.score, "faithful": metric.is_successful()}, "rationale": metric.reason}


Crivo().run_scorer("faithfulness", score, revision="1")
