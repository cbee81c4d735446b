packages:
  - apps/*
  - bench
  - packages/*

# No dependency's install script is needed; Prisma's would download an engine that Crivo never runs.
ignoredBuiltDependencies:
  - "@prisma/engines"
  - esbuild
  - msgpackr-extract
  - prisma
  - protobufjs
  - sharp
