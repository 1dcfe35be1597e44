"""The `omp` dialect."""
