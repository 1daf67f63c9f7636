# The prover of whole programs, a helper that runs in the sandbox.
