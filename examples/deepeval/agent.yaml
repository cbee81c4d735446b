name: support
trials: 1
versions:
  v1: { command: python agent.py v1 }
  v2: { command: python agent.py v2 }
scorers:
  faithfulness: python scorer.py
