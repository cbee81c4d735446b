# Copy to .github/workflows/deploy.yml, and replace the two scripts with your own. docs/ci.md lists the settings.
name: Deploy

on:
  push:
    branches: [main]

permissions:
  contents: read

concurrency: deploy-staging

jobs:
  deploy:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      AGENT: support
      VERSION: ${{ github.sha }}
      CRIVO_URL: ${{ vars.CRIVO_URL }}
    steps:
      - uses: actions/checkout@v5

      - name: Get the Crivo command line
        uses: actions/checkout@v5
        with:
          repository: ${{ vars.CRIVO_REPOSITORY }}
          ref: ${{ vars.CRIVO_REF }}
          path: .crivo
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: echo "$GITHUB_WORKSPACE/.crivo/bin" >>"$GITHUB_PATH"

      # A risk policy counts each case once, and a limit of 5% takes about 90 clean ones.
      - name: Run the agent on your test cases
        run: ./scripts/run-test-cases >runs.jsonl

      - name: Send the runs, and ask the gate
        env:
          CRIVO_API_KEY: ${{ secrets.CRIVO_API_KEY }}
        run: |
          crivo import runs.jsonl --agent "$AGENT" --version "$VERSION" --environment development
          crivo promote "$AGENT" "$VERSION" --to staging --wait --summary "$GITHUB_STEP_SUMMARY"

      # Any verdict but a pass has ended the job by now.
      - name: Deploy
        run: ./scripts/deploy staging "$VERSION"
