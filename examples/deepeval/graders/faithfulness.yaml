evaluators:
  - name: faithfulness
    kind: code
    task: Do the sources support the answer?
    revision: "1"
    measures:
      - { name: score, type: number, min: 0, max: 1 }
      - { name: faithful, type: boolean }
    sampling: { rate: 100% }

policies:
  - { name: faithful, evaluator: faithfulness, measure: score, when: below, threshold: 0.5, action: block }
