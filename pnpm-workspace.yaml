packages:
  - packages/*
  - apps/*
  - bench

verifyDepsBeforeRun: install
updateNotifier: false
# Otherwise `run train` would first run the script `pretrain`.
enablePrePostScripts: false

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
