packages:
  - packages/*
  - apps/*
  - bench

verifyDepsBeforeRun: install
updateNotifier: false
# Otherwise `run train` would first run the script `pretrain`.
enablePrePostScripts: false

# Links apps/cli into the root, for `pnpm medalist` and for scripts that import it. The root cannot depend on it: npm
# reads the root's package.json to install from a git URL, and knows no `workspace:`.
publicHoistPattern: [medalist]

# No dependency runs an install script: the engine's own set-up builds the TensorFlow binding.
allowBuilds:
  '@tensorflow/tfjs-node-gpu': false
  core-js: false
  esbuild: false
  protobufjs: false
  sharp: false

overrides:
  # @xenova/transformers asks for sharp 0.32, whose installer downloads a binary.
  sharp: ^0.34.0

patchedDependencies:
  '@tensorflow/tfjs-node-gpu@4.22.0': patches/@tensorflow__tfjs-node-gpu@4.22.0.patch
